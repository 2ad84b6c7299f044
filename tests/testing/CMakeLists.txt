zui_test(testing SOURCES harness_test.cpp script_test.cpp LINK zui::testing)

zui_test(testing_checks
  SOURCES audit_test.cpp monkey_test.cpp reading_test.cpp rating_test.cpp
  LINK zui::testing zui_test_desktop)
target_compile_definitions(test-testing_checks PRIVATE ZUI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Its files all parse the same headers.
set_target_properties(test-testing_checks PROPERTIES UNITY_BUILD ON)
