find_package(Threads REQUIRED)

zui_test(os SOURCES files_test.cpp os_test.cpp worker_test.cpp
  LINK zui::os zui::ui zui_test_desktop Threads::Threads)
