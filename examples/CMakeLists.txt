add_subdirectory(editor)
add_subdirectory(embed)
add_subdirectory(hello)
add_subdirectory(imgui_gizmo)
