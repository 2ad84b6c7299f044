# The editor is apart from its window, so that tests can drive it with no display or GPU.
add_library(zui_nodes STATIC board.cpp editor.cpp evaluate.cpp graph.cpp)
target_include_directories(zui_nodes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(zui_nodes PUBLIC zui::ui)
zui_configure_target(zui_nodes)

zui_program(zui-nodes INSTALL SOURCES main.cpp LINK zui_nodes zui::app)
