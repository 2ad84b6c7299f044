# Compiles every C++ sample of the manual and of the public headers' comments;
# extract_samples.py tells how.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB given CONFIGURE_DEPENDS given/*.inc)
# These samples are whole files, which are linked and run as well.
set(files_first-tool spring.hpp main.cpp spring_test.cpp)

foreach(component IN LISTS zui_components)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/${zui_folder_${component}}/include/*.hpp)
  list(APPEND headers ${found})
endforeach()

foreach(page IN LISTS pages ITEMS ${PROJECT_SOURCE_DIR}/README.md headers)
  cmake_path(GET page STEM name)
  if(name STREQUAL "headers")
    set(page ${headers})
  endif()
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(OUTPUT ${unit} ${files_${name}}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/extract_samples.py ${unit} ${page}
      --files ${files_${name}}
    DEPENDS extract_samples.py ${page} ${given}
    COMMENT "Extracting the samples of ${name}"
    VERBATIM)
  list(APPEND units ${unit})
endforeach()

# This target alone runs the extractor, which then waits for no library.
add_custom_target(docs-extracted DEPENDS ${units})

find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
add_library(docs-samples OBJECT ${units})
add_dependencies(docs-samples docs-extracted)
zui_configure_target(docs-samples)
# A sample often ends by naming a result, and indexes a vector with a row, which is signed.
zui_gnu_options(docs-samples PRIVATE -O0 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>
  -Wno-unused-variable -Wno-unused-but-set-variable -Wno-sign-conversion)
target_include_directories(docs-samples PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(docs-samples PRIVATE
  zui::app zui::editor_panels zui::gizmo zui::gltf zui::render_gl zui::testing_gpu
  Catch2::Catch2 fmt::fmt glfw)
if(Catch2_VERSION_MAJOR GREATER 2)
  # The manual includes the header of version 2.
  file(CONFIGURE OUTPUT catch3/catch2/catch.hpp CONTENT "#include <catch2/catch_all.hpp>\n")
  target_include_directories(docs-samples PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch3)
endif()

zui_program(first-tool SOURCES ${CMAKE_CURRENT_BINARY_DIR}/main.cpp LINK zui::app)
zui_program(test-first_tool SOURCES ${CMAKE_CURRENT_BINARY_DIR}/spring_test.cpp LINK zui::app)
foreach(program first-tool test-first_tool)
  add_dependencies(${program} docs-extracted)
  zui_gnu_options(${program} PRIVATE -O0)
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
add_test(NAME first_tool COMMAND test-first_tool)

if(TARGET zui-editor AND NOT WIN32)  # It runs the manual's shell commands.
  add_test(NAME samples COMMAND_EXPAND_LISTS
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/samples_test.py
      $<TARGET_FILE_DIR:zui-editor> $<TARGET_FILE:first-tool>
      ${CMAKE_CXX_COMPILER} "$<TARGET_PROPERTY:docs-samples,COMPILE_OPTIONS>")
endif()
