#include "entities.hpp"

#include <cmath>

#include <zui/editor_session/detail/origin.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/visibility.hpp>

#include "assets.hpp"
#include "format/extensions.hpp"
#include "format/extras.hpp"
#include "format/fields.hpp"
#include "packed_nodes.hpp"
#include "read/nodes.hpp"

namespace zui::gltf::detail {
namespace {

Json from_vector(const glm::dvec3& v) { return from_doubles(std::array{v.x, v.y, v.z}); }

/// glTF wants unit length, and no component over 1 even by a rounding.
Json from_rotation(glm::dquat rotation) {
  if (std::abs(glm::dot(rotation, rotation) - 1) > 1e-6) rotation = glm::normalize(rotation);
  const glm::dvec4 v =
      glm::clamp(glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w), -1.0, 1.0);
  return from_doubles(std::array{v.x, v.y, v.z, v.w});
}

/// Within a channel, a number that did not change keeps its spelling: 0 does not become 0.0.
void set_numbers(Json& node, std::string_view key, Json numbers) {
  const std::span<const Json> old = node.items(key);
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i].number() == numbers.items()[i].number()) numbers.items()[i] = old[i];
  }
  node[key] = std::move(numbers);
}

void patch_transform(Json& node, const Trs& now) {
  Trs was = read_transform(node).trs;
  if (now == was) return;
  if (const std::span<Json> matrix = node.items("matrix"); !matrix.empty()) {
    const bool only_matrix =
        !node.find("translation") && !node.find("rotation") && !node.find("scale");
    if (only_matrix && now.rotation == was.rotation && now.scale == was.scale) {
      for (int axis = 0; axis < 3; ++axis) {
        if (now.translation[axis] == was.translation[axis]) continue;
        matrix[12 + static_cast<std::size_t>(axis)] = now.translation[axis];
      }
      return;
    }
    // Only separate channels are sure to read back exactly.
    node.erase("matrix");
    was = read_transform(node).trs;
  }
  if (now.translation != was.translation) {
    set_numbers(node, "translation", from_vector(now.translation));
  }
  if (now.rotation != was.rotation) set_numbers(node, "rotation", from_rotation(now.rotation));
  if (now.scale != was.scale) set_numbers(node, "scale", from_vector(now.scale));
}

void patch_name(Json& node, std::string_view name) {
  if (name == text_at(node, "name")) return;
  node["name"] = std::string(name);
  if (name.empty()) node.erase("name");
}

void replace_mesh(Json& node, std::optional<std::size_t> mesh) {
  node["mesh"] = mesh.value_or(0);
  if (!mesh) node.erase("mesh");
  node.erase("skin");
  node.erase("weights");
  erase_within(node, "extensions", instancing_extension);
}

/// What the load made of a saved component, as it would be written now.
std::optional<std::string> text_as_loaded(const Source& source, const JsonMember& saved) {
  const ComponentKind* kind = source.registry.find(saved.key);
  const auto* text = saved.value.as<std::string>();
  if (!kind || !text) return std::nullopt;
  const Result<std::any> value = kind->from_text(*text);
  return value ? std::optional(kind->to_text(*value)) : std::nullopt;
}

/// Components that the load could not read stay in the file.
void patch_components(Json& node, const Source& source, std::vector<ComponentText> now) {
  const Json* saved = find_extra(node, "components");
  Json patched = saved ? *saved : Json();
  for (const JsonMember& member : saved ? saved->members() : std::span<const JsonMember>()) {
    const std::optional<std::string> loaded = text_as_loaded(source, member);
    if (loaded && std::erase(now, ComponentText{member.key, *loaded}) == 0)
      patched.erase(member.key);
  }
  for (ComponentText& component : now) patched[component.name] = std::move(component.text);
  if (patched == (saved ? *saved : Json())) return;
  set_extra(node, "components", patched.members().empty() ? std::nullopt : std::optional(patched));
}

void patch_mark(Json& node, std::string_view mark, bool has_it) {
  if (has_it == (find_extra(node, mark) != nullptr)) return;
  set_extra(node, mark, has_it ? std::optional(Json(true)) : std::nullopt);
}

/// Whether patch_values() on its plain original is all that saving an entity takes.
bool can_defer(const Source& source, const Scene& scene, EntityId entity,
               const AssetWriter& assets) {
  const std::size_t original = original_of(source, scene, entity);
  if (!is_plain(source, original) || scene.first_child(entity)) return false;
  const MeshId mesh = scene.mesh(entity);
  const bool in_file =
      mesh == MeshId::None || static_cast<std::size_t>(mesh) < source.json.items("meshes").size();
  return in_file && mesh == source.node_meshes[original] && assets.is_as_loaded(mesh) &&
         !scene.get<OriginComponent>(entity) && !scene.get<LightComponent>(entity) &&
         !scene.get<CameraComponent>(entity) && !scene.get<InvisibleComponent>(entity);
}

/// Makes `node` what the entity was loaded, imported or duplicated from, with the mesh that it has
/// now. Returns the import that this came from, if any.
const Import* start_node(Json& node, const Source& source, const Scene& scene, EntityId entity,
                         AssetWriter& assets) {
  const MeshId mesh = scene.mesh(entity);
  const auto* origin = scene.get<OriginComponent>(entity);
  if (const Import* import = import_of(origin)) {
    const auto original = static_cast<std::size_t>(origin->node);
    const bool own_mesh = mesh == import->in_scene(import->source->node_meshes[original]);
    node = assets.importer_of(*import).node(original, own_mesh);
    if (own_mesh) {
      assets.dress(node, mesh, import);
    } else {
      replace_mesh(node, assets.index_of(mesh));
    }
    return import;
  }
  const std::size_t original = original_of(source, scene, entity);
  if (original != no_node && (original != number_of(scene, entity) || node.as<Json::Deferred>())) {
    node = loaded_node(source, original);
  }
  const MeshId loaded_mesh = original != no_node ? source.node_meshes[original] : MeshId::None;
  if (mesh == loaded_mesh && assets.is_as_loaded(mesh)) {
    assets.dress(node, mesh, nullptr);
  } else {
    replace_mesh(node, assets.index_of(mesh));
  }
  return nullptr;
}

/// `source` is the file that the node came from.
void patch_values(Json& node, Draft& draft, const Source& source, const Scene& scene,
                  EntityId entity) {
  patch_name(node, scene.name(entity));
  patch_transform(node, scene.local(entity));
  // The extension stays when the node is shown again, since an animation may point at it.
  if (const bool invisible = scene.get<InvisibleComponent>(entity);
      invisible != is_invisible(node)) {
    use_extension(draft.used_extensions, node, visibility_extension)["visible"] = !invisible;
  }
  patch_mark(node, "piece", scene.get<PieceComponent>(entity) != nullptr);
  patch_mark(node, "helper", scene.get<HelperComponent>(entity) != nullptr);
  patch_components(node, source, scene.component_texts(entity));
}

}  // namespace

std::size_t original_of(const Source& source, const Scene& scene, EntityId entity) {
  std::size_t original = number_of(scene, entity);
  if (original >= source.parents.size()) {
    original = static_cast<std::size_t>(scene.copied_from(entity));
  }
  return original < source.parents.size() ? original : no_node;
}

void write_entities(Draft& draft, const Scene& scene, AssetWriter& assets) {
  for (std::size_t i = draft.source.parents.size(); i < scene.node_count(); ++i) {
    draft.json["nodes"].append(Json::Object());
  }
  const std::span<Json> nodes = draft.json.items("nodes");
  for (const EntityId entity : scene.entities()) {
    Json& node = nodes[number_of(scene, entity)];
    if (can_defer(draft.source, scene, entity, assets)) {
      node = Json::Deferred{number_of(scene, entity)};
      continue;
    }
    const Import* import = start_node(node, draft.source, scene, entity, assets);
    patch_values(node, draft, import ? *import->source : draft.source, scene, entity);
  }
}

Json deferred_node(Draft& draft, const Scene& scene, std::size_t number) {
  const EntityId entity = scene.find(static_cast<NodeNumber>(number));
  Json node = loaded_node(draft.source, original_of(draft.source, scene, entity));
  patch_values(node, draft, draft.source, scene, entity);
  return node;
}

Json kept_node(Draft& draft, const Scene& kept, EntityId entity, AssetWriter& assets) {
  Json node = loaded_node(draft.source, number_of(kept, entity));
  start_node(node, draft.source, kept, entity, assets);
  patch_values(node, draft, draft.source, kept, entity);
  return node;
}

void write_grid(Draft& draft, const SceneGridSettings& grid) {
  if (grid == draft.source.grid) return;
  const SceneGridSettings plain;
  Json json;
  if (grid.shown != plain.shown) json["shown"] = grid.shown;
  if (grid.origin != plain.origin) json["origin"] = from_vector(grid.origin);
  if (grid.rotation != plain.rotation) json["rotation"] = from_rotation(grid.rotation);
  if (grid.spacing != plain.spacing) json["spacing"] = grid.spacing;
  if (grid.major_every != plain.major_every) json["majorEvery"] = grid.major_every;
  if (grid.fade != plain.fade) json["fade"] = grid.fade;
  set_extra(draft.json, "grid", grid == plain ? std::nullopt : std::optional(json));
}

}  // namespace zui::gltf::detail
