find_package(nlohmann_json REQUIRED)

zui_test(e2e SOURCES editor_test.cpp LINK zui::gltf zui_test_desktop nlohmann_json::nlohmann_json)
target_compile_definitions(test-e2e PRIVATE ZUI_EDITOR="$<TARGET_FILE:zui-editor>")
add_dependencies(test-e2e zui-editor)
