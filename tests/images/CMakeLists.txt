zui_test(images
  SOURCES comparison_test.cpp gizmo_test.cpp
  LINK zui::gizmo zui::testing_gpu zui_test_desktop)
target_compile_definitions(test-images PRIVATE
  ZUI_REFERENCES="${CMAKE_CURRENT_SOURCE_DIR}/references"
  ZUI_FAILURES="${CMAKE_CURRENT_BINARY_DIR}/failures")
# Its files parse many of the same headers.
set_target_properties(test-images PROPERTIES UNITY_BUILD ON)
