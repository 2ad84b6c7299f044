#include <algorithm>
#include <map>
#include <unordered_map>

#include <zui/editor_session/shared_nodes.hpp>

#include "format/fields.hpp"
#include "nodes.hpp"

namespace zui::gltf::detail {
namespace {

/// Sets of roots, which only ever merge.
class RootGroups {
 public:
  std::size_t group_of(std::size_t root) {
    for (auto up = merged_.find(root); up != merged_.end(); up = merged_.find(root)) {
      if (const auto above = merged_.find(up->second); above != merged_.end()) {
        up->second = above->second;
      }
      root = up->second;
    }
    return root;
  }
  void merge(std::size_t a, std::size_t b) {
    a = group_of(a);
    b = group_of(b);
    if (a != b) merged_[a] = b;
  }

 private:
  std::unordered_map<std::size_t, std::size_t> merged_;
};

/// A skinned mesh and its joints must be in the same scenes.
RootGroups group_by_skins(const Source& source, const std::vector<std::size_t>& shared_root_of) {
  RootGroups groups;
  const std::span<const Json> skins = source.json.items("skins");
  std::vector<std::size_t> root_of_skin(skins.size(), no_node);
  const auto join = [&](std::size_t skin, std::size_t node) {
    if (shared_root_of[node] == no_node) return;
    if (root_of_skin[skin] == no_node) root_of_skin[skin] = shared_root_of[node];
    groups.merge(shared_root_of[node], root_of_skin[skin]);
  };
  for (std::size_t skin = 0; skin < skins.size(); ++skin) {
    for (const Json& joint : skins[skin].items("joints")) join(skin, to_size(joint));
  }
  const std::span<const Json> nodes = source.json.items("nodes");
  for (std::size_t node = 0; node < nodes.size() && !skins.empty(); ++node) {
    if (const Json* skin = optional_member(nodes[node], "skin")) join(to_size(*skin), node);
  }
  return groups;
}

}  // namespace

void mark_shared_roots(Source& source, const std::vector<std::size_t>& tops) {
  const std::span<const Json> scenes = source.json.items("scenes");
  for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
    if (scene == source.shown_scene) continue;
    for (const Json& item : scenes[scene].items("nodes")) {
      if (!source.shown[to_size(item)]) continue;
      std::vector<std::size_t>& sharers = source.shared_roots[tops[to_size(item)]];
      if (sharers.empty() || sharers.back() != scene) sharers.push_back(scene);
    }
  }
}

void read_sharing(const Source& source, Scene& scene) {
  if (source.shared_roots.empty()) return;
  const auto entity_of = [&](std::size_t node) {
    return scene.find(static_cast<NodeNumber>(node));
  };
  std::vector<std::size_t> shared_root_of(source.parents.size(), no_node);
  for (const auto& [root, sharers] : source.shared_roots) {
    for (const EntityId entity : scene.subtree(entity_of(root))) {
      shared_root_of[static_cast<std::size_t>(scene.node(entity))] = root;
    }
  }
  RootGroups groups = group_by_skins(source, shared_root_of);
  std::unordered_map<std::size_t, std::shared_ptr<SharedTrees>> trees_of;
  for (const auto& [root, sharers] : source.shared_roots) {
    std::shared_ptr<SharedTrees>& trees = trees_of[groups.group_of(root)];
    if (!trees) trees = std::make_shared<SharedTrees>();
    for (const EntityId entity : scene.subtree(entity_of(root))) {
      trees->members.push_back({scene.node(entity), scene.node(scene.parent(entity))});
    }
    SharedComponent shared{.root = static_cast<NodeNumber>(root), .trees = trees};
    for (const std::size_t sharer : sharers) shared.scenes.push_back(source.scene_names[sharer]);
    scene.set(entity_of(root), std::move(shared));
  }
}

}  // namespace zui::gltf::detail
