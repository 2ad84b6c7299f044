zui_test(dock
  SOURCES dock_test.cpp drag_drop_test.cpp layout_test.cpp path_test.cpp remember_test.cpp
    settings_test.cpp
  LINK zui::app)
# Its files all parse the same headers.
set_target_properties(test-dock PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

zui_test(dock_panels SOURCES panels_test.cpp LINK zui::testing)
