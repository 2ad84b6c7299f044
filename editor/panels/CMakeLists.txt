zui_library(editor_panels
  SOURCES
    src/assets/asset_library.cpp
    src/assets/assets_panel.cpp
    src/hiding.cpp
    src/history_panel.cpp
    src/inspector/component_sections.cpp
    src/inspector/euler_memory.cpp
    src/inspector/grid_panel.cpp
    src/inspector/inspector.cpp
    src/inspector/material_section.cpp
    src/inspector/mesh_section.cpp
    src/inspector/transform_section.cpp
    src/inspector/world_values.cpp
    src/messages_panel.cpp
    src/outliner/moving.cpp
    src/outliner/outliner.cpp
    src/outliner/outliner_model.cpp
    src/outliner/sibling_index.cpp
    src/panel_parts.cpp
  PUBLIC zui::editor_session zui::ui
  PRIVATE Threads::Threads)

# These files include much the same headers, so compiling them together is far quicker.
set_target_properties(zui_editor_panels PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
