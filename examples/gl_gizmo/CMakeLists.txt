find_package(glfw3 3.3 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET zui::glfw_input OR NOT TARGET glfw OR NOT TARGET OpenGL::GL)
  message(STATUS "GLFW or OpenGL was not found: the OpenGL example is left out")
  return()
endif()

zui_program(zui-gl-gizmo
  SOURCES main.cpp
  LINK zui::glfw_input zui::gizmo_ui zui::render_gl glfw OpenGL::GL)
