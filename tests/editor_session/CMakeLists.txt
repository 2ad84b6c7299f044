find_package(Threads REQUIRED)

zui_test(editor_session
  SOURCES deformation_test.cpp long_save_test.cpp
    random_edits_test.cpp scene_test.cpp session_test.cpp view_test.cpp
  LINK zui::editor_session Threads::Threads)
