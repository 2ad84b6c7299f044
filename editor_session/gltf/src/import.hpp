#pragma once

#include <memory>
#include <unordered_set>
#include <vector>

#include <zui/editor_session/detail/origin.hpp>
#include <zui/editor_session/pieces.hpp>

#include "source.hpp"

namespace zui::gltf::detail {

struct KitData;

/// A file whose meshes and materials were appended to a scene's, from these IDs on.
struct Import final : ImportedFile {
  std::shared_ptr<const KitData> kit{};
  std::shared_ptr<const Source> source{};
  std::size_t first_mesh = 0;
  std::size_t first_material = 0;

  /// The scene's ID for one of the file's.
  MeshId in_scene(MeshId mesh) const {
    if (mesh == MeshId::None) return mesh;
    return static_cast<MeshId>(first_mesh + static_cast<std::size_t>(mesh));
  }
  MaterialId in_scene(MaterialId material) const {
    if (material == MaterialId::Default) return material;
    return static_cast<MaterialId>(first_material + static_cast<std::size_t>(material));
  }
};

/// Null for an entity that came from no glTF file but its document.
inline const Import* import_of(const OriginComponent* origin) {
  return origin ? dynamic_cast<const Import*>(origin->file.get()) : nullptr;
}

/// Those whose meshes and materials the session's scene holds.
std::vector<std::shared_ptr<const Import>> imports_of(EditorSession& session);

/// Those that the scene's entities came from, in the order of their first nodes.
inline std::vector<const Import*> imports_in(const Scene& scene) {
  std::vector<const Import*> imports;
  std::unordered_set<const Import*> seen{nullptr};
  for (const EntityId entity : scene.with<OriginComponent>()) {
    const Import* import = import_of(scene.get<OriginComponent>(entity));
    if (seen.insert(import).second) imports.push_back(import);
  }
  return imports;
}

}  // namespace zui::gltf::detail
