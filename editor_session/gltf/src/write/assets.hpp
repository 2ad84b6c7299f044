#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <zui/editor_session/scene.hpp>

#include "import.hpp"
#include "import_writer.hpp"

namespace zui::gltf::detail {

/// Writes materials, and the images of those that were made in code.
class MaterialWriter {
 public:
  explicit MaterialWriter(Draft& draft);

  /// Writes what differs between `was`, which `json` describes, and `now`.
  void patch(Json& json, const Material& was, const Material& now);

 private:
  void write_emissive(Json& json, const glm::vec3& emissive);
  void patch_textures(Json& json, const Material& was, const Material& now);
  Json make_texture(const MaterialTexture& texture);
  std::size_t image_index(const Image& image);

  Draft& draft_;
  std::unordered_map<const Image*, std::size_t> images_;
};

/// Finds each mesh and material in the file, or adds it the first time that it is asked for: as its
/// own file has it, if it was imported.
class AssetWriter {
 public:
  /// Patches the document's materials, and adds those that the scene's entities use.
  AssetWriter(Draft& draft, const Scene& scene);

  /// Whether the mesh is still the one that was loaded under this ID, though its bare primitives
  /// may have been given a material.
  bool is_as_loaded(MeshId mesh) const;
  /// Nothing for a mesh with nothing to draw.
  std::optional<std::size_t> index_of(MeshId mesh);
  /// For a node that has its own mesh from `import`, or else from the document: points it at a copy
  /// with the material that the mesh has been given, if the file's does not have that already.
  void dress(Json& node, MeshId mesh, const Import* import);
  /// For an import that an entity of the scene came from.
  ImportWriter& importer_of(const Import& import) { return *importers_.at(&import); }
  bool has_imports() const { return !importers_.empty(); }
  Deduplicator& deduplicator() { return deduplicator_; }

 private:
  void find_imports(const Scene& scene);
  void add_materials(const Scene& scene);
  std::size_t index_of(MaterialId material);
  void set_on_bare_primitives(Json& mesh, MaterialId material);
  std::size_t dressed(MeshId mesh, const Import* import, std::size_t index);
  std::optional<std::size_t> add(const Mesh& mesh);

  Draft& draft_;
  const SceneAssets& assets_;
  MaterialWriter materials_{draft_};
  Deduplicator deduplicator_{draft_};
  std::unordered_map<const Import*, std::unique_ptr<ImportWriter>> importers_;
  std::unordered_map<MeshId, std::optional<std::size_t>> added_meshes_;
  std::unordered_map<MeshId, std::size_t> dressed_meshes_;
  std::unordered_map<MaterialId, std::size_t> added_materials_;
  std::unordered_map<const Geometry*, Json> primitives_;
};

}  // namespace zui::gltf::detail
