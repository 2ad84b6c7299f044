find_package(nlohmann_json REQUIRED)

zui_test(windows SOURCES files_test.cpp programs_test.cpp window_test.cpp
  LINK zui::app zui::editor_panels zui::gltf zui::os zui_test_desktop nlohmann_json::nlohmann_json)
target_compile_definitions(test-windows PRIVATE ZUI_EDITOR="$<TARGET_FILE:zui-editor>"
  ZUI_FONT_REGULAR="${ZUI_FONT_REGULAR}")
add_dependencies(test-windows zui-editor)

if(CMAKE_CROSSCOMPILING)
  add_test(NAME wine COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/wine_test.py
    $<TARGET_FILE:zui-editor>)
  set_tests_properties(wine PROPERTIES TIMEOUT 600)
endif()
