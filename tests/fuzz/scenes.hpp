#pragma once

#include <algorithm>

#include <zui/gltf/gltf.hpp>

#include "fuzz.hpp"
#include "support/process.hpp"

namespace zui::test {

/// Small enough that no input can be slow merely by asking for much.
inline const gltf::LoadOptions fuzz_limits{
    .limits = {.image_side = 256, .decoded_bytes = 1U << 22U, .instance_bytes = 1U << 20U}};

/// What the renderer relies on, and that whatever opens can be saved and opened again.
inline void check_loaded(gltf::Loaded& loaded, const ScratchFolder& folder) {
  for (const Mesh& mesh : loaded.scene.assets()->meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      const Geometry& geometry = *primitive.geometry;
      const std::size_t count = geometry.positions.size();
      require(std::ranges::all_of(geometry.indices, [&](auto index) { return index < count; }),
              "every index has a vertex");
      for (const std::size_t size : {geometry.normals.size(), geometry.uv0.size(),
                                     geometry.uv1.size(), geometry.colors.size()}) {
        require(size == 0 || size == count, "an attribute has an entry for each vertex");
      }
    }
  }
  loaded.scene.snapshot();
  if (const EntityId first = loaded.scene.first_child({})) loaded.scene.remove({&first, 1});

  const std::string path = folder.path("saved.glb");
  if (!gltf::save(loaded.document, loaded.scene, path)) return;
  const Result<gltf::Loaded> again = gltf::load(path);
  require(again.has_value(), "a saved file opens: " + (again ? "" : again.error().message));
}

}  // namespace zui::test
