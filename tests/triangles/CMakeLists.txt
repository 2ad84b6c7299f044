if(TARGET imgui_renderer AND TARGET zui_gallery)
  zui_test(triangles SOURCES imgui_test.cpp
    LINK imgui_renderer zui_gallery zui::gizmo_ui zui::render zui::testing zui_test_desktop zui_test_gl)
  target_compile_definitions(test-triangles PRIVATE
    ZUI_OWN_RENDERER="$<TARGET_FILE:zui-own-renderer>"
    ZUI_FAILURES="${CMAKE_CURRENT_BINARY_DIR}/failures")
  add_dependencies(test-triangles zui-own-renderer)
endif()
