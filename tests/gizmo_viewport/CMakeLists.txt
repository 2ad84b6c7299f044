zui_test(gizmo_viewport
  SOURCES drag_test.cpp random_events_test.cpp scene_test.cpp view_test.cpp
  LINK zui::gizmo zui::testing)
# Its files all parse the same headers.
set_target_properties(test-gizmo_viewport PROPERTIES UNITY_BUILD ON)
