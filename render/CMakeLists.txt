if(NOT ZUI_WITH_VULKAN)
  if(render IN_LIST ZUI_COMPONENTS)
    message(FATAL_ERROR "zui::render needs ZUI_WITH_VULKAN.")
  endif()
  return()
endif()
include(ZuiShaders)

zui_find_glslc()
find_path(ZUI_VOLK_INCLUDE_DIR volk.c HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES volk)
if(NOT ZUI_VOLK_INCLUDE_DIR)
  list(APPEND zui_lacks "volk.h and volk.c (on Debian, libvulkan-volk-dev)")
endif()

zui_library(render SHARED OPTIONAL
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
    src/present/output.cpp
    src/present/presenter.cpp
    src/present/render_thread.cpp
    src/present/swapchain.cpp
    src/recorder.cpp
  PUBLIC zui::render_data Vulkan::Headers
  PRIVATE Threads::Threads)
add_subdirectory(${PROJECT_SOURCE_DIR}/shaders ${PROJECT_BINARY_DIR}/shaders)
target_link_libraries(zui_render PRIVATE zui_spirv)
# Source stays compatible throughout a major version, and binaries throughout a minor one.
set_target_properties(zui_render PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# volk's function pointers have the loader's own names, so they stay hidden in this library: a host
# that calls libvulkan would jump into one. As C++, so that a host need not have C enabled.
target_sources(zui_render PRIVATE ${ZUI_VOLK_INCLUDE_DIR}/volk.c)
set_source_files_properties(${ZUI_VOLK_INCLUDE_DIR}/volk.c PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)
target_include_directories(zui_render SYSTEM PRIVATE ${ZUI_VOLK_INCLUDE_DIR})
target_compile_definitions(zui_render PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(zui_render PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(zui_render PROPERTIES DEFINE_SYMBOL ZUI_RENDER_EXPORTS)
if(NOT WIN32)  # A DLL exports only what ZUI_RENDER_API marks.
  target_link_options(zui_render PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/hide_volk.map)
endif()
# MSVC warns of any standard type in an exported class, though only the library touches ours.
target_compile_options(zui_render PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/wd4251>)
# Vulkan's structures are filled by name, and the rest of each is meant to be zero.
zui_gnu_options(zui_render PRIVATE -Wno-missing-field-initializers)
