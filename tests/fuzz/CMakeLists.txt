# zui_fuzzer(name libraries...)
# Declares build/tests/bin/fuzz-<name>, and a test that plays corpus/<name>, where each finding is
# kept. With ZUI_FUZZ it is a libFuzzer program.
function(zui_fuzzer name)
  zui_program(fuzz-${name} SOURCES ${name}.cpp libfuzzer.cpp LINK zui_test_desktop ${ARGN})
  set_target_properties(fuzz-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(ZUI_FUZZ)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz-${name} PRIVATE replay.cpp)
  endif()
  add_test(NAME fuzz_${name} COMMAND fuzz-${name} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
endfunction()

zui_fuzzer(gltf zui::gltf)
zui_fuzzer(layout zui::testing)
zui_fuzzer(number zui::ui)
zui_fuzzer(recovery zui::gltf)
zui_fuzzer(script zui::testing)
if(TARGET zui_trace_reader)
  zui_fuzzer(trace zui_trace_reader)
endif()

# Coverage slows code down, so only the parsers and what they feed report it.
if(ZUI_FUZZ)
  target_compile_options(zui_os PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(zui_gltf PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(zui_testing PRIVATE -fsanitize=fuzzer-no-link)
  if(TARGET zui_trace_reader)
    target_compile_options(zui_trace_reader PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  file(GLOB parsers ${PROJECT_SOURCE_DIR}/zui/src/dock/*.cpp
    ${PROJECT_SOURCE_DIR}/zui/src/editing/number_*.cpp)
  set_source_files_properties(${parsers} TARGET_DIRECTORY zui_ui
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
