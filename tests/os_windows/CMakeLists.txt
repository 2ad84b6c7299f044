zui_test(os_windows SOURCES os_window_test.cpp tear_off_test.cpp LINK zui::testing)
target_compile_definitions(test-os_windows PRIVATE
  ZUI_OLD_LAYOUT="${PROJECT_SOURCE_DIR}/tests/compatibility/0.1/stored/settings/layout.dock")
set_target_properties(test-os_windows PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
