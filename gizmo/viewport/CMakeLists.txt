zui_library(gizmo
  SOURCES
    src/scene/debug_draw.cpp
    src/scene/marker_choice.cpp
    src/scene/markers.cpp
    src/viewport/axis_ball.cpp
    src/viewport/editing.cpp
    src/viewport/landing.cpp
    src/viewport/navigation.cpp
    src/viewport/playback.cpp
    src/viewport/scene_viewport.cpp
    src/viewport/selecting.cpp
    src/viewport/toolbar.cpp
    src/viewport/tools.cpp
  PUBLIC zui::gizmo_ui zui::editor_session)

# The files of one folder include much the same headers, so compiling them together is far quicker.
set_target_properties(zui_gizmo PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder scene viewport)
  file(GLOB sources src/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
