# GlfwInput alone, for a host with a window of its own. The rest of this folder is in zui::app.
set(system linux)
if(WIN32)
  set(system windows)
endif()
zui_library(glfw_input
  SOURCES
    glfw/endless_drag.cpp
    glfw/glfw_clipboard.cpp
    glfw/glfw_input.cpp
    glfw/keyboard.cpp
    ${system}/clipboard.cpp
    ${system}/native_keyboard.cpp
    ${system}/window_system.cpp
  PUBLIC zui::ui
  PRIVATE zui::os glfw Threads::Threads)
target_include_directories(zui_glfw_input PRIVATE ..)
target_compile_definitions(zui_glfw_input PRIVATE GLFW_INCLUDE_NONE)
if(WIN32)
  return()
endif()

target_sources(zui_glfw_input PRIVATE linux/keysyms.cpp linux/read_watchdog.cpp)
zui_find(zui_external::x11)
zui_find(zui_external::xcb)
if(TARGET zui_external::x11 AND TARGET zui_external::xcb)
  target_sources(zui_glfw_input PRIVATE linux/x11_client.cpp linux/x11_selections.cpp)
  target_compile_definitions(zui_glfw_input PRIVATE ZUI_WITH_X11)
  target_link_libraries(zui_glfw_input PRIVATE zui_external::x11 zui_external::xcb)
endif()
zui_find(zui_external::wayland)
zui_find(zui_external::xkbcommon)
if(TARGET zui_external::wayland AND TARGET zui_external::xkbcommon)
  target_sources(zui_glfw_input PRIVATE linux/wayland_keyboard.cpp)
  target_compile_definitions(zui_glfw_input PRIVATE ZUI_WITH_WAYLAND)
  target_link_libraries(zui_glfw_input PRIVATE zui_external::wayland zui_external::xkbcommon)
endif()
