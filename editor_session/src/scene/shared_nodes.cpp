#include <zui/editor_session/shared_nodes.hpp>

#include "scene/scene_data.hpp"

namespace zui {

bool detail::has_same_shape(const Scene& scene, const SharedTrees& trees) {
  // Each member is a root or a member's child, so any more than these are new.
  std::size_t found = 0;
  for (const auto& [node, parent] : trees.members) {
    const EntityId entity = scene.find(node);
    if (!entity || scene.node(scene.parent(entity)) != parent) return false;
    if (parent == NodeNumber::None) ++found;
    for (EntityId child = scene.first_child(entity); child; child = scene.next_sibling(child)) {
      ++found;
    }
  }
  return found == trees.members.size();
}

const Scene* detail::kept_for_others(const Scene& scene, NodeNumber root) {
  const detail::KeptTrees* kept = detail::SceneData::of(scene).kept_trees.get();
  return kept && kept->contains(root) ? kept->at(root).get() : nullptr;
}

std::span<const std::string> scenes_sharing(const Scene& scene, EntityId entity) {
  while (scene.parent(entity)) entity = scene.parent(entity);
  const auto* shared = scene.get<SharedComponent>(entity);
  // A duplicate has its original's component.
  if (!shared || shared->root != scene.node(entity)) return {};
  if (detail::kept_for_others(scene, shared->root)) return {};
  if (!detail::has_same_shape(scene, *shared->trees)) return {};
  return shared->scenes;
}

}  // namespace zui
