# The shell is apart from its window, so that tests can drive it with no display or GPU.
add_library(zui_editor_shell STATIC
  arrange_commands.cpp
  document.cpp
  edit_commands.cpp
  file_commands.cpp
  help.cpp
  kit_commands.cpp
  outside_question.cpp
  recovery.cpp
  script_commands.cpp
  shell.cpp
  state_json.cpp
  statistics.cpp
  stored_settings.cpp
  maintenance.cpp
  viewports.cpp)
target_include_directories(zui_editor_shell PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(zui_editor_shell PUBLIC zui::app zui::editor_panels zui::gizmo zui::gltf)
zui_configure_target(zui_editor_shell)

zui_program(zui-editor INSTALL SOURCES main.cpp LINK zui_editor_shell)
