zui_program(zui-hello SOURCES hello.cpp LINK zui::app)
zui_web_page(zui-hello FOLDER hello TITLE Hello)
