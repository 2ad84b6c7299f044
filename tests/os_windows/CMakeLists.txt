zui_test(os_windows SOURCES os_window_test.cpp tear_off_test.cpp LINK zui::testing)
target_compile_definitions(test-os_windows PRIVATE
  ZUI_OLD_LAYOUT="${PROJECT_SOURCE_DIR}/tests/compatibility/0.1/stored/settings/layout.dock")
set_target_properties(test-os_windows PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

zui_program(os-windows-probe SOURCES probe.cpp LINK zui::app)
set_target_properties(os-windows-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
zui_gnu_options(os-windows-probe PRIVATE -O0)

zui_test(os_windows_desktop SOURCES desktop_test.cpp LINK zui_test_desktop zui::app INCLUDE app)
target_compile_definitions(test-os_windows_desktop PRIVATE
  ZUI_PROBE="$<TARGET_FILE:os-windows-probe>" $<$<TARGET_EXISTS:zui_render>:ZUI_WITH_VULKAN>)
add_dependencies(test-os_windows_desktop os-windows-probe)

if(TARGET zui-editor)
  find_package(nlohmann_json REQUIRED)
  zui_test(os_windows_editor SOURCES editor_test.cpp
    LINK zui_test_desktop nlohmann_json::nlohmann_json)
  target_compile_definitions(test-os_windows_editor PRIVATE ZUI_EDITOR="$<TARGET_FILE:zui-editor>")
  add_dependencies(test-os_windows_editor zui-editor)
endif()
