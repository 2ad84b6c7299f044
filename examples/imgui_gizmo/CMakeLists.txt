zui_find(zui_external::imgui)
if(NOT TARGET zui_external::imgui)
  message(STATUS "Dear ImGui (libimgui-dev) was not found: the imgui-gizmo example is left out")
  return()
endif()

# The editor is apart from its window, so that a test can drive it with no display.
add_library(imgui_gizmo_editor STATIC box_editor.cpp)
target_include_directories(imgui_gizmo_editor PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(imgui_gizmo_editor PUBLIC zui::gizmo_core zui_external::imgui)
zui_configure_target(imgui_gizmo_editor)

find_package(glfw3 QUIET)
find_package(OpenGL QUIET)
if(glfw3_FOUND AND TARGET OpenGL::GL)
  zui_program(imgui-gizmo SOURCES main.cpp LINK imgui_gizmo_editor glfw OpenGL::GL)
else()
  message(STATUS "GLFW or OpenGL was not found: the imgui-gizmo example has no window")
endif()
