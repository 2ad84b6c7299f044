if(WIN32)
  set(font_libraries zui::os dwrite)
else()
  zui_find(zui_external::fontconfig)
  set(font_libraries zui_external::fontconfig)
endif()

# The system's fonts are compiled in, since the rest of zui::app needs a GPU's libraries.
zui_test(editing
  SOURCES exact_number_test.cpp number_options_test.cpp number_test.cpp text_rules_test.cpp
    scripts_test.cpp text_area_test.cpp text_field_test.cpp text_test.cpp
    ../support/allocations.cpp ../../app/platform/${system}/system_fonts.cpp
  LINK zui::testing ${font_libraries}
  INCLUDE zui/src app/include)

# A locale with a decimal comma, so that none need be installed. Without it one test is skipped.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
if(NOT WIN32 AND NOT EXISTS ${locales}/comma/LC_NUMERIC)
  file(MAKE_DIRECTORY ${locales})
  execute_process(COMMAND localedef -i de_DE -f ISO-8859-15 ${locales}/comma ERROR_QUIET)
endif()
target_compile_definitions(test-editing PRIVATE ZUI_TEST_LOCALES="${locales}")
