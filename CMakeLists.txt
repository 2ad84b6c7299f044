cmake_minimum_required(VERSION 3.25)
project(zui VERSION 0.1.0 DESCRIPTION "An immediate-mode UI toolkit for tools" LANGUAGES C CXX)

option(ZUI_BUILD_EXAMPLES "Build the editor and the examples" ${PROJECT_IS_TOP_LEVEL})
option(ZUI_BUILD_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ZUI_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(ZuiTargets)
if(PROJECT_IS_TOP_LEVEL)
  include(ZuiTopLevel)
endif()

# Bottom up: a folder uses only those listed before it.
add_subdirectory(base)
add_subdirectory(shaders)
add_subdirectory(fonts)
add_subdirectory(render)
add_subdirectory(zui)
add_subdirectory(editor_session)
add_subdirectory(gizmo)

if(ZUI_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(ZUI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
