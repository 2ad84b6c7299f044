find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)

zui_program(zui-bench
  SOURCES component_tests.cpp costs.cpp drops.cpp hosts.cpp inspector.cpp log.cpp main.cpp
    scale.cpp scenes.cpp
  LINK zui_editor_shell fmt::fmt nlohmann_json::nlohmann_json PkgConfig::ImGui PNG::PNG)
target_compile_definitions(zui-bench PRIVATE ZUI_BENCH_FONT="${ZUI_FONT_REGULAR}"
  ZUI_BENCH_MONO_FONT="${ZUI_FONT_MONO}")

find_package(Vulkan 1.3 REQUIRED)
zui_program(zui-gpu-bench
  SOURCES gpu_inspector.cpp gpu_main.cpp hosts.cpp inspector.cpp log.cpp
  LINK zui::gizmo zui::gltf zui::render fmt::fmt PkgConfig::ImGui Vulkan::Vulkan)
target_compile_definitions(zui-gpu-bench PRIVATE ZUI_BENCH_FONT="${ZUI_FONT_REGULAR}"
  ZUI_BENCH_MONO_FONT="${ZUI_FONT_MONO}")
set_source_files_properties(gpu_inspector.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-missing-field-initializers)
