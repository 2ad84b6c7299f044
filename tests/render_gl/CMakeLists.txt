add_library(zui_test_gl STATIC context.cpp)
target_link_libraries(zui_test_gl PUBLIC zui_test_support zui::render_gl)
if(WIN32)
  find_package(glfw3 REQUIRED)
  target_link_libraries(zui_test_gl PUBLIC glfw opengl32)
  # Windows links only OpenGL 1.1. A macro for each later function looks it up as it is called.
  find_file(ZUI_GLEXT glext.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} PATH_SUFFIXES GL
    NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH REQUIRED)
  file(READ ${ZUI_GLEXT} declarations)
  string(REGEX MATCHALL "APIENTRY gl[A-Za-z0-9_]+" macros "${declarations}")
  list(TRANSFORM macros REPLACE "APIENTRY (.+)"
    "#define \\1 reinterpret_cast<decltype(&\\1)>(glfwGetProcAddress(\"\\1\"))\n")
  string(JOIN "" macros ${macros})
  file(CONFIGURE OUTPUT gl_functions.inc CONTENT "${macros}")
  target_include_directories(zui_test_gl SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
else()
  find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
  target_link_libraries(zui_test_gl PUBLIC OpenGL::OpenGL OpenGL::EGL)
endif()
zui_configure_target(zui_test_gl)

zui_test(render-gl SOURCES drawing_test.cpp state_test.cpp LINK zui_test_gl zui::render)
# Mesa otherwise gives its newest versions, which would hide any use of what the oldest lack.
set(oldest MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 MESA_GLES_VERSION_OVERRIDE=3.0
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_viewport_array -GL_OES_viewport_array -GL_ARB_clip_control")
if(NOT WIN32)  # There the tests' own calls to what is hidden would go to null.
  add_test(NAME render-gl-oldest COMMAND test-render-gl)
  set_tests_properties(render-gl-oldest PROPERTIES ENVIRONMENT "${oldest}" SKIP_RETURN_CODE 77)
endif()

if(TARGET zui_gallery AND TARGET zui-gl-gizmo AND NOT WIN32)
  zui_test(gallery-gl SOURCES example_test.cpp gallery_test.cpp
    LINK zui_test_gl zui_test_desktop zui_gallery zui::gizmo_ui zui::render zui::testing_gpu)
  target_compile_definitions(test-gallery-gl PRIVATE ZUI_GL_GIZMO="$<TARGET_FILE:zui-gl-gizmo>")
  add_dependencies(test-gallery-gl zui-gl-gizmo)
endif()
