zui_test(lists SOURCES ../support/allocations.cpp grid_table_test.cpp list_test.cpp tree_test.cpp LINK zui::testing)
zui_test(edits SOURCES edit_life_test.cpp rows_in_use_test.cpp LINK zui::testing)
