find_package(glfw3 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
zui_find(zui_external::imgui)

zui_test(embed
  SOURCES drawing_test.cpp imgui_test.cpp sharing_test.cpp
  LINK zui::ui zui::render zui_external::imgui Vulkan::Vulkan)
zui_test(embed-window
  SOURCES examples_test.cpp glfw_input_test.cpp
  LINK zui_test_desktop zui::glfw_input glfw)
foreach(test test-embed test-embed-window)
  set_target_properties(${test} PROPERTIES UNITY_BUILD ON)
endforeach()
zui_gnu_options(test-embed PRIVATE -Wno-missing-field-initializers)
target_compile_definitions(test-embed-window PRIVATE GLFW_INCLUDE_NONE
  ZUI_EMBED="$<TARGET_FILE:zui-embed>" ZUI_OWN_EDITOR="$<TARGET_FILE:zui-own-editor>")
add_dependencies(test-embed-window zui-embed zui-own-editor)
