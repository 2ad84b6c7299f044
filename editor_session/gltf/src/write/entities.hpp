#pragma once

#include <zui/editor_session/scene.hpp>

#include "draft.hpp"

namespace zui::gltf::detail {

class AssetWriter;
struct ExtraNodes;

/// Patches each entity's values into "nodes", which is left with one item for each node number.
/// A plain node that none of the writers below will change is left Deferred.
void write_entities(Draft& draft, const Scene& scene, AssetWriter& assets);
/// The JSON of such a node.
Json deferred_node(Draft& draft, const Scene& scene, std::size_t number);

/// The JSON of an entity of what kept_for_others() gives.
Json kept_node(Draft& draft, const Scene& kept, EntityId entity, AssetWriter& assets);

/// The loaded node that an entity is, or is a duplicate of; else no_node.
std::size_t original_of(const Source& source, const Scene& scene, EntityId entity);

/// Gives the entities' nodes their lights and cameras.
void write_lights_and_cameras(Draft& draft, const Scene& scene, const ExtraNodes& extra);

/// Patches children, scenes and skins, and notes the nodes that are gone for collect().
void write_structure(Draft& draft, const Scene& scene, const ExtraNodes& extra);

void write_grid(Draft& draft, const SceneGridSettings& grid);

inline std::size_t number_of(const Scene& scene, EntityId entity) {
  return static_cast<std::size_t>(scene.node(entity));
}

}  // namespace zui::gltf::detail
