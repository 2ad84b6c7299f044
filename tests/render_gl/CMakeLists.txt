find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_library(zui_test_gl STATIC context.cpp)
target_link_libraries(zui_test_gl PUBLIC zui_test_support zui::render_gl OpenGL::OpenGL OpenGL::EGL)
zui_configure_target(zui_test_gl)

zui_test(render-gl SOURCES drawing_test.cpp state_test.cpp LINK zui_test_gl)
# Mesa otherwise gives its newest versions, which would hide any use of what the oldest lack.
set(oldest MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 MESA_GLES_VERSION_OVERRIDE=3.0
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_viewport_array -GL_OES_viewport_array -GL_ARB_clip_control")
add_test(NAME render-gl-oldest COMMAND test-render-gl)
set_tests_properties(render-gl-oldest PROPERTIES ENVIRONMENT "${oldest}" SKIP_RETURN_CODE 77)
