set(app_sources
  platform/exchange.cpp
  platform/headless.cpp
  platform/on_screen.cpp
  platform/platform.cpp
  platform/screen_readers.cpp
  src/app.cpp
  src/command_line.cpp
  src/gl_backend.cpp
  src/graphics.cpp
  src/other_windows.cpp
  src/renderer.cpp
  src/runtime.cpp
  src/script_source.cpp
  src/settings/preferences.cpp
  src/settings/remembered_values.cpp
  src/settings/setting_words.cpp
  src/settings/settings.cpp
  src/settings/table_layout.cpp
  src/texture_copies.cpp
  src/window_memory.cpp
  src/window_source.cpp)
if(EMSCRIPTEN)
  include(platform/web/app.cmake)
  return()
endif()

set(system linux)
set(offscreen_gl platform/linux/egl_context.cpp)
if(WIN32)
  set(system windows)
  set(offscreen_gl platform/glfw/hidden_gl_context.cpp)
endif()
zui_load(render)
zui_library(app
  SOURCES
    ${app_sources}
    platform/glfw/dispatch_lock.cpp
    platform/glfw/glfw_gl_context.cpp
    platform/glfw/glfw_platform.cpp
    platform/glfw/glfw_window.cpp
    platform/glfw/placement.cpp
    platform/${system}/display_guard.cpp
    ${offscreen_gl}
  PUBLIC zui::ui zui::glfw_input zui::testing
  PRIVATE zui::os zui::os_png zui::render_gl glfw CLI11::CLI11 ICU::uc Threads::Threads)
# EGL and the bridge to screen readers are loaded at run time.
target_link_libraries(zui_app PRIVATE ${CMAKE_DL_LIBS})
if(TARGET zui::render)
  target_sources(zui_app PRIVATE platform/glfw/vulkan_surface.cpp platform/${system}/put_pixels.cpp
    src/gl_pixel_window.cpp src/vulkan_backend.cpp)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_VULKAN)
  target_link_libraries(zui_app PUBLIC zui::render)
else()
  message(STATUS "zui::app is built without Vulkan: it draws with OpenGL, and shows no scene views")
endif()
if(WIN32)
  target_sources(zui_app PRIVATE platform/windows/message_pump.cpp)
  set_source_files_properties(platform/windows/message_pump.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
target_include_directories(zui_app PRIVATE .)
target_compile_definitions(zui_app PRIVATE GLFW_INCLUDE_NONE)
zui_find(zui_external::x11)
zui_find(zui_external::xcb)
if(TARGET zui_external::x11 AND TARGET zui_external::xcb)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_X11)
  target_link_libraries(zui_app PRIVATE zui_external::x11 zui_external::xcb)
endif()

option(ZUI_WITH_FONTCONFIG "Choose among the system's fonts with Fontconfig, if it is found" ON)
if(ZUI_WITH_FONTCONFIG)
  zui_find(zui_external::fontconfig)
endif()
if(WIN32)
  set(system_fonts platform/windows/system_fonts.cpp)
  target_link_libraries(zui_app PRIVATE dwrite)
elseif(ZUI_WITH_FONTCONFIG AND TARGET zui_external::fontconfig)
  set(system_fonts platform/linux/system_fonts.cpp)
  target_link_libraries(zui_app PRIVATE zui_external::fontconfig)
else()
  message(STATUS "zui::app is built without Fontconfig, and searches the font folders itself")
  set(system_fonts platform/linux/font_folders.cpp)
endif()
target_sources(zui_app PRIVATE ${system_fonts})

option(ZUI_WITH_ATK "Serve screen readers over AT-SPI, if ATK and its bridge are found" ON)
if(ZUI_WITH_ATK)
  zui_find(zui_external::atk)
  zui_find(zui_external::atk_bridge)
endif()
if(ZUI_WITH_ATK AND TARGET zui_external::atk AND TARGET zui_external::atk_bridge)
  set(atk_sources atk_bridge.cpp atk_details.cpp atk_keys.cpp atk_mirror.cpp atk_object.cpp
    atk_roles.cpp atk_text.cpp)
  list(TRANSFORM atk_sources PREPEND platform/linux/)
  target_sources(zui_app PRIVATE ${atk_sources})
  set_source_files_properties(${atk_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_ATK ZUI_VERSION="${PROJECT_VERSION}")
  target_include_directories(zui_app SYSTEM PRIVATE
    $<TARGET_PROPERTY:zui_external::atk_bridge,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(zui_app PRIVATE zui_external::atk)
else()
  message(STATUS "zui::app is built without support for screen readers")
endif()

option(ZUI_WITH_DBUS "Use IBus and the desktop portal, if libdbus is found" ON)
if(ZUI_WITH_DBUS AND NOT WIN32)
  zui_find(zui_external::dbus)
endif()
if(WIN32)
  set(desktop_sources color_scheme.cpp file_dialog.cpp imm_input.cpp)
  target_link_libraries(zui_app PRIVATE advapi32 imm32 ole32 shell32 uuid)
elseif(ZUI_WITH_DBUS AND TARGET zui_external::dbus)
  set(desktop_sources bus.cpp bus_value.cpp ibus_context.cpp ibus_input.cpp key_queue.cpp portal.cpp)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_DBUS)
  target_link_libraries(zui_app PRIVATE zui_external::dbus)
else()
  message(STATUS "zui::app is built without D-Bus, and so without IBus and the desktop portal")
  set(desktop_sources no_bus.cpp)
endif()
if(NOT WIN32)
  list(APPEND desktop_sources native_window.cpp)
endif()
list(TRANSFORM desktop_sources PREPEND platform/${system}/)
target_sources(zui_app PRIVATE ${desktop_sources})
set_source_files_properties(${desktop_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A program's files start from a precompiled toolkit. glm must stay out of it, or a GLM_FORCE_ macro
# at the top of one of them would be ignored.
foreach(header cmath zui/ui/widgets.hpp zui/app/app.hpp)
  target_precompile_headers(zui_app INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()

# Most files parse the same headers. Xlib's macros must stay out of them, and GLFW's header must
# first be read after Vulkan's.
set_target_properties(zui_app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(src/command_line.cpp platform/${system}/display_guard.cpp
  platform/${system}/put_pixels.cpp platform/glfw/glfw_platform.cpp
  platform/glfw/vulkan_surface.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A host that has its own window links this without the loop.
set_source_files_properties(${system_fonts} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It runs once, and CLI11 is slow to optimise.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS
  $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
