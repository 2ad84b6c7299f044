zui_test(scale
  SOURCES ../support/allocations.cpp following_test.cpp large_scene_test.cpp soak_test.cpp
  LINK zui_editor_shell zui_test_desktop
  INCLUDE editor/panels/src gizmo/viewport/src)
# Its files all parse the same headers.
set_target_properties(test-scale PROPERTIES UNITY_BUILD ON)

# The whole soak takes minutes, so only `ctest -C Soak` runs it.
add_test(NAME soak CONFIGURATIONS Soak COMMAND test-scale "[soak]")
set_tests_properties(soak PROPERTIES
  LABELS release ENVIRONMENT ZUI_SOAK_ACTIONS=100000 TIMEOUT 3600)
