# GlfwInput alone, for a host with a window of its own. The rest of this folder is in zui::app.
set(system linux)
if(WIN32)
  set(system windows)
endif()
zui_library(glfw_input
  SOURCES glfw/glfw_input.cpp glfw/keyboard.cpp ${system}/native_keyboard.cpp
  PUBLIC zui::ui
  PRIVATE zui::os glfw)
target_include_directories(zui_glfw_input PRIVATE ..)
target_compile_definitions(zui_glfw_input PRIVATE GLFW_INCLUDE_NONE)
zui_find(zui_external::x11)
if(TARGET zui_external::x11)
  target_compile_definitions(zui_glfw_input PRIVATE ZUI_WITH_X11)
  target_link_libraries(zui_glfw_input PRIVATE zui_external::x11)
endif()
