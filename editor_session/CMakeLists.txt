zui_library(editor_session
  SOURCES
    src/components.cpp
  PUBLIC zui::render_data)

add_subdirectory(gltf)
add_subdirectory(panels)
