
add_subdirectory(gltf)
add_subdirectory(panels)
