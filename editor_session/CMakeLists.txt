zui_library(editor_session
  SOURCES
    src/arrange/arrange.cpp
    src/arrange/copy_transaction.cpp
    src/arrange/shapes_in_world.cpp
    src/content/courtyard.cpp
    src/content/shapes.cpp
    src/scene/animation.cpp
    src/scene/components.cpp
    src/scene/deformation_system.cpp
    src/scene/helper.cpp
    src/scene/hierarchy_system.cpp
    src/scene/key_map.cpp
    src/scene/rigs.cpp
    src/scene/scene.cpp
    src/scene/scene_components.cpp
    src/scene/scene_follower.cpp
    src/scene/scene_lifetime.cpp
    src/scene/scene_tree.cpp
    src/scene/shared_nodes.cpp
    src/scene/transform_math.cpp
    src/session/copy_names.cpp
    src/session/editor_session.cpp
    src/session/edits.cpp
    src/session/highlights.cpp
    src/session/operations.cpp
    src/session/unshare_tracker.cpp
    src/session/refit.cpp
    src/session/reparent.cpp
    src/session/rig_mover.cpp
    src/session/selection.cpp
    src/session/session_state.cpp
    src/session/step_history.cpp
    src/session/transaction.cpp
    src/session/transform_batch.cpp
    src/session/tree_edit.cpp
    src/spatial/geometry_tree.cpp
    src/spatial/instance_tree.cpp
    src/spatial/queries.cpp
    src/view/box_selection.cpp
    src/view/pick_tracker.cpp
    src/view/pieces.cpp
    src/view/view_camera.cpp
  PUBLIC zui::render_data)

# The files of one folder include much the same headers, so compiling them together is far quicker.
set_target_properties(zui_editor_session PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder arrange content scene session spatial view)
  file(GLOB sources src/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
