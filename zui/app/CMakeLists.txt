find_package(glfw3 3.3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(X11 QUIET)

zui_library(app
  SOURCES
    src/accessibility/exchange.cpp
    src/accessibility/screen_readers.cpp
    src/app.cpp
    src/command_line.cpp
    src/interactive_loop.cpp
    src/loop.cpp
    src/renderer.cpp
    src/settings/preferences.cpp
    src/settings/settings.cpp
    src/system/config_files_linux.cpp
    src/system/files_linux.cpp
    src/system/system_fonts.cpp
    src/window/keyboard.cpp
    src/window/native_keyboard_x11.cpp
    src/window/window.cpp
  PUBLIC zui::ui zui::testing zui::render
  PRIVATE glfw CLI11::CLI11 Fontconfig::Fontconfig PNG::PNG Threads::Threads)
target_compile_definitions(zui_app PRIVATE GLFW_INCLUDE_NONE)
if(X11_FOUND AND X11_Xkb_FOUND)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_X11)
  target_link_libraries(zui_app PRIVATE X11::X11)
endif()

option(ZUI_WITH_ATK "Serve screen readers over AT-SPI, if ATK and its bridge are found" ON)
find_package(PkgConfig QUIET)
if(ZUI_WITH_ATK AND PKG_CONFIG_FOUND)
  pkg_check_modules(atk QUIET atk)
  pkg_check_modules(atk_bridge QUIET atk-bridge-2.0)
endif()
if(ZUI_WITH_ATK AND atk_FOUND AND atk_bridge_FOUND)
  set(atk_sources atk_bridge_linux.cpp atk_mirror.cpp atk_object.cpp atk_roles.cpp atk_text.cpp)
  list(TRANSFORM atk_sources PREPEND src/accessibility/)
  target_sources(zui_app PRIVATE ${atk_sources})
  set_source_files_properties(${atk_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(zui_app PRIVATE ZUI_WITH_ATK ZUI_VERSION="${PROJECT_VERSION}")
  target_include_directories(zui_app SYSTEM PRIVATE ${atk_INCLUDE_DIRS} ${atk_bridge_INCLUDE_DIRS})
  # The bridge itself is loaded at run time.
  target_link_libraries(zui_app PRIVATE ${atk_LINK_LIBRARIES} ${CMAKE_DL_LIBS})
else()
  message(STATUS "zui::app is built without support for screen readers")
endif()

# Most files parse the same headers. Xlib's macros must stay out of them.
set_target_properties(zui_app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(src/command_line.cpp src/window/native_keyboard_x11.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It runs once, and CLI11 is slow to optimise.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
