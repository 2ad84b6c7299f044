find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL QUIET)
if(NOT TARGET OpenGL::GL)
  message(STATUS "The OpenGL example is left out: it needs OpenGL (on Debian, libgl-dev)")
  return()
endif()

zui_program(zui-gl-gizmo
  SOURCES main.cpp
  LINK zui::glfw_input zui::gizmo_ui zui::render_gl glfw OpenGL::GL)
