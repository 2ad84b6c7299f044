zui_test(os SOURCES os_test.cpp LINK zui::os)
