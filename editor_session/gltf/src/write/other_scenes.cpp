#include <unordered_map>

#include <zui/editor_session/shared_nodes.hpp>

#include "assets.hpp"
#include "entities.hpp"
#include "format/fields.hpp"
#include "packed_nodes.hpp"
#include "rigging.hpp"

namespace zui::gltf::detail {
namespace {

/// A deleted node stays at its index, and one that the shown scene still has is copied.
void keep_tree(Draft& draft, const Scene& scene, std::size_t root, AssetWriter& assets,
               ExtraNodes& extra) {
  const Scene* kept = zui::detail::kept_for_others(scene, static_cast<NodeNumber>(root));
  const auto place_for = [&](std::size_t node) {
    const bool taken = bool{scene.find(static_cast<NodeNumber>(node))};
    return extra.originals[node] = taken ? draft.json["nodes"].append(Json()) : node;
  };
  place_for(root);
  for (std::vector<std::size_t> pending{root}; !pending.empty();) {
    const std::size_t node = pending.back();
    pending.pop_back();
    Json json = kept ? kept_node(draft, *kept, kept->find(static_cast<NodeNumber>(node)), assets)
                     : loaded_node(draft.source, node);
    if (kept) extra.kept[node] = kept;
    for (Json& child : json.items("children")) {
      child = place_for(pending.emplace_back(to_size(child)));
    }
    draft.json.items("nodes")[extra.originals[node]] = std::move(json);
  }
}

void follow_originals(Draft& draft, AssetWriter& assets, std::size_t node,
                      const ExtraNodes& extra) {
  const std::size_t index = size_at(draft.json.items("nodes")[node], "skin", no_node);
  if (index == no_node) return;
  const Json& loaded = draft.source.json.items("skins")[index];
  Json skin = loaded;
  const auto follow = [&](Json& reference) {
    const auto original = extra.originals.find(to_size(reference));
    if (original != extra.originals.end()) reference = original->second;
  };
  for (Json& joint : skin.items("joints")) follow(joint);
  if (optional_member(skin, "skeleton")) follow(skin["skeleton"]);
  if (skin == loaded) return;
  const std::size_t copy = assets.deduplicator().add("skins", std::move(skin));
  draft.json.items("nodes")[node]["skin"] = copy;
}

}  // namespace

void keep_other_scenes(Draft& draft, const Scene& scene, AssetWriter& assets, ExtraNodes& extra) {
  const Source& source = draft.source;
  std::unordered_map<const SharedTrees*, bool> unchanged;
  for (const auto& [root, sharers] : source.shared_roots) {
    const auto number = static_cast<NodeNumber>(root);
    const auto* shared = scene.get<SharedComponent>(scene.find(number));
    if (shared && !zui::detail::kept_for_others(scene, number)) {
      const auto [verdict, is_new] = unchanged.try_emplace(shared->trees.get());
      if (is_new) verdict->second = zui::detail::has_same_shape(scene, *shared->trees);
      if (verdict->second) continue;
    }
    keep_tree(draft, scene, root, assets, extra);
  }
  for (std::size_t node = 0; node < source.parents.size() && !extra.originals.empty(); ++node) {
    if (const auto original = extra.originals.find(node); original != extra.originals.end()) {
      follow_originals(draft, assets, original->second, extra);
    } else if (!source.shown[node]) {
      follow_originals(draft, assets, node, extra);
    }
  }
}

}  // namespace zui::gltf::detail
