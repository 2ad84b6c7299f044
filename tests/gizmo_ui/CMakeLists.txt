zui_test(gizmo_ui SOURCES manipulate_test.cpp LINK zui::gizmo_ui zui::testing)
