if(NOT TARGET zui::render)
  message(FATAL_ERROR "The tests need zui::render, and so Vulkan's headers, volk and glslc. "
    "To build the rest without them, set ZUI_BUILD_TESTS to OFF.")
endif()
find_package(glfw3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_library(zui_render_fixture STATIC fixture.cpp)
target_link_libraries(zui_render_fixture PUBLIC zui_test_support zui::render Vulkan::Vulkan)
zui_configure_target(zui_render_fixture)

zui_test(render
  SOURCES cost_test.cpp damage_test.cpp graph_test.cpp host_test.cpp redraw_test.cpp scene_test.cpp
    ui_test.cpp view_test.cpp window_test.cpp
  LINK zui_render_fixture zui::gizmo zui::testing glfw PNG::PNG
  INCLUDE render/src)
target_include_directories(test-render SYSTEM PRIVATE ${ZUI_VOLK_INCLUDE_DIR})
zui_gnu_options(test-render PRIVATE -Wno-missing-field-initializers)

# The guard of every GPU test must itself be able to fail.
add_test(NAME render_guard COMMAND test-render [.guard])
set_tests_properties(render_guard PROPERTIES PASS_REGULAR_EXPRESSION "test cases: +1 \\| +1 failed")

if(WIN32)
  return()  # The rest needs X11, or a loader that takes a layer, as Wine's does not.
endif()

zui_find(zui_external::x11)
target_sources(test-render PRIVATE window_pixels.cpp)
target_link_libraries(test-render PRIVATE zui_external::x11)
# Xlib's macros must stay out of the other files.
set_source_files_properties(window_pixels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(zui_fault_layer SHARED fault_layer.cpp)
target_link_libraries(zui_fault_layer PUBLIC Vulkan::Headers)
zui_gnu_options(zui_fault_layer PRIVATE -O0)
# The loader would unload it with each instance, and a fault would start afresh.
target_link_options(zui_fault_layer PRIVATE LINKER:-z,nodelete)
zui_configure_target(zui_fault_layer)
file(GENERATE OUTPUT layers/faults.json INPUT fault_layer.json.in)

zui_test(faults SOURCES fault_test.cpp
  LINK zui_render_fixture zui_fault_layer zui_test_desktop glfw)
zui_test(drivers SOURCES driver_test.cpp window_pixels.cpp
  LINK zui_render_fixture zui_fault_layer zui_test_desktop glfw zui_external::x11)
foreach(test test-faults test-drivers)
  target_compile_definitions(${test} PRIVATE ZUI_PROBE="$<TARGET_FILE:app-probe>"
    ZUI_LAYERS="${CMAKE_CURRENT_BINARY_DIR}/layers")
  zui_gnu_options(${test} PRIVATE -Wno-missing-field-initializers)
  add_dependencies(${test} app-probe)
endforeach()
target_compile_definitions(test-drivers PRIVATE
  ZUI_WINDOWS_PROBE="$<TARGET_FILE:os-windows-probe>")
add_dependencies(test-drivers os-windows-probe)
