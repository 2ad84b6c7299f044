zui_library(render_data SOURCES src/frame.cpp PUBLIC zui::base)
