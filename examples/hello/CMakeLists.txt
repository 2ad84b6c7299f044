zui_program(zui-hello SOURCES hello.cpp LINK zui::app)
