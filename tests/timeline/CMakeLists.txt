zui_test(timeline SOURCES ../support/allocations.cpp data_test.cpp input_test.cpp view_test.cpp
  LINK zui::testing INCLUDE zui/src)
