option(ZUI_WITH_DRACO "Read Draco meshes, if the library is found" ON)
option(ZUI_WITH_MESHOPT "Read meshopt buffers, if the library is found" ON)
option(ZUI_WITH_WEBP "Read WebP images, if the library is found" ON)

zui_library(gltf
  SOURCES
    src/document.cpp
    src/format/channels.cpp
    src/format/container.cpp
    src/format/extensions.cpp
    src/format/extras.cpp
    src/format/fields.cpp
    src/format/image_codecs.cpp
    src/format/json.cpp
    src/format/json_parse.cpp
    src/format/json_write.cpp
    src/format/uri.cpp
    src/image_files.cpp
    src/kit.cpp
    src/packed_nodes.cpp
    src/read/accessors.cpp
    src/read/compression.cpp
    src/read/geometry.cpp
    src/read/hierarchy.cpp
    src/read/images.cpp
    src/read/job.cpp
    src/read/load.cpp
    src/read/materials.cpp
    src/read/meshes.cpp
    src/read/nodes.cpp
    src/read/resources.cpp
    src/read/rigging.cpp
    src/read/sharing.cpp
    src/read/stated_sizes.cpp
    src/recovery/autosave.cpp
    src/recovery/autosaver.cpp
    src/recovery/file_store.cpp
    src/recovery/record.cpp
    src/recovery/restore.cpp
    src/recovery/slot.cpp
    src/root_names.cpp
    src/texture_watcher.cpp
    src/write/animations.cpp
    src/write/byte_compactor.cpp
    src/write/collect.cpp
    src/write/credits.cpp
    src/write/deduplicator.cpp
    src/write/draft.cpp
    src/write/entities.cpp
    src/write/import_check.cpp
    src/write/import_writer.cpp
    src/write/lights_and_cameras.cpp
    src/write/materials.cpp
    src/write/meshes.cpp
    src/write/other_scenes.cpp
    src/write/placeholders.cpp
    src/write/references.cpp
    src/write/resources.cpp
    src/write/rigging.cpp
    src/write/save.cpp
    src/write/shared_vertices.cpp
    src/write/skins.cpp
    src/write/structure.cpp
    src/write/trim.cpp
    src/write/unused_data.cpp
    src/write/usage.cpp
  PUBLIC zui::editor_session
  PRIVATE zui::os zui::os_png fmt::fmt nlohmann_json::nlohmann_json PNG::PNG
    zui_external::turbojpeg Threads::Threads)
target_compile_definitions(zui_gltf PRIVATE FMT_HEADER_ONLY)  # A host's fmt may differ.

# Autosaves and the removal of unused data reach a scene through private headers of the session.
target_include_directories(zui_gltf PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/../src)

# Each optional codec defines ZUI_GLTF_<CODEC> as 1 or 0.
function(zui_gltf_codec codec library)
  if(ZUI_WITH_${codec})
    zui_find(${library})
  endif()
  if(ZUI_WITH_${codec} AND TARGET ${library})
    target_link_libraries(zui_gltf PRIVATE ${library})
    target_compile_definitions(zui_gltf PRIVATE ZUI_GLTF_${codec}=1)
  else()
    message(STATUS "zui::gltf is built without ${codec}")
    target_compile_definitions(zui_gltf PRIVATE ZUI_GLTF_${codec}=0)
  endif()
endfunction()
zui_gltf_codec(DRACO draco::draco)
zui_gltf_codec(MESHOPT meshoptimizer::meshoptimizer)
zui_gltf_codec(WEBP zui_external::webp)

# The files of one folder include much the same headers, so compiling them together is far quicker.
set_target_properties(zui_gltf PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder format read recovery write)
  file(GLOB sources src/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
