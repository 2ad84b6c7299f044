zui_library(render_data SOURCES src/damage.cpp src/frame.cpp PUBLIC zui::base)
