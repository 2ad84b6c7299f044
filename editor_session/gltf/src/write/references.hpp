#pragma once

// Which values of a document name an item of one of its tables. A value that is no index is passed
// over, since a load checks only those that it follows.

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/json.hpp"

namespace zui::gltf::detail {

enum class Table : std::uint8_t {
  Nodes,
  Skins,
  Meshes,
  Cameras,
  Lights,
  Environments,
  Materials,
  Variants,
  Textures,
  Samplers,
  Images,
  Accessors,
  Views,
  Buffers,
  Packets,
  OldPackets,
};

constexpr auto all_tables = [] {
  std::array<Table, static_cast<std::size_t>(Table::OldPackets) + 1> tables{};
  for (std::size_t i = 0; i < tables.size(); ++i) tables[i] = static_cast<Table>(i);
  return tables;
}();

template <class T>
struct ByTable {
  T& operator[](Table table) { return values[static_cast<std::size_t>(table)]; }
  const T& operator[](Table table) const { return values[static_cast<std::size_t>(table)]; }

  std::array<T, all_tables.size()> values{};
};

/// A flag for each item of each table.
using Marks = ByTable<std::vector<bool>>;

/// The table's JSON pointer, such as "/meshes".
std::string pointer_to(Table table);
std::span<Json> items_of(Json& root, Table table);
/// With no items, the table goes, and so does an extension's object that held only that.
void set_items(Json& root, Table table, Json::Array items);

/// The value as an index, or no_node.
std::size_t index_in(const Json* value);
/// The accessor of its positions, or no_node.
std::size_t positions_of(const Json& primitive);

struct Reference {
  Table table;
  std::size_t index;
  Json* value;
  /// It is within an unknown extension, and only its key says what it names.
  bool guessed;
};
using VisitReference = FunctionRef<void(const Reference&)>;

/// Visits the references that one item of `table` makes.
void for_each_reference(Table table, Json& item, VisitReference visit);
/// Visits those of the scenes, and of the document as a whole.
void for_each_root_reference(Json& root, VisitReference visit);
/// Visits those that extensions make, at any depth of `json`.
void for_each_extension_reference(Json& json, VisitReference visit);
/// Visits each extension's object at any depth of `json`, extras aside.
void for_each_extension(const Json& json, FunctionRef<void(const JsonMember&)> visit);

/// What an animation channel moves, by its node or by a pointer.
struct ChannelTarget {
  Table table;
  std::size_t index;
  /// Such as "/weights". Empty for the translation, rotation or scale of a node that is named.
  std::string_view property;
};
std::optional<ChannelTarget> target_of(const Json& channel);
/// The items of `table` that the animations of `root` move.
std::set<std::size_t> animated_items(const Json& root, Table table);
/// For a channel that has a target_of().
void retarget(Json& channel, std::size_t index);

}  // namespace zui::gltf::detail
