# Each release has a folder of programs and stored files, which later changes must pass unedited.
# The programs get no warning flags, as a newer header may add to what they could be warned of.
foreach(program tool scene recovery)
  add_executable(compatibility-0.1-${program} 0.1/${program}.cpp)
  zui_gnu_options(compatibility-0.1-${program} PRIVATE -O0)
  set_target_properties(compatibility-0.1-${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  list(APPEND programs $<TARGET_FILE:compatibility-0.1-${program}>)
endforeach()
target_link_libraries(compatibility-0.1-tool PRIVATE zui::app)
target_link_libraries(compatibility-0.1-scene PRIVATE zui::editor_panels zui::gltf zui::testing)
target_link_libraries(compatibility-0.1-recovery PRIVATE zui::gltf)

add_test(NAME compatibility COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/0.1/stored_test.py
  $<TARGET_FILE:zui-editor> ${programs})
