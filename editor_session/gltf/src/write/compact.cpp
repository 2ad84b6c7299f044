#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/core.h>

#include "entities.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "packed_nodes.hpp"

namespace zui::gltf::detail {
namespace {

/// Where each item of a table goes once some are removed.
class Renumbering {
 public:
  explicit Renumbering(const std::vector<bool>& kept) {
    std::size_t next = 0;
    places_.reserve(kept.size());
    for (const bool keep : kept) places_.push_back(keep ? next++ : no_node);
  }

  /// no_node for an item that is removed.
  std::size_t operator[](std::size_t index) const { return places_[index]; }

  /// Mends a reference. False if its item is removed.
  bool apply(Json& reference) const {
    const std::size_t index = to_size(reference);
    if (places_[index] == no_node) return false;
    if (places_[index] != index) reference = places_[index];
    return true;
  }
  void apply(Json& holder, std::string_view key) const {
    if (optional_member(holder, key) && !apply(holder[key])) holder.erase(key);
  }
  void apply_to_list(Json& holder, std::string_view key) const {
    for (Json& reference : holder.items(key)) apply(reference);
  }

 private:
  std::vector<std::size_t> places_;
};

void keep_items(Json& holder, std::string_view key, const std::vector<bool>& kept) {
  if (std::find(kept.begin(), kept.end(), false) == kept.end()) return;
  const std::span<Json> items = holder.items(key);
  Json::Array rest;
  rest.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (kept[i]) rest.push_back(std::move(items[i]));
  }
  set_list(holder, key, std::move(rest));
}

class ChannelMender {
 public:
  ChannelMender(const Draft& draft, const Renumbering& places)
      : source_(draft.source), nodes_(draft.json.items("nodes")), places_(places) {}

  /// False if the channel has lost its target.
  bool mend(Json& channel) {
    Json* target = channel.find("target");
    if (!target) return true;
    if (optional_member(*target, "node")) {
      Json& node = (*target)["node"];
      const bool weights = text_at(*target, "path") == "weights";
      return !(weights && lost_mesh(to_size(node))) && places_.apply(node);
    }
    Json* extensions = target->find("extensions");
    Json* extension = extensions ? extensions->find(pointer_extension) : nullptr;
    Json* pointer = extension ? extension->find("pointer") : nullptr;
    return !pointer || !pointer->as<std::string>() || mend_pointer(*pointer);
  }

 private:
  bool mend_pointer(Json& pointer) {
    constexpr std::string_view prefix = "/nodes/";
    const std::string& text = *pointer.as<std::string>();
    if (!text.starts_with(prefix)) return true;
    std::size_t node = no_node;
    const char* end = text.data() + text.size();
    const std::string_view rest(std::from_chars(text.data() + prefix.size(), end, node).ptr, end);
    if (node >= source_.parents.size()) return true;
    if (places_[node] == no_node || (rest.starts_with("/weights") && lost_mesh(node))) return false;
    if (places_[node] != node) pointer = fmt::format("{}{}{}", prefix, places_[node], rest);
    return true;
  }

  bool lost_mesh(std::size_t node) {
    if (node >= source_.parents.size() || nodes_[node].as<Json::Deferred>()) return false;
    const auto [loaded, is_new] = loaded_meshes_.try_emplace(node);
    if (is_new) loaded->second = size_at(loaded_node(source_, node), "mesh", no_node);
    return size_at(nodes_[node], "mesh", no_node) != loaded->second;
  }

  const Source& source_;
  std::map<std::size_t, std::size_t> loaded_meshes_;
  std::span<const Json> nodes_;
  const Renumbering& places_;
};

void mend_animations(Draft& draft, const Renumbering& places) {
  ChannelMender mender(draft, places);
  std::vector<bool> kept_animations;
  for (Json& animation : draft.json.items("animations")) {
    std::vector<bool> kept;
    for (Json& channel : animation.items("channels")) kept.push_back(mender.mend(channel));
    keep_items(animation, "channels", kept);
    kept_animations.push_back(kept.empty() || animation.find("channels"));
  }
  keep_items(draft.json, "animations", kept_animations);
}

/// A skin that lost a joint is one that no node uses any longer.
void mend_skins(Json& root, const Renumbering& places) {
  std::vector<bool> kept;
  for (Json& skin : root.items("skins")) {
    kept.push_back(std::ranges::all_of(skin.items("joints"),
                                       [&](Json& joint) { return places.apply(joint); }));
    places.apply(skin, "skeleton");
  }
  const Renumbering skin_places(kept);
  for (Json& node : root.items("nodes")) skin_places.apply(node, "skin");
  keep_items(root, "skins", kept);
}

}  // namespace

void compact_nodes(Draft& draft, const std::vector<bool>& kept) {
  const Renumbering places(kept);
  mend_animations(draft, places);
  mend_skins(draft.json, places);
  for (Json& scene : draft.json.items("scenes")) places.apply_to_list(scene, "nodes");
  for (Json& node : draft.json.items("nodes")) places.apply_to_list(node, "children");
  keep_items(draft.json, "nodes", kept);
}

}  // namespace zui::gltf::detail
