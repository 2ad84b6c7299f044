zui_library(editor_session
  SOURCES
    src/scene/components.cpp
    src/scene/hierarchy_system.cpp
    src/scene/scene.cpp
    src/scene/scene_components.cpp
    src/scene/scene_lifetime.cpp
    src/scene/scene_tree.cpp
    src/scene/transform_math.cpp
  PUBLIC zui::render_data)

add_subdirectory(gltf)
add_subdirectory(panels)
