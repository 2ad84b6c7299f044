zui_test(gizmo_core
  SOURCES ../support/allocations.cpp core/drags.cpp core/handles.cpp core/properties.cpp
    core/snapping.cpp core/targets.cpp
  LINK zui::gizmo_core)

zui_test(gizmo_imgui SOURCES imgui_example.cpp)
if(TARGET imgui_gizmo_editor)
  target_link_libraries(test-gizmo_imgui PRIVATE imgui_gizmo_editor)
  target_compile_definitions(test-gizmo_imgui PRIVATE ZUI_HAS_IMGUI_EXAMPLE)
endif()
