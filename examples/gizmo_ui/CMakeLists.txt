zui_program(zui-gizmo-ui SOURCES main.cpp LINK zui::app zui::gizmo_ui)
