// What a client reads of a node beyond its role, name and states.

#include <algorithm>
#include <array>

#include "platform/linux/atk_peer.hpp"

namespace zui::detail {
namespace {

/// Orca follows a row's ancestors no further.
constexpr int deepest_level = 100;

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

/// Empty if all the rows are published, since a client then counts them itself.
std::string size_of(const SemanticNode& list) {
  std::int64_t shown = 0;
  std::int64_t all = 0;
  for (const SemanticNode& row : list.children) {
    shown += row.details.siblings > 0 ? 1 : 0;
    all = std::max(all, row.details.siblings);
  }
  const std::string rows = std::to_string(all) + (all == 1 ? " row" : " rows");
  if (list.role == Role::Table) return "Table of " + rows;
  return all > shown ? rows + " in all" : "";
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

}  // namespace

std::string description_of(const SemanticNode& node, AtkObject* parent) {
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

// A client finds a row's level by counting its ancestors.
AtkRelationSet* relations_of(const Peer& peer) {
  AtkRelationSet* set = atk_relation_set_new();
  const int level = std::min(peer.node.details.level, deepest_level);
  if (level <= 0 || peer.parent == nullptr) return set;
  const std::vector<AtkObject*>& rows = peer_of(peer.parent).children;
  const auto above = std::find_if(rows.rend() - peer.index, rows.rend(), [&](AtkObject* row) {
    const int own = peer_of(row).node.details.level;
    return own > 0 && own < level;
  });
  const bool in_view = above != rows.rend() && peer_of(*above).node.details.level == level - 1;
  atk_relation_set_add_relation_by_type(set, ATK_RELATION_NODE_CHILD_OF,
                                        in_view ? *above : stand_in(peer.parent, level - 1));
  return set;
}

}  // namespace zui::detail
