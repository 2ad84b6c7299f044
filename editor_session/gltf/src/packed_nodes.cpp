#include "packed_nodes.hpp"

#include <limits>
#include <utility>

namespace zui::gltf::detail {

void pack_nodes(Source& source) {
  // Below this, the memory matters less than the time that packing takes.
  constexpr std::size_t least_packed = 200'000;
  if (source.json.items("nodes").size() < least_packed) return;
  Json tables;
  for (const char* key : {"nodes", "scenes"}) {
    if (Json* table = source.json.find(key)) tables[key] = std::exchange(*table, Json());
  }
  source.packed_nodes = std::make_shared<const std::string>(write_json(tables, {.indent = ""}));
  tables = Json();
  release_free_memory();
}

Source with_nodes(const Source& packed) {
  Source whole = packed;
  whole.packed_nodes.reset();
  // The load has already held this text to its limits.
  constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
  Json tables =
      parse_json(*packed.packed_nodes, {unlimited, unlimited}, [](std::size_t) {}).value();
  for (JsonMember& table : tables.members()) *whole.json.find(table.key) = std::move(table.value);
  return whole;
}

// Writers read the originals of duplicates, and compare the targets of animations.
Json take_json(Source& unpacked, const Scene& scene) {
  if (!unpacked.json.items("animations").empty()) return unpacked.json;
  Json nodes = std::exchange(*unpacked.json.find("nodes"), Json());
  Json json = unpacked.json;
  unpacked.json.erase("scenes");
  Json::Array kept(nodes.items().size());
  for (const EntityId entity : scene.entities()) {
    const auto original = static_cast<std::size_t>(scene.copied_from(entity));
    if (original < kept.size()) kept[original] = nodes.items()[original];
  }
  *unpacked.json.find("nodes") = std::move(kept);
  *json.find("nodes") = std::move(nodes);
  return json;
}

}  // namespace zui::gltf::detail
