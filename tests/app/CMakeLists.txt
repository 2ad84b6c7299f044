find_package(Vulkan REQUIRED)

zui_program(app-probe SOURCES probe.cpp LINK zui::app Vulkan::Vulkan)
set_target_properties(app-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
zui_gnu_options(app-probe PRIVATE -O0)

zui_test(app SOURCES headless_test.cpp step_test.cpp LINK zui_test_desktop zui::app zui::os
  INCLUDE app app/src)
set(tests test-app)
if(NOT WIN32)  # It drives an X server.
  zui_test(window SOURCES renderer_test.cpp window_test.cpp LINK zui_test_desktop)
  list(APPEND tests test-window)
endif()
foreach(test IN LISTS tests)
  target_compile_definitions(${test} PRIVATE ZUI_PROBE="$<TARGET_FILE:app-probe>")
  add_dependencies(${test} app-probe)
endforeach()
