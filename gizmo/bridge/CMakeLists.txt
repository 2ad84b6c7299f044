zui_library(gizmo_ui
  SOURCES
    src/handles.cpp
    src/manipulate.cpp
    src/measurement.cpp
    src/routing.cpp
  PUBLIC zui::gizmo_core zui::ui)

# These files are short and include the same headers, so they compile far quicker as one.
set_target_properties(zui_gizmo_ui PROPERTIES UNITY_BUILD ON)
