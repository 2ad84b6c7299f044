#include "tree/semantic_tree.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "tree/number.hpp"

namespace zui {
namespace detail {
namespace {

// clang-format off
constexpr auto role_names = std::to_array<std::string_view>({
  "none", "window", "group", "panel", "toolbar", "status-bar", "dialog", "alert", "tooltip",
  "label", "heading", "image", "link", "progress-bar", "plot", "canvas", "viewport",
  "button", "checkbox", "toggle", "radio", "slider", "number-field", "text-field", "combo",
  "color-field",
  "menu-bar", "menu", "menu-item", "tab-list", "tab", "section", "splitter", "scroll-area",
  "scroll-bar",
  "list", "list-item", "tree", "tree-item", "table", "column-header", "row", "cell",
});
// clang-format on
static_assert(role_names.size() == static_cast<std::size_t>(Role::Cell) + 1);

SemanticNode describe(const Tree& tree, const Node& node, Id focus) {
  return {.id = node.id,
          .role = node.role,
          .name = std::string(tree.bytes.view(node.name)),
          .value = shown_value(tree, node),
          .rect = node.rect_at(),
          .visible = node.rect_at().intersect(clip_around(tree, node)),
          .interactive = node.has(Flag::Interactive),
          .focusable = node.has(Flag::Focusable),
          .has_shortcut = node.has(Flag::HasShortcut),
          .focused = node.id == focus,
          .disabled = node.has(Flag::Disabled),
          .checked = node.checked,
          .selected = node.selected,
          .expanded = node.expanded,
          .details = tree.details_of(node),
          .secret = node.has(Flag::Secret)};
}

void add_children(const Tree& tree, const Node& node, Id focus, SemanticNode& parent) {
  for_each_child(node, [&](const Node& child) {
    if (child.has(Flag::Window)) return;
    if (child.role == Role::None) return add_children(tree, child, focus, parent);
    add_children(tree, child, focus, parent.children.emplace_back(describe(tree, child, focus)));
  });
}

/// Of the popups and dialogs among siblings, the one on top comes last.
void stack_children(const Tree& tree, SemanticNode& parent) {
  const auto height = [&](const SemanticNode& node) {
    return std::ranges::find(tree.focus_traps, node.id,
                             [&](const FocusTrap& trap) { return tree.nodes[trap.node].id; });
  };
  std::vector<SemanticNode*> traps;
  for (SemanticNode& child : parent.children) {
    stack_children(tree, child);
    if (height(child) == tree.focus_traps.end()) continue;
    for (SemanticNode* earlier : traps) {
      if (height(*earlier) > height(child)) std::swap(*earlier, child);
    }
    traps.push_back(&child);
  }
}

}  // namespace

// Even if a widget of the program's own has put its password into its semantics.
std::string shown_value(const Tree& tree, const Node& node) {
  std::string number;
  const std::string_view value = value_of(tree, node, number);
  if (!node.has(Flag::Secret)) return std::string(value);
  std::vector<std::size_t> ends;
  grapheme_ends(value, ends);
  std::string bullets;
  for (std::size_t count = 0; count < ends.size(); ++count) bullets += "\u2022";
  return bullets;
}

SemanticNode build_semantic_tree(const Tree& tree, Id focus, Id window) {
  const Node* root = tree.find_window(window);
  if (root == nullptr) return {.role = Role::Window};
  SemanticNode whole = describe(tree, *root, focus);
  add_children(tree, *root, focus, whole);
  for (const WindowRoot& other : tree.windows) {
    const Node& node = tree.nodes[other.node];
    if (other.window == window && &node != root) add_children(tree, node, focus, whole);
  }
  if (tree.focus_traps.size() > 1) stack_children(tree, whole);
  return whole;
}

}  // namespace detail

std::string_view to_string(Role role) { return detail::role_names[static_cast<std::size_t>(role)]; }

}  // namespace zui
