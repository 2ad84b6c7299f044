# Somebody else's project. It takes ZUI from GIT_URL at GIT_TAG, or else from an installed package.
cmake_minimum_required(VERSION 3.25)
project(outside CXX)
enable_testing()

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(zui GIT_REPOSITORY "${GIT_URL}" GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(zui)
else()
  find_package(zui 0.1 REQUIRED)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

# The README's program.
add_executable(hello ../../../examples/hello/hello.cpp)
target_link_libraries(hello PRIVATE zui::app)
add_test(NAME hello COMMAND hello --headless --no-config --screenshot hello.png
  --script ${CMAKE_CURRENT_SOURCE_DIR}/hello.txt)

add_executable(ui_test ui_test.cpp)
target_link_libraries(ui_test PRIVATE zui::ui zui::testing)
add_test(NAME ui_test COMMAND ui_test)

add_executable(gizmo_only gizmo_only.cpp)
target_link_libraries(gizmo_only PRIVATE zui::gizmo_core)
add_test(NAME gizmo_only COMMAND gizmo_only)

# All of each library can go into a plug-in, and its target brings everything that it calls.
set(libraries fonts render_data render ui testing testing_gpu glfw_input app editor_session gltf
  editor_panels gizmo_core gizmo_ui gizmo)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(name IN LISTS libraries)
  add_library(whole_${name} MODULE ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(whole_${name} PRIVATE zui::${name})
  target_link_options(whole_${name} PRIVATE LINKER:--no-undefined
    "SHELL:-Wl,--whole-archive \"$<TARGET_FILE:zui::${name}>\" -Wl,--no-whole-archive")
endforeach()

# Installed headers are compiled one by one, since each must stand alone. Fetched ones are compiled
# together, which is enough to show their warnings.
list(TRANSFORM libraries PREPEND zui::)
set(headers "")
foreach(library zui::base ${libraries})
  get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 folder)
  string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" folder "${folder}")
  file(GLOB_RECURSE found RELATIVE "${folder}" "${folder}/zui/*.hpp")
  if(NOT found)
    message(FATAL_ERROR "${library} has no headers in ${folder}")
  endif()
  list(APPEND headers ${found})
endforeach()
list(REMOVE_DUPLICATES headers)
list(REMOVE_ITEM headers zui/testing/catch_matchers.hpp)  # It follows Catch2's own header.
add_library(headers OBJECT)
target_link_libraries(headers PRIVATE ${libraries})
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
if(GIT_URL)
  set_target_properties(headers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
