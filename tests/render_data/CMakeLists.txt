zui_test(render_data SOURCES render_data_test.cpp LINK zui::render_data)
