zui_test(timeline SOURCES data_test.cpp LINK zui::testing INCLUDE zui/src)
