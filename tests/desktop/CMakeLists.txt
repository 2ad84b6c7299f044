zui_program(desktop-probe SOURCES probe.cpp LINK zui::app)
set_target_properties(desktop-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
zui_gnu_options(desktop-probe PRIVATE -O0)

zui_test(desktop SOURCES toolkit_test.cpp LINK zui::testing)
if(NOT WIN32)  # It drives an X server.
  target_sources(test-desktop PRIVATE x11_test.cpp)
  target_link_libraries(test-desktop PRIVATE zui_test_desktop)
  target_compile_definitions(test-desktop PRIVATE ZUI_PROBE="$<TARGET_FILE:desktop-probe>")
  add_dependencies(test-desktop desktop-probe)
endif()
