#pragma once

#include <zui/editor_session/scene.hpp>

#include "draft.hpp"

namespace zui::gltf::detail {

class AssetWriter;

/// Patches each entity's values into "nodes", which is left with one item for each node number.
/// A plain node that none of the writers below will change is left Deferred.
void write_entities(Draft& draft, const Scene& scene, AssetWriter& assets);
/// The JSON of such a node.
Json deferred_node(Draft& draft, const Scene& scene, std::size_t number);

/// Gives duplicated and imported nodes their skins and animation channels.
void write_rigging(Draft& draft, const Scene& scene, AssetWriter& assets);

/// Gives the entities' nodes their lights and cameras.
void write_lights_and_cameras(Draft& draft, const Scene& scene);

/// Patches children, scenes and skins, and notes the nodes that are gone for collect().
void write_structure(Draft& draft, const Scene& scene);

void write_grid(Draft& draft, const SceneGridSettings& grid);

inline std::size_t number_of(const Scene& scene, EntityId entity) {
  return static_cast<std::size_t>(scene.node(entity));
}

}  // namespace zui::gltf::detail
