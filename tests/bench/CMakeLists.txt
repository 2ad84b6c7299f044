set(cache $ENV{XDG_CACHE_HOME})
if(NOT cache)
  set(cache $ENV{HOME}/.cache)
endif()
set(ZUI_BENCH_BASELINE ${cache}/zui-baseline CACHE PATH
  "The benchmarks' Dear ImGui and ImPlot: a folder with their include/ and lib/")
file(GLOB baseline CONFIGURE_DEPENDS ${ZUI_BENCH_BASELINE}/lib/libimplot.so)
if(NOT baseline)
  message(STATUS "${ZUI_BENCH_BASELINE} has no ImPlot: the benchmarks are left out")
  return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_library(zui_bench_frames STATIC code.cpp hosts.cpp inspector.cpp log.cpp plots.cpp
  rects.cpp tables.cpp text.cpp timeline.cpp widgets.cpp)
target_include_directories(zui_bench_frames SYSTEM PUBLIC ${ZUI_BENCH_BASELINE}/include)
target_link_libraries(zui_bench_frames PUBLIC zui::ui fmt::fmt -limplot -limgui -lglfw)
# The baseline's GLFW backend goes unused, but needs the newer GLFW beside it, in place of the
# system's. Given the libraries' paths, CMake would warn of just that.
target_link_options(zui_bench_frames INTERFACE -L${ZUI_BENCH_BASELINE}/lib
  LINKER:-rpath,${ZUI_BENCH_BASELINE}/lib LINKER:--no-as-needed)
target_compile_definitions(zui_bench_frames PRIVATE ZUI_BENCH_FONT="${ZUI_FONT_REGULAR}"
  ZUI_BENCH_MONO_FONT="${ZUI_FONT_MONO}")
zui_configure_target(zui_bench_frames)

zui_program(zui-bench
  SOURCES component_tests.cpp costs.cpp drops.cpp main.cpp scale.cpp scenes.cpp trace.cpp
  LINK zui_bench_frames zui_editor_shell zui_trace_viewer nlohmann_json::nlohmann_json PNG::PNG)
# A workload throws unless it does what it claims.
add_test(NAME bench COMMAND zui-bench --frames 1
  inspector live drag typing small long retained triangles text log rects rects-single widgets
  plot plot-live code-comment code-find timeline-lanes)

zui_program(zui-gpu-bench
  SOURCES gpu_inspector.cpp gpu_main.cpp gpu_redraw.cpp
  LINK zui_bench_frames zui::gizmo zui::gltf zui::render Vulkan::Vulkan)
set_source_files_properties(gpu_inspector.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-missing-field-initializers)
