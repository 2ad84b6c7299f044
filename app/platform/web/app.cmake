# zui::app for the browser. app/CMakeLists.txt reads this file, and lends it `app_sources`.

zui_library(app
  SOURCES
    ${app_sources}
    platform/web/browser_platform.cpp
    platform/web/browser_window.cpp
    platform/web/desktop.cpp
    platform/web/system_fonts.cpp
    platform/web/touch.cpp
    src/browser_loop.cpp
  PUBLIC zui::ui zui::testing
  PRIVATE zui::os zui::os_png zui::render_gl CLI11::CLI11)
target_include_directories(zui_app PRIVATE .)
set_target_properties(zui_app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It runs once, and is large.
set_source_files_properties(src/command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Oz>)

# page.js starts the page, so it comes after the classes that it uses.
set(scripts fonts.js keyboard.js pointer.js storage.js text_input.js page.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
list(TRANSFORM scripts PREPEND --pre-js= OUTPUT_VARIABLE script_options)
target_link_options(zui_app INTERFACE ${script_options} --js-library=${CMAKE_CURRENT_LIST_DIR}/imports.js
  --js-library=${CMAKE_CURRENT_LIST_DIR}/desktop.js
  -sMODULARIZE -sEXPORT_NAME=runZui -sENVIRONMENT=web -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
set_property(TARGET zui_app PROPERTY INTERFACE_LINK_DEPENDS ${scripts} ${CMAKE_CURRENT_LIST_DIR}/imports.js
  ${CMAKE_CURRENT_LIST_DIR}/desktop.js)
