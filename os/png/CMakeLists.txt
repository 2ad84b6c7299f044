# Apart from zui::os, so that the toolkit does not need libpng.
zui_library(os_png SOURCES src/png.cpp PUBLIC zui::base PRIVATE PNG::PNG)
