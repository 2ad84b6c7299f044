zui_library(render_data
  SOURCES
    src/damage.cpp
    src/frame.cpp
    src/images.cpp
    src/ui_features.cpp
  PUBLIC zui::base)
