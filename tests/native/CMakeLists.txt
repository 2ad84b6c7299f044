# The desktop's input methods, file dialogs and colour scheme.
zui_program(native-probe SOURCES probe.cpp LINK zui::app)
set_target_properties(native-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(native-probe PRIVATE ${PROJECT_SOURCE_DIR}/zui/src)
target_compile_options(native-probe PRIVATE -O0)

zui_test(preferences SOURCES preferences_test.cpp LINK zui::app zui_test_desktop)
if(WIN32)
  zui_test(native SOURCES windows_test.cpp LINK zui::app zui::os zui_test_desktop imm32
    INCLUDE zui/src)
  return()
endif()

# The distribution's own Python is the one that has its GLib.
find_program(ZUI_SYSTEM_PYTHON python3 HINTS /usr/bin)
get_target_property(app_definitions zui_app COMPILE_DEFINITIONS)
foreach(name ibus portal)
  add_test(NAME ${name} COMMAND ${ZUI_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  if("ZUI_WITH_DBUS" IN_LIST app_definitions)
    set_property(TEST ${name} PROPERTY ENVIRONMENT ZUI_PROBE=$<TARGET_FILE:native-probe>)
  endif()
endforeach()
