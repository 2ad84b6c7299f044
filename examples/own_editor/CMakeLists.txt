if(NOT TARGET zui::render)
  return()
endif()
find_package(Vulkan 1.3 REQUIRED)

zui_program(zui-own-editor
  SOURCES main.cpp
  LINK zui::app zui::editor_panels zui::gizmo zui::gltf Vulkan::Vulkan)
