// What a client reads of a node beyond its role, name and states.

#include <algorithm>
#include <array>
#include <span>

#include "platform/linux/atk_peer.hpp"

namespace zui::detail {
namespace {

/// Orca follows a row's ancestors no further.
constexpr int deepest_level = 100;
/// A relation lists no more rows. One with more siblings has its place in its description.
constexpr std::int64_t most_counted = 1000;

bool is_row(Role role) {
  return role == Role::Row || role == Role::ListItem || role == Role::TreeItem;
}

std::string cells_of(const SemanticNode& row) {
  std::string text;
  for (const SemanticNode& cell : row.children) {
    const std::string& value =
        cell.value.empty() && cell.children.size() == 1 ? cell.children.front().value : cell.value;
    if (cell.role != Role::Cell || value.empty() || value == row.name) continue;
    text.append(text.empty() ? "" : ", ").append(cell.name).append(" ").append(value);
  }
  return text;
}

std::int64_t row_count(const SemanticNode& list) {
  std::int64_t all = 0;
  for (const SemanticNode& row : list.children) all = std::max(all, row.details.siblings);
  return all;
}

/// Empty for a list whose rows are all published, since a client then counts them itself.
std::string size_of(const SemanticNode& list) {
  const std::int64_t all = row_count(list);
  const std::string count = std::to_string(all);
  if (list.role == Role::Table) return "Table of " + count + (all == 1 ? " row" : " rows");
  return is_partial(list) ? count + (all == 1 ? " item" : " items") : "";
}

/// In the notation of gtk_accelerator_parse().
std::string accelerator_of(Chord chord) {
  using Named = std::pair<Key, const char*>;
  // clang-format off
  constexpr auto keysyms = std::to_array<Named>({
    {Key::Enter, "Return"}, {Key::Space, "space"}, {Key::Backspace, "BackSpace"},
    {Key::PageUp, "Page_Up"}, {Key::PageDown, "Page_Down"}, {Key::Minus, "minus"},
    {Key::Equals, "equal"}, {Key::Plus, "plus"}, {Key::Comma, "comma"}, {Key::Period, "period"},
    {Key::Slash, "slash"}, {Key::Backslash, "backslash"}, {Key::Semicolon, "semicolon"},
    {Key::Apostrophe, "apostrophe"}, {Key::Grave, "grave"}, {Key::LeftBracket, "bracketleft"},
    {Key::RightBracket, "bracketright"},
  });
  // clang-format on
  std::string text;
  if (chord.key == Key::None) return text;
  if (chord.modifiers.ctrl) text += "<Control>";
  if (chord.modifiers.shift) text += "<Shift>";
  if (chord.modifiers.alt) text += "<Alt>";
  if (chord.modifiers.super) text += "<Super>";
  const auto named = std::ranges::find(keysyms, chord.key, &Named::first);
  return text += named != keysyms.end() ? named->second : to_string(Chord(chord.key));
}

/// An object with no node, for an ancestor at `level` that is out of view. The tree keeps it.
AtkObject* stand_in(AtkObject* tree, int level) {
  if (level == 0) return tree;
  const std::string key = "zui-level-" + std::to_string(level);
  if (gpointer kept = g_object_get_data(&tree->parent, key.c_str()))
    return static_cast<AtkObject*>(kept);
  auto* made = static_cast<AtkObject*>(g_object_new(ATK_TYPE_OBJECT, nullptr));
  made->role = ATK_ROLE_TREE_ITEM;
  atk_object_add_relationship(made, ATK_RELATION_NODE_CHILD_OF, stand_in(tree, level - 1));
  g_object_set_data_full(&tree->parent, key.c_str(), made, g_object_unref);
  return made;
}

/// An object with no node, for each of a list's rows that is out of view. The list keeps it.
AtkObject* absent_row(AtkObject* list) {
  constexpr const char* key = "zui-absent-row";
  if (gpointer kept = g_object_get_data(&list->parent, key)) return static_cast<AtkObject*>(kept);
  AtkObject* made = make_object(object_type({}), ATK_ROLE_FILLER, *peer_of(list).mirror).release();
  // Orca does not count an object that has no index.
  peer_of(made) = {.index = 0};
  g_object_set_data_full(&list->parent, key, made, g_object_unref);
  return made;
}

/// Relates an object to `rows` and to all their siblings, in order.
void add_children(AtkRelationSet* set, AtkObject* list, std::span<AtkObject* const> rows) {
  const std::int64_t count = rows.empty() ? 0 : peer_of(rows.front()).node.details.siblings;
  if (count <= 0 || count > most_counted) return;
  std::vector<AtkObject*> all(static_cast<std::size_t>(count), absent_row(list));
  for (AtkObject* row : rows) {
    const std::int64_t position = peer_of(row).node.details.position;
    if (position >= 1 && position <= count) all[static_cast<std::size_t>(position - 1)] = row;
  }
  AtkRelation* relation =
      atk_relation_new(all.data(), static_cast<gint>(count), ATK_RELATION_NODE_PARENT_OF);
  atk_relation_set_add(set, relation);
  g_object_unref(relation);
}

/// Those of a tree item's children that are in view.
std::vector<AtkObject*> child_rows(const Peer& item) {
  std::vector<AtkObject*> rows;
  const std::span all = peer_of(item.parent).children;
  for (AtkObject* row : all.subspan(static_cast<std::size_t>(item.index) + 1)) {
    const int level = peer_of(row).node.details.level;
    if (level <= item.node.details.level) break;
    if (level == item.node.details.level + 1) rows.push_back(row);
  }
  return rows;
}

/// The tree item that a row lies under, if that is in view. Otherwise it is an object with no node,
/// which the row keeps.
AtkObject* parent_row(const Peer& peer) {
  const int level = std::min(peer.node.details.level, deepest_level);
  const std::vector<AtkObject*>& rows = peer_of(peer.parent).children;
  const auto above = std::find_if(rows.rend() - peer.index, rows.rend(), [&](AtkObject* row) {
    const int own = peer_of(row).node.details.level;
    return own > 0 && own < level;
  });
  if (above != rows.rend() && peer_of(*above).node.details.level == level - 1) return *above;

  AtkObject* row = rows[static_cast<std::size_t>(peer.index)];
  auto* made = static_cast<AtkObject*>(g_object_new(ATK_TYPE_OBJECT, nullptr));
  made->role = level > 1 ? ATK_ROLE_TREE_ITEM : ATK_ROLE_FILLER;
  if (level > 1) {
    atk_object_add_relationship(made, ATK_RELATION_NODE_CHILD_OF, stand_in(peer.parent, level - 2));
  }
  add_children(made->relation_set, peer.parent, {&row, 1});
  // The bridge holds an earlier one for as long as a client may ask about it.
  g_object_set_data_full(&row->parent, "zui-parent-row", made, g_object_unref);
  return made;
}

std::string own_description(const SemanticNode& node, AtkObject* parent) {
  const bool said = interfaces_of(node).text || node.details.range || node.role == Role::Checkbox ||
                    node.role == Role::Toggle;
  if (!said && !node.value.empty()) return node.value;
  if (node.role == Role::Row) return cells_of(node);
  if (node.role == Role::List || node.role == Role::Table) return size_of(node);
  // Every row has a control of this name, and Orca does not say which row Tab has reached.
  for (; node.focusable && parent != nullptr; parent = peer_of(parent).parent) {
    if (is_row(peer_of(parent).node.role)) return peer_of(parent).node.name;
  }
  return {};
}

}  // namespace

bool is_partial(const SemanticNode& list) {
  const auto is_counted = [](const SemanticNode& row) { return row.details.siblings > 0; };
  return std::ranges::count_if(list.children, is_counted) < row_count(list);
}

std::string description_of(const SemanticNode& node, AtkObject* parent) {
  std::string text = own_description(node, parent);
  const auto add = [&](const std::string& words) { text += (text.empty() ? "" : ", ") + words; };
  // Orca says this by itself only of a list item: see role_of().
  const bool as_row = node.role == Role::ListItem && peer_of(parent).partial;
  if (as_row && node.details.current && node.selected == false) add("not selected");
  // With the total, it would change and be spoken again whenever a row is added.
  if (node.details.siblings > most_counted) add("row " + std::to_string(node.details.position));
  return text;
}

std::string key_binding_of(const Peer& peer) {
  const SemanticDetails& details = peer.node.details;
  const bool in_bar = peer.parent != nullptr && peer_of(peer.parent).node.role == Role::MenuBar;
  const std::string letter = accelerator_of({details.letter, {.alt = in_bar}});
  return letter + ';' + letter + ';' + accelerator_of(details.shortcut);
}

AtkAttributeSet* attributes_of(const Peer& peer) {
  AtkAttributeSet* set = nullptr;
  const auto add = [&](const char* name, const std::string& value) {
    auto* attribute = static_cast<AtkAttribute*>(g_malloc(sizeof(AtkAttribute)));
    *attribute = {g_strdup(name), g_strdup(value.c_str())};
    set = g_slist_prepend(set, attribute);
  };
  const SemanticDetails& details = peer.node.details;
  if (details.range && !peer.node.value.empty()) add("valuetext", valid_utf8(peer.node.value));
  if (details.level > 0) add("level", std::to_string(details.level));
  if (details.siblings > 0) {
    add("posinset", std::to_string(details.position));
    add("setsize", std::to_string(details.siblings));
  }
  return set;
}

// A client finds a row's level by counting its ancestors, and its place by counting the rows of
// which the first of those is the parent.
AtkRelationSet* relations_of(const Peer& peer) {
  AtkRelationSet* set = atk_relation_set_new();
  const SemanticDetails& details = peer.node.details;
  if (peer.parent == nullptr || (details.level <= 0 && details.siblings <= 0)) return set;
  atk_relation_set_add_relation_by_type(set, ATK_RELATION_NODE_CHILD_OF, parent_row(peer));
  if (details.level > 0) add_children(set, peer.parent, child_rows(peer));
  return set;
}

}  // namespace zui::detail
