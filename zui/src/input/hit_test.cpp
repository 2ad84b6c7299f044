#include "input/router.hpp"

namespace zui::detail {
namespace {

const Node* topmost_within(const Node& node, Vec2d position) {
  if (node.has(Flag::Passthrough)) return nullptr;
  const bool inside = node.rect.as<double>().contains(position * (1.0 / node.zoom));
  if (!inside && (node.has(Flag::Clip) || !node.has(Flag::Overflows))) return nullptr;
  const Node* topmost = inside ? &node : nullptr;
  const Node* const end = &node + node.span;
  for (const Node* child = &node + 1; child != end;
       child += child->has(Flag::Deferred) ? child->bookmark : child->span) {
    if (child->has(Flag::OwnLayer | Flag::Deferred)) continue;
    if (const Node* hit = topmost_within(*child, position)) topmost = hit;
  }
  return topmost;
}

}  // namespace

const Node* hit_test(const Tree& tree, Vec2d position, Id window) {
  if (tree.nodes.empty()) return nullptr;
  for (auto layer = tree.layers.rbegin(); layer != tree.layers.rend(); ++layer) {
    if (tree.window_of(tree.nodes[*layer]) != window) continue;
    if (const Node* hit = topmost_within(tree.nodes[*layer], position)) return hit;
  }
  return window == Id::None ? topmost_within(tree.nodes.front(), position) : nullptr;
}

bool pointer_may_reach(const Tree& tree, const Node* node) {
  // Toasts lie over a modal, and must not count as a press outside it.
  const Node* layer = tree.focus_trap() != nullptr ? nearest_with(node, Flag::OwnLayer) : nullptr;
  if (layer != nullptr && tree.bytes.read<Floating>(layer->floating).layer == Layer::Tooltip)
    return true;
  const Node* focus_trap = tree.focus_trap();
  if (focus_trap == nullptr || focus_trap->contains(node)) return true;
  const Node* also = tree.find(tree.focus_traps.back().also);
  return also != nullptr && also->contains(node);
}

}  // namespace zui::detail
