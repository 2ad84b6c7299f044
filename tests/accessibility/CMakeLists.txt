zui_test(actions SOURCES actions_test.cpp LINK zui::testing)
if(WIN32)
  return()  # The rest is about AT-SPI.
endif()

zui_program(accessible-probe SOURCES probe.cpp LINK zui::app)
set_target_properties(accessible-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
zui_gnu_options(accessible-probe PRIVATE -O0)

# The distribution's own Python is the one that has its pyatspi.
find_program(ZUI_SYSTEM_PYTHON python3 HINTS /usr/bin)
get_target_property(app_definitions zui_app COMPILE_DEFINITIONS)
set(command ${ZUI_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/atspi_test.py)
add_test(NAME atspi COMMAND ${command})
# ThreadSanitizer has a thread that never sleeps, so its preset runs the part that does not mind.
add_test(NAME atspi_awake CONFIGURATIONS Threads COMMAND ${command} GalleryTest ProbeTest)
set_tests_properties(atspi atspi_awake PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
if("ZUI_WITH_ATK" IN_LIST app_definitions)
  set_property(TEST atspi atspi_awake PROPERTY ENVIRONMENT
    ZUI_PROBE=$<TARGET_FILE:accessible-probe> ZUI_GALLERY=$<TARGET_FILE:zui-gallery>)
endif()
