# `./dev check-release` builds outside/ as a project of its own. Compiling its files here as well
# shows at once when a change breaks them.
add_library(zui_outside_sources OBJECT outside/gizmo_only.cpp outside/ui_test.cpp)
target_link_libraries(zui_outside_sources PRIVATE zui::gizmo_core zui::testing)
zui_gnu_options(zui_outside_sources PRIVATE -O0)
zui_configure_target(zui_outside_sources)

foreach(name package subproject)
  add_test(NAME ${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "CXX=${CMAKE_CXX_COMPILER};ZUI_CMAKE=${CMAKE_COMMAND};ZUI_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
if(NOT ZUI_INSTALL OR NOT ZUI_BUILD_EXAMPLES)
  set_tests_properties(package PROPERTIES DISABLED ON)
endif()
