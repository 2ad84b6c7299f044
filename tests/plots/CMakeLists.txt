zui_test(plots SOURCES axis_test.cpp LINK zui::testing)
