zui_test(testing SOURCES harness_test.cpp script_test.cpp LINK zui::testing)
