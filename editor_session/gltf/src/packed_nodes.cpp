#include "packed_nodes.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "format/fields.hpp"

namespace zui::gltf::detail {

struct PackedNodes {
  std::string text;
  /// Where each node starts in `text`, and where the last one ends.
  std::vector<std::size_t> starts{0};
  std::vector<bool> plain;
  /// Empty if the file has no such key.
  std::string scenes;
};

namespace {

Json unpack(std::string_view text) {
  // The load has already held this text to its limits.
  constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
  return parse_json(text, {unlimited, unlimited}, [](std::size_t) {}).value();
}

bool is_plain_member(const JsonMember& member) {
  constexpr std::array<std::string_view, 7> keys{"name",  "mesh",   "translation", "rotation",
                                                 "scale", "matrix", "extras"};
  return std::ranges::find(keys, member.key) != keys.end();
}

Json whole_json(const Source& packed, bool defer_plain) {
  Json json = packed.json;
  if (Json* scenes = json.find("scenes")) *scenes = unpack(packed.packed_nodes->scenes);
  Json::Array nodes;
  nodes.reserve(packed.parents.size());
  for (std::size_t node = 0; node < packed.parents.size(); ++node) {
    nodes.push_back(defer_plain && is_plain(packed, node) ? Json::Deferred{node}
                                                          : loaded_node(packed, node));
  }
  json["nodes"] = std::move(nodes);
  return json;
}

}  // namespace

void pack_nodes(Source& source) {
  // Below this, the memory matters less than the time that packing takes.
  constexpr std::size_t least_packed = 200'000;
  const std::span<const Json> nodes = source.json.items("nodes");
  if (nodes.size() < least_packed) return;
  const JsonStyle one_line{.indent = ""};
  PackedNodes packed;
  packed.starts.reserve(nodes.size() + 1);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    packed.text += write_json(nodes[node], one_line);
    packed.starts.push_back(packed.text.size());
    packed.plain.push_back(source.shown[node] &&
                           std::ranges::all_of(nodes[node].members(), is_plain_member));
  }
  for (const Json& skin : source.json.items("skins")) {
    for (const Json& joint : skin.items("joints")) packed.plain[to_size(joint)] = false;
  }
  for (const std::size_t node : source.credited) packed.plain[node] = false;
  source.json["nodes"] = Json();
  if (Json* scenes = source.json.find("scenes")) {
    packed.scenes = write_json(std::exchange(*scenes, Json()), one_line);
  }
  packed.text.shrink_to_fit();
  source.packed_nodes = std::make_shared<const PackedNodes>(std::move(packed));
  os::release_free_memory();
}

Source with_nodes(const Source& packed) {
  Source whole = packed;
  whole.json = whole_json(packed, false);
  whole.packed_nodes.reset();
  return whole;
}

Json loaded_node(const Source& source, std::size_t node) {
  if (!source.packed_nodes) return source.json.items("nodes")[node];
  const PackedNodes& packed = *source.packed_nodes;
  const std::size_t start = packed.starts[node];
  return unpack(std::string_view(packed.text).substr(start, packed.starts[node + 1] - start));
}

bool is_plain(const Source& source, std::size_t node) {
  return source.packed_nodes && node < source.parents.size() && source.packed_nodes->plain[node];
}

Json json_to_patch(const Source& source) {
  return source.packed_nodes ? whole_json(source, true) : source.json;
}

}  // namespace zui::gltf::detail
