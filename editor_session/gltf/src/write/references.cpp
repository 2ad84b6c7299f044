#include "references.hpp"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "source.hpp"

// Every recursion here is bounded by the limit on JSON depth.

namespace zui::gltf::detail {
namespace {

constexpr std::string_view environment_extension = "EXT_lights_image_based";
constexpr std::string_view old_packet_extension = "KHR_xmp";

struct TableName {
  std::string_view key;
  /// The key of a reference to one item.
  std::string_view one;
  /// The extension of the document that holds it, if any.
  std::string_view extension{};
};

constexpr ByTable<TableName> table_names{{{{"nodes", "node"},
                                           {"skins", "skin"},
                                           {"meshes", "mesh"},
                                           {"cameras", "camera"},
                                           {"lights", "light", lights_extension},
                                           {"lights", "light", environment_extension},
                                           {"materials", "material"},
                                           {"variants", "variants", variants_extension},
                                           {"textures", "texture"},
                                           {"samplers", "sampler"},
                                           {"images", "image"},
                                           {"accessors", "accessor"},
                                           {"bufferViews", "bufferView"},
                                           {"buffers", "buffer"},
                                           {"packets", "packet", packet_extension},
                                           {"packets", "packet", old_packet_extension}}}};

template <class AnyJson>
AnyJson* find_within(AnyJson* holder, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) holder = holder ? holder->find(key) : nullptr;
  return holder;
}

class ReferenceWalk {
 public:
  explicit ReferenceWalk(VisitReference visit, std::optional<Table> owner = std::nullopt)
      : visit_(visit), owner_(owner) {}

  /// One index, or arrays of them.
  void indices(Json* value, Table table, bool guessed = false) const {
    if (!value) return;
    if (const std::size_t index = index_in(value); index != no_node) {
      visit_({table, index, value, guessed});
    }
    for (Json& item : value->items()) indices(&item, table, guessed);
  }

  void by_key(Json& holder, std::initializer_list<Table> tables) const {
    for (const Table table : tables) indices(holder.find(table_names[table].one), table);
  }

  void attributes(Json* holder) const {
    if (!holder) return;
    for (JsonMember& member : holder->members()) indices(&member.value, Table::Accessors);
  }

  void primitive(Json& json) const {
    attributes(json.find("attributes"));
    indices(json.find("indices"), Table::Accessors);
    by_key(json, {Table::Materials});
    for (Json& target : json.items("targets")) attributes(&target);
  }

  /// Materials and their extensions all name a texture as "somethingTexture": {"index": N}.
  void textures(Json& holder) const {
    for (auto& [key, value] : holder.members()) {
      if (key.ends_with("Texture")) {
        indices(value.find("index"), Table::Textures);
      } else if (key != "extras" && key != "extensions") {
        textures(value);
      }
    }
  }

  void extensions_within(Json& json) const {
    for (Json& item : json.items()) extensions_within(item);
    for (auto& [key, value] : json.members()) {
      if (key == "extensions") {
        for (JsonMember& member : value.members()) extension(member.key, member.value);
      } else if (key != "extras") {
        extensions_within(value);
      }
    }
  }

  /// Extensions mostly borrow glTF's own keys, so what an unknown one names by them is in use.
  void guess(Json& json) const {
    for (Json& item : json.items()) guess(item);
    for (auto& [key, value] : json.members()) {
      if (key == "extras") continue;
      for (const Table table : all_tables) {
        const TableName& name = table_names[table];
        if (name.extension.empty() && (key == name.one || key == name.key)) {
          indices(&value, table, true);
        }
      }
      if (key.ends_with("Texture") || key == "texture") {
        indices(value.find("index"), Table::Textures, true);
      }
      if (key == "source" && owner_ == Table::Textures) indices(&value, Table::Images, true);
      guess(value);
    }
  }

 private:
  void extension(std::string_view name, Json& json) const {
    if (name == "MSFT_lod" && owner_) indices(json.find("ids"), *owner_, true);
    if (support_for(name) == Support::Unknown) return guess(json);
    for (const Table table : all_tables) {
      if (name == table_names[table].extension) by_key(json, {table});
    }
    if (name == instancing_extension) attributes(json.find("attributes"));
    if (name == draco_extension) by_key(json, {Table::Views});
    if (is_meshopt(name)) by_key(json, {Table::Buffers});
    if (name == variants_extension) {
      for (Json& mapping : json.items("mappings")) {
        by_key(mapping, {Table::Materials, Table::Variants});
      }
    }
    if (owner_ == Table::Materials) textures(json);
    if (owner_ == Table::Textures) indices(json.find("source"), Table::Images);
    extensions_within(json);
  }

  VisitReference visit_;
  std::optional<Table> owner_;
};

struct ItemPointer {
  Table table;
  std::size_t index;
  std::string_view rest;
};

std::optional<ItemPointer> item_pointer(const Json& channel) {
  const Json* json = find_within(&channel, {"target", "extensions", pointer_extension, "pointer"});
  const auto* text = json ? json->as<std::string>() : nullptr;
  if (!text) return std::nullopt;
  for (const Table table : all_tables) {
    const std::string prefix = pointer_to(table) + '/';
    if (!text->starts_with(prefix)) continue;
    std::size_t index = no_node;
    const char* end = text->data() + text->size();
    const char* rest = std::from_chars(text->data() + prefix.size(), end, index).ptr;
    return ItemPointer{table, index, {rest, end}};
  }
  return std::nullopt;
}

}  // namespace

std::string pointer_to(Table table) {
  const TableName& name = table_names[table];
  return name.extension.empty() ? fmt::format("/{}", name.key)
                                : fmt::format("/extensions/{}/{}", name.extension, name.key);
}

std::span<Json> items_of(Json& root, Table table) {
  const TableName& name = table_names[table];
  Json* holder =
      name.extension.empty() ? &root : find_within(&root, {"extensions", name.extension});
  return holder ? holder->items(name.key) : std::span<Json>();
}

void set_items(Json& root, Table table, Json::Array items) {
  const TableName& name = table_names[table];
  if (name.extension.empty()) return set_list(root, name.key, std::move(items));
  // Each of these extensions must have its table.
  if (items.empty()) return erase_within(root, "extensions", name.extension);
  root["extensions"][name.extension][name.key] = std::move(items);
}

std::size_t index_in(const Json* value) {
  const double number = value ? value->number().value_or(-1) : -1;
  const bool is_index = number >= 0 && number <= 0x1p53 && number == std::floor(number);
  return is_index ? static_cast<std::size_t>(number) : no_node;
}

std::size_t positions_of(const Json& primitive) {
  const Json* attributes = primitive.find("attributes");
  return attributes ? index_in(attributes->find("POSITION")) : no_node;
}

void for_each_reference(Table table, Json& item, VisitReference visit) {
  const ReferenceWalk walk(visit, table);
  switch (table) {
    case Table::Nodes:
      walk.indices(item.find("children"), Table::Nodes);
      walk.by_key(item, {Table::Meshes, Table::Skins, Table::Cameras});
      break;
    case Table::Skins:
      walk.indices(item.find("joints"), Table::Nodes);
      walk.indices(item.find("skeleton"), Table::Nodes);
      walk.indices(item.find("inverseBindMatrices"), Table::Accessors);
      break;
    case Table::Meshes:
      for (Json& primitive : item.items("primitives")) walk.primitive(primitive);
      break;
    case Table::Environments: walk.indices(item.find("specularImages"), Table::Images); break;
    case Table::Materials: walk.textures(item); break;
    case Table::Textures:
      walk.indices(item.find("source"), Table::Images);
      walk.by_key(item, {Table::Samplers});
      break;
    case Table::Accessors:
      for (const char* part : {"indices", "values"}) {
        walk.indices(find_within(&item, {"sparse", part, "bufferView"}), Table::Views);
      }
      [[fallthrough]];
    case Table::Images: walk.by_key(item, {Table::Views}); break;
    case Table::Views: walk.by_key(item, {Table::Buffers}); break;
    default: break;
  }
  walk.extensions_within(item);
}

void for_each_root_reference(Json& root, VisitReference visit) {
  const ReferenceWalk walk(visit);
  for (Json& scene : root.items("scenes")) {
    walk.indices(scene.find("nodes"), Table::Nodes);
    walk.extensions_within(scene);
  }
  if (Json* asset = root.find("asset")) walk.extensions_within(*asset);
  Json* extensions = root.find("extensions");
  for (auto& [name, json] : extensions ? extensions->members() : std::span<JsonMember>()) {
    if (support_for(name) == Support::Unknown) walk.guess(json);
  }
}

void for_each_extension_reference(Json& json, VisitReference visit) {
  ReferenceWalk(visit).extensions_within(json);
}

void for_each_extension(const Json& json, FunctionRef<void(const JsonMember&)> visit) {
  for (const Json& item : json.items()) for_each_extension(item, visit);
  for (const auto& [key, value] : json.members()) {
    if (key != "extras") for_each_extension(value, visit);
    if (key != "extensions") continue;
    for (const JsonMember& extension : value.members()) visit(extension);
  }
}

std::optional<ChannelTarget> target_of(const Json& channel) {
  if (const std::size_t node = index_in(find_within(&channel, {"target", "node"}));
      node != no_node) {
    const Json* path = find_within(&channel, {"target", "path"});
    return ChannelTarget{Table::Nodes, node, path && *path == Json("weights") ? "/weights" : ""};
  }
  const std::optional<ItemPointer> pointer = item_pointer(channel);
  if (!pointer) return std::nullopt;
  return ChannelTarget{pointer->table, pointer->index, pointer->rest};
}

std::set<std::size_t> animated_items(const Json& root, Table table) {
  std::set<std::size_t> items;
  for (const Json& animation : root.items("animations")) {
    for (const Json& channel : animation.items("channels")) {
      const std::optional<ChannelTarget> target = target_of(channel);
      if (target && target->table == table) items.insert(target->index);
    }
  }
  return items;
}

void retarget(Json& channel, std::size_t index) {
  Json& target = channel["target"];
  if (index_in(target.find("node")) != no_node) {
    target["node"] = index;
  } else if (const std::optional<ItemPointer> pointer = item_pointer(channel)) {
    target["extensions"][pointer_extension]["pointer"] =
        fmt::format("{}/{}{}", pointer_to(pointer->table), index, pointer->rest);
  }
}

}  // namespace zui::gltf::detail
