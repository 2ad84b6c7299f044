include(ZuiShaders)
include(ZuiVolk)

zui_find_glslc()
zui_find_volk()

zui_library(render SHARED
  SOURCES
    src/gpu/gpu.cpp
    src/gpu/memory.cpp
    src/gpu/pass_timer.cpp
    src/gpu/pipelines.cpp
    src/gpu/programs.cpp
    src/gpu/uploader.cpp
    src/graph/compile.cpp
    src/graph/graph.cpp
    src/passes/asset_cache.cpp
    src/passes/cluster_tree.cpp
    src/passes/grid.cpp
    src/passes/highlighted.cpp
    src/passes/lighting.cpp
    src/passes/mesh_drawer.cpp
    src/passes/quad_layers.cpp
    src/passes/readback.cpp
    src/passes/scene_mirror.cpp
    src/passes/scene_passes.cpp
    src/passes/ui_pass.cpp
    src/passes/ui_textures.cpp
    src/passes/view.cpp
    src/passes/view_passes.cpp
    src/present/device.cpp
    src/present/presenter.cpp
    src/present/render_thread.cpp
    src/present/swapchain.cpp
    src/recorder.cpp
  PUBLIC zui::render_data Vulkan::Headers
  PRIVATE Threads::Threads)
add_subdirectory(${PROJECT_SOURCE_DIR}/shaders ${PROJECT_BINARY_DIR}/shaders)
target_link_libraries(zui_render PRIVATE zui_spirv)
zui_embed_volk(zui_render)
# Vulkan's structures are filled by name, and the rest of each is meant to be zero.
target_compile_options(zui_render PRIVATE -Wno-missing-field-initializers)
