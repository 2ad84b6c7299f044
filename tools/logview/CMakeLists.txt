find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)

# The viewer is apart from its window, so that tests can drive it with no display or GPU.
add_library(zui_logview STATIC index.cpp log.cpp text.cpp viewer.cpp
  $<IF:$<PLATFORM_ID:Windows>,file_windows.cpp,file_linux.cpp>)
target_include_directories(zui_logview PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(zui_logview PUBLIC zui::ui Threads::Threads PRIVATE fmt::fmt ICU::uc)
zui_configure_target(zui_logview)

zui_program(zui-logview INSTALL SOURCES main.cpp LINK zui_logview zui::app)
