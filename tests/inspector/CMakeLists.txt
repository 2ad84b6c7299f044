zui_test(inspector SOURCES explain_test.cpp inspector_test.cpp LINK zui::testing)
