find_package(glfw3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

zui_test(render
  SOURCES fixture.cpp graph_test.cpp host_test.cpp scene_test.cpp ui_test.cpp view_test.cpp
    window_test.cpp
  LINK zui::render glfw PNG::PNG Vulkan::Vulkan
  INCLUDE render/src)
target_include_directories(test-render SYSTEM PRIVATE ${ZUI_VOLK_INCLUDE_DIR})
target_compile_options(test-render PRIVATE -Wno-missing-field-initializers)

# The guard of every GPU test must itself be able to fail.
add_test(NAME render_guard COMMAND test-render [.guard])
set_tests_properties(render_guard PROPERTIES PASS_REGULAR_EXPRESSION "test cases: +1 \\| +1 failed")
