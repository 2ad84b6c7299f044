# Takes the place of the top file in a copy of a released tree. That release's examples and the
# samples of its manual are then built, unchanged, against an installed ZUI.
cmake_minimum_required(VERSION 3.25)
project(old CXX)
enable_testing()
find_package(zui 0.1 REQUIRED)
find_program(ZUI_GLSLC glslc REQUIRED)
find_package(Catch2 REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What those folders call of the release's own build.
function(zui_configure_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion)
endfunction()
function(zui_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

add_subdirectory(examples)
add_subdirectory(tests/docs)
foreach(name editor gallery gizmo-ui hello logview nodes own-editor)
  add_test(NAME ${name} COMMAND zui-${name} --headless --no-config --screenshot ${name}.png)
endforeach()
