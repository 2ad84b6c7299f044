find_package(Threads REQUIRED)

zui_test(editor_session
  SOURCES random_edits_test.cpp scene_test.cpp session_test.cpp view_test.cpp
  LINK zui::editor_session Threads::Threads)
