find_package(nlohmann_json REQUIRED)

zui_test(editor SOURCES arrange_test.cpp keys_test.cpp kit_test.cpp stored_settings_test.cpp recovery_test.cpp shell_test.cpp
    saving_test.cpp maintenance_test.cpp
  LINK zui_editor_shell zui_test_desktop nlohmann_json::nlohmann_json)
target_compile_definitions(test-editor PRIVATE ZUI_EDITOR="$<TARGET_FILE:zui-editor>")
add_dependencies(test-editor zui-editor)

zui_test(statistics SOURCES statistics_test.cpp LINK zui_editor_shell)
