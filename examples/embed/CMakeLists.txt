if(NOT TARGET zui::render)
  return()
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
include(ZuiShaders)

zui_shaders(embed_spirv world.frag world.vert)
zui_program(zui-embed
  SOURCES device.cpp engine.cpp main.cpp swapchain.cpp tools.cpp world.cpp
  LINK zui::app zui::gizmo_ui zui::render embed_spirv glfw Vulkan::Vulkan)
target_compile_definitions(zui-embed PRIVATE GLFW_INCLUDE_NONE)
zui_gnu_options(zui-embed PRIVATE -Wno-missing-field-initializers)
set_target_properties(zui-embed PROPERTIES UNITY_BUILD ON)
