zui_test(base SOURCES base_test.cpp LINK zui::base)
