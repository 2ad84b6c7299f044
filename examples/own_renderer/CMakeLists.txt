zui_find(zui_external::imgui)
find_package(glfw3 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET zui_external::imgui OR NOT glfw3_FOUND OR NOT TARGET OpenGL::GL)
  message(STATUS "Dear ImGui, GLFW or OpenGL was not found: the own-renderer example is left out")
  return()
endif()

# The renderer is apart from its window, so that a test can compare its pictures with Vulkan's.
add_library(imgui_renderer STATIC imgui_renderer.cpp)
target_include_directories(imgui_renderer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(imgui_renderer
  PUBLIC zui::render_data zui_external::imgui OpenGL::GL ${CMAKE_DL_LIBS})
zui_configure_target(imgui_renderer)

zui_program(zui-own-renderer SOURCES main.cpp LINK imgui_renderer zui::glfw_input glfw)
