#include <algorithm>

#include <fmt/core.h>

#include "collect.hpp"
#include "format/extensions.hpp"
#include "format/image_codecs.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

Json parsed(std::string_view text) {
  return parse_json(text, {.depth = 8}, [](std::size_t) {}).value();
}

Resource placeholder_bytes(Resource::Origin origin, std::string bytes) {
  Resource resource{.origin = origin};
  resource.replace_bytes(std::move(bytes));
  return resource;
}

class Placeholders {
 public:
  Placeholders(Draft& draft, const ByTable<std::vector<std::size_t>>& items)
      : draft_(draft), items_(items) {}

  void write(std::span<const std::size_t> animations) {
    for (const Table table : {Table::Nodes, Table::Materials, Table::Textures, Table::Samplers,
                              Table::Packets, Table::OldPackets}) {
      fill(table, "{}");
    }
    fill(Table::Cameras, R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    fill(Table::Lights, R"({"type": "point", "intensity": 0})");
    fill(Table::Environments, "{}");
    fill(Table::Variants, R"({"name": ""})");
    fill(Table::Accessors, point);
    write_data();
    // The rest must each refer to something.
    if (!items_[Table::Skins].empty()) {
      const std::vector<std::size_t>& nodes = items_[Table::Nodes];
      fill(Table::Skins, fmt::format(R"({{"joints": [{}]}})", nodes.empty() ? 0 : nodes[0]));
    }
    if (items_[Table::Meshes].empty() && animations.empty()) return;
    const std::size_t origin = accessor(0, point);
    fill(Table::Meshes,
         fmt::format(R"({{"primitives": [{{"attributes": {{"POSITION": {}}}, "mode": 0}}]}})",
                     origin));
    if (!animations.empty()) write_animations(animations);
  }

 private:
  // An accessor with no buffer view holds zeros.
  static constexpr std::string_view point =
      R"({"componentType": 5126, "count": 1, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]})";
  static constexpr std::string_view instant =
      R"({"componentType": 5126, "count": 1, "type": "SCALAR", "min": [0], "max": [0]})";

  void fill(Table table, std::string_view text) {
    if (items_[table].empty()) return;
    const Json json = parsed(text);
    const std::span<Json> items = items_of(draft_.json, table);
    for (const std::size_t index : items_[table]) items[index] = json;
  }

  /// The `nth` accessor that is a placeholder itself, or else a new one.
  std::size_t accessor(std::size_t nth, std::string_view text) {
    const std::vector<std::size_t>& free = items_[Table::Accessors];
    if (nth >= free.size()) return draft_.json["accessors"].append(parsed(text));
    draft_.json.items("accessors")[free[nth]] = parsed(text);
    return free[nth];
  }

  void write_animations(std::span<const std::size_t> animations) {
    // An accessor may not serve both a mesh and an animation.
    const std::size_t input = accessor(1, instant);
    const std::size_t output = accessor(2, point);
    const Json json = parsed(fmt::format(
        R"({{"channels": [{{"sampler": 0, "target": {{"path": "translation"}}}}],
             "samplers": [{{"input": {}, "output": {}}}]}})",
        input, output));
    for (const std::size_t index : animations) draft_.json.items("animations")[index] = json;
  }

  void write_data() {
    using Origin = Resource::Origin;
    fill(Table::Buffers, R"({"byteLength": 4})");
    for (const std::size_t index : items_[Table::Buffers]) {
      Resource& buffer = draft_.buffers[index];
      buffer = placeholder_bytes(buffer.origin == Origin::Chunk ? Origin::Chunk : Origin::DataUri,
                                 std::string(4, '\0'));
    }
    const std::span<const Json> buffers = draft_.json.items("buffers");
    std::size_t holder = 0;
    while (holder + 1 < buffers.size() &&
           (draft_.buffers[holder].origin == Origin::None || meshopt_of(buffers[holder]))) {
      ++holder;
    }
    fill(Table::Views, fmt::format(R"({{"buffer": {}, "byteLength": 1}})", holder));

    if (items_[Table::Images].empty()) return;
    const std::string png = encode_png({.size = {1, 1}, .pixels = {0, 0, 0, 0}}).value();
    fill(Table::Images, fmt::format(R"({{"uri": "{}"}})", make_data_uri("image/png", png)));
    for (const std::size_t index : items_[Table::Images]) {
      draft_.images[index] = placeholder_bytes(Origin::DataUri, png);
    }
  }

  Draft& draft_;
  const ByTable<std::vector<std::size_t>>& items_;
};

}  // namespace

void write_placeholders(Draft& draft, const ByTable<std::vector<std::size_t>>& items,
                        std::span<const std::size_t> animations) {
  Placeholders(draft, items).write(animations);
}

}  // namespace zui::gltf::detail
