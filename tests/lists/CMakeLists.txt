zui_test(lists SOURCES ../support/allocations.cpp list_test.cpp tree_test.cpp LINK zui::testing)
