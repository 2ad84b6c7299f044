#include <filesystem>

#include <zui/gltf/recovery.hpp>

#include "scenes.hpp"

// The input is an autosave's record, a NUL, and its scene.
void zui::test::fuzz(std::string_view input) {
  const std::size_t end = std::min(input.find('\0'), input.size());
  const std::string_view scene = input.substr(std::min(end + 1, input.size()));
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path("recovery/autosave-1/files"));
  folder.write("recovery/autosave-1/record", input.substr(0, end));
  folder.write("recovery/autosave-1/files/scene.gltf", scene);
  folder.write("recovery/autosave-1/files/scene.glb", scene);
  folder.write("recovery/autosave-1/files/data.bin", std::string(36, '\0'));

  for (const gltf::Autosave& autosave : gltf::claim_autosaves(folder.path("recovery"))) {
    // It is saved into the scratch folder alone, and never to the path that the record names.
    if (Result<gltf::Loaded> loaded = autosave.load(fuzz_limits)) check_loaded(*loaded, folder);
  }
}
