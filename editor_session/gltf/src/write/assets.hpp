#pragma once

#include <optional>
#include <unordered_map>

#include "draft.hpp"

namespace zui::gltf::detail {

/// Patches the materials that were edited, and adds new ones, with their images.
void write_materials(Draft& draft, const SceneAssets& assets);

/// Finds each mesh in the file, or adds it the first time that it is asked for.
class MeshWriter {
 public:
  MeshWriter(Draft& draft, const SceneAssets& assets) : draft_(draft), assets_(assets) {}

  /// Whether the mesh is still the one that was loaded under this ID.
  bool is_as_loaded(MeshId mesh) const;
  /// Nothing for a mesh with nothing to draw.
  std::optional<std::size_t> index_of(MeshId mesh);

 private:
  std::optional<std::size_t> add(const Mesh& mesh);

  Draft& draft_;
  const SceneAssets& assets_;
  std::unordered_map<MeshId, std::optional<std::size_t>> added_;
  std::unordered_map<const Geometry*, Json> primitives_;
};

}  // namespace zui::gltf::detail
