find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
zui_find(zui_external::turbojpeg)

zui_test(gltf
  SOURCES autosave_test.cpp load_test.cpp image_test.cpp kit_test.cpp rigging_test.cpp save_test.cpp
    edits_test.cpp random_edits_test.cpp
    rules_test.cpp save_files_test.cpp
    collect_test.cpp credit_test.cpp outside_test.cpp recovery_test.cpp refusal_test.cpp
    visibility_test.cpp
  LINK zui::gltf fmt::fmt nlohmann_json::nlohmann_json PNG::PNG zui_external::turbojpeg)
set_source_files_properties(recovery_test.cpp PROPERTIES
  COMPILE_DEFINITIONS ZUI_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")

# What a file must give depends on which optional codecs were built in.
get_target_property(codecs zui_gltf COMPILE_DEFINITIONS)
target_compile_definitions(test-gltf PRIVATE ${codecs})
if("ZUI_GLTF_MESHOPT=1" IN_LIST codecs)
  zui_find(meshoptimizer::meshoptimizer)
  target_link_libraries(test-gltf PRIVATE meshoptimizer::meshoptimizer)
endif()
if("ZUI_GLTF_DRACO=1" IN_LIST codecs)
  zui_find(draco::draco)
  target_link_libraries(test-gltf PRIVATE draco::draco)
endif()
