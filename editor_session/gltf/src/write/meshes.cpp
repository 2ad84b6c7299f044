#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <zui/editor_session/detail/origin.hpp>

#include "assets.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

constexpr int vertex_target = 34962;
constexpr int index_target = 34963;
constexpr int float_type = 5126;
constexpr int uint32_type = 5125;

template <class T>
Json make_accessor(Draft& draft, const std::vector<T>& values, const char* type) {
  constexpr bool indices = std::is_integral_v<T>;
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                               values.size() * sizeof(T));
  Json accessor;
  accessor["bufferView"] = draft.add_view(bytes, indices ? index_target : vertex_target);
  accessor["componentType"] = indices ? uint32_type : float_type;
  accessor["count"] = values.size();
  accessor["type"] = type;
  return accessor;
}

Json make_positions(Draft& draft, const std::vector<glm::vec3>& positions) {
  Bounds bounds;
  for (const glm::vec3& position : positions) bounds.add(glm::dvec3(position));
  Json accessor = make_accessor(draft, positions, "VEC3");
  accessor["min"] = Json::Array{bounds.min.x, bounds.min.y, bounds.min.z};
  accessor["max"] = Json::Array{bounds.max.x, bounds.max.y, bounds.max.z};
  return accessor;
}

std::size_t corners_of(const Geometry& geometry) {
  if (geometry.topology == Topology::Points) return 1;
  return geometry.topology == Topology::Lines ? 2 : 3;
}

/// Returns whether there were any.
template <class Vector>
bool zero_what_is_not_finite(std::vector<Vector>& values) {
  bool any = false;
  for (Vector& value : values) {
    for (int i = 0; i < Vector::length(); ++i) {
      if (std::isfinite(value[i])) continue;
      value[i] = 0;
      any = true;
    }
  }
  return any;
}

/// glTF allows only finite numbers, unit normals, colours from 0 to 1, and whole shapes.
Geometry within_rules(Geometry geometry, std::string_view mesh_name, Draft& draft) {
  const std::array zeroed{
      zero_what_is_not_finite(geometry.positions), zero_what_is_not_finite(geometry.normals),
      zero_what_is_not_finite(geometry.uv0), zero_what_is_not_finite(geometry.uv1),
      zero_what_is_not_finite(geometry.colors)};
  if (std::ranges::count(zeroed, true) > 0) {
    draft.warnings.push_back(
        fmt::format("The mesh {} has values that are not finite numbers, which are saved as zero",
                    in_quotes(mesh_name)));
  }
  for (glm::vec3& normal : geometry.normals) {
    const double length = glm::length(glm::dvec3(normal));
    if (std::abs(length - 1) <= 1e-5) continue;
    normal = length > 0 ? glm::vec3(glm::dvec3(normal) / length) : glm::vec3(0, 1, 0);
  }
  for (glm::vec4& color : geometry.colors) color = glm::clamp(color, 0.0F, 1.0F);
  geometry.indices.resize(geometry.indices.size() / corners_of(geometry) * corners_of(geometry));
  return geometry;
}

Json write_geometry(Draft& draft, const Geometry& geometry) {
  const auto add = [&](Json accessor) {
    return draft.json["accessors"].append(std::move(accessor));
  };
  Json primitive;
  Json& attributes = primitive["attributes"];
  const auto add_attribute = [&](const char* name, const auto& values, const char* type) {
    if (!values.empty()) attributes[name] = add(make_accessor(draft, values, type));
  };
  attributes["POSITION"] = add(make_positions(draft, geometry.positions));
  add_attribute("NORMAL", geometry.normals, "VEC3");
  // Sets of texture coordinates must be numbered with no gap.
  add_attribute("TEXCOORD_0", geometry.uv0.empty() ? geometry.uv1 : geometry.uv0, "VEC2");
  add_attribute("TEXCOORD_1", geometry.uv1, "VEC2");
  add_attribute("COLOR_0", geometry.colors, "VEC4");
  primitive["indices"] = add(make_accessor(draft, geometry.indices, "SCALAR"));
  if (geometry.topology != Topology::Triangles) {
    primitive["mode"] = geometry.topology == Topology::Lines ? 1 : 0;
  }
  return primitive;
}

/// The material that the first primitive of `was` without one has in `now`.
MaterialId given_material(const Mesh& was, const Mesh& now) {
  for (std::size_t i = 0; i < std::min(was.primitives.size(), now.primitives.size()); ++i) {
    if (was.primitives[i].material == MaterialId::Default) return now.primitives[i].material;
  }
  return MaterialId::Default;
}

}  // namespace

AssetWriter::AssetWriter(Draft& draft, const Scene& scene)
    : draft_(draft), assets_(*scene.assets()) {
  find_imports(scene);
  if (&assets_ == draft.source.assets.get()) return;
  const std::vector<Material>& loaded = draft.source.assets->materials;
  for (std::size_t i = 0; i < std::min(loaded.size(), assets_.materials.size()); ++i) {
    materials_.patch(draft.json.items("materials")[i], loaded[i], assets_.materials[i]);
  }
  add_materials(scene);
  // Before anything is carried in, which could otherwise be taken for one of these.
  for (std::size_t i = 0; i < draft.source.json.items("meshes").size(); ++i) {
    if (!is_as_loaded(static_cast<MeshId>(i))) continue;
    set_on_bare_primitives(draft.json.items("meshes")[i],
                           given_material(draft.source.assets->meshes[i], assets_.meshes[i]));
  }
}

void AssetWriter::set_on_bare_primitives(Json& mesh, MaterialId material) {
  if (static_cast<std::size_t>(material) >= assets_.materials.size()) return;
  // Taken first, since adding a material may move the draft's tables but not what they hold.
  const std::span<Json> primitives = mesh.items("primitives");
  const std::size_t index = index_of(material);
  for (Json& primitive : primitives) {
    if (!optional_member(primitive, "material")) primitive["material"] = index;
  }
}

std::size_t AssetWriter::dressed(MeshId mesh, const Import* import, std::size_t index) {
  const auto id = static_cast<std::size_t>(mesh);
  const Source& source = import ? *import->source : draft_.source;
  const bool patched_in_place = !import && id < source.json.items("meshes").size();
  if (patched_in_place || id >= assets_.meshes.size()) return index;
  const MaterialId material = given_material(
      source.assets->meshes[id - (import ? import->first_mesh : 0)], assets_.meshes[id]);
  if (material == MaterialId::Default) return index;
  const auto [entry, is_new] = dressed_meshes_.try_emplace(mesh);
  if (!is_new) return entry->second;
  Json copy = import ? draft_.json.items("meshes")[index] : source.json.items("meshes")[index];
  set_on_bare_primitives(copy, material);
  return entry->second = deduplicator_.add("meshes", std::move(copy));
}

void AssetWriter::dress(Json& node, MeshId mesh, const Import* import) {
  if (mesh == MeshId::None) return;
  const std::size_t was = size_at(node, "mesh");
  if (const std::size_t now = dressed(mesh, import, was); now != was) node["mesh"] = now;
}

void AssetWriter::find_imports(const Scene& scene) {
  for (const Import* import : imports_in(scene)) {
    const auto edit = [this, import](Json& json, std::size_t index) {
      if (import->first_material + index >= assets_.materials.size()) return;
      materials_.patch(json, import->source->assets->materials[index],
                       assets_.materials[import->first_material + index]);
    };
    importers_[import] =
        std::make_unique<ImportWriter>(draft_, deduplicator_, *import->source, edit);
  }
}

// In the order of their IDs. Those of a kit that has been deleted again stay out.
void AssetWriter::add_materials(const Scene& scene) {
  std::vector<bool> meshes(assets_.meshes.size());
  std::vector<bool> materials(assets_.materials.size());
  for (const EntityId entity : scene.entities()) {
    const auto mesh = static_cast<std::size_t>(scene.mesh(entity));
    if (mesh >= meshes.size() || meshes[mesh]) continue;
    meshes[mesh] = true;
    for (const Primitive& primitive : assets_.meshes[mesh].primitives) {
      const auto material = static_cast<std::size_t>(primitive.material);
      if (material < materials.size()) materials[material] = true;
    }
  }
  for (std::size_t i = 0; i < materials.size(); ++i) {
    if (materials[i]) index_of(static_cast<MaterialId>(i));
  }
}

std::size_t AssetWriter::index_of(MaterialId material) {
  const auto index = static_cast<std::size_t>(material);
  if (index < draft_.source.assets->materials.size()) return index;
  for (const auto& [import, importer] : importers_) {
    const std::size_t own = index - import->first_material;
    if (own < import->source->assets->materials.size()) return importer->material(own);
  }
  const auto [entry, is_new] = added_materials_.try_emplace(material);
  if (!is_new) return entry->second;
  Json json{Json::Object()};
  materials_.patch(json, {.metallic = 1, .roughness = 1}, assets_.materials[index]);
  return entry->second = draft_.json["materials"].append(std::move(json));
}

bool AssetWriter::is_as_loaded(MeshId mesh) const {
  const auto index = static_cast<std::size_t>(mesh);
  const std::vector<Mesh>& loaded = draft_.source.assets->meshes;
  if (index >= loaded.size() || index >= assets_.meshes.size()) return mesh == MeshId::None;
  if (&assets_ == draft_.source.assets.get()) return true;
  const MaterialId given = given_material(loaded[index], assets_.meshes[index]);
  const auto same = [&](const Primitive& was, const Primitive& now) {
    return was.geometry == now.geometry &&
           now.material == (was.material == MaterialId::Default ? given : was.material);
  };
  return std::ranges::equal(loaded[index].primitives, assets_.meshes[index].primitives, same);
}

std::optional<std::size_t> AssetWriter::index_of(MeshId mesh) {
  const auto index = static_cast<std::size_t>(mesh);
  if (index >= assets_.meshes.size()) return std::nullopt;
  if (index < draft_.source.json.items("meshes").size() && is_as_loaded(mesh)) return index;
  for (const auto& [import, importer] : importers_) {
    const std::size_t own = index - import->first_mesh;
    if (own < import->source->json.items("meshes").size()) {
      return dressed(mesh, import, importer->mesh(own));
    }
  }
  const auto [entry, is_new] = added_meshes_.try_emplace(mesh);
  if (is_new) entry->second = add(assets_.meshes[index]);
  return entry->second;
}

std::optional<std::size_t> AssetWriter::add(const Mesh& mesh) {
  Json json;
  if (!mesh.name.empty()) json["name"] = mesh.name;
  for (const Primitive& primitive : mesh.primitives) {
    const Geometry* geometry = primitive.geometry.get();
    if (!geometry || geometry->indices.size() < corners_of(*geometry)) continue;
    const auto [shared, is_new] = primitives_.try_emplace(geometry);
    if (is_new) shared->second = write_geometry(draft_, within_rules(*geometry, mesh.name, draft_));
    Json item = shared->second;
    const auto material = static_cast<std::size_t>(primitive.material);
    if (material < assets_.materials.size()) item["material"] = index_of(primitive.material);
    json["primitives"].append(std::move(item));
  }
  if (!json.find("primitives")) return std::nullopt;
  return draft_.json["meshes"].append(std::move(json));
}

}  // namespace zui::gltf::detail
