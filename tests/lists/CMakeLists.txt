zui_test(lists SOURCES ../support/allocations.cpp grid_table_test.cpp list_test.cpp tree_test.cpp LINK zui::testing)
