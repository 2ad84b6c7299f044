find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)

zui_program(zui-bench
  SOURCES hosts.cpp inspector.cpp main.cpp
  LINK zui::ui fmt::fmt PkgConfig::ImGui)
target_compile_definitions(zui-bench PRIVATE ZUI_BENCH_FONT="${ZUI_FONT_REGULAR}")
