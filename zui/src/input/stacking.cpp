#include "input/stacking.hpp"

#include <algorithm>
#include <tuple>

namespace zui::detail {
namespace {

/// The outermost box that rises with a trap: its layer, or a modal's backdrop. It may be null.
const Node* extent_of(const Node& trap) {
  return trap.has(Flag::Modal) ? trap.parent() : nearest_with(&trap, Flag::OwnLayer);
}

/// One more than the place of the topmost trap that holds `layer`, or zero.
std::size_t height_of(const Tree& tree, const Node& layer) {
  std::size_t height = tree.focus_traps.size();
  for (; height > 0; --height) {
    const Node* extent = extent_of(tree.nodes[tree.focus_traps[height - 1].node]);
    if (extent != nullptr && extent->contains(&layer)) break;
  }
  return height;
}

}  // namespace

void stack_popups(Tree& tree, const Tree& before) {
  if (tree.focus_traps.empty()) return;
  // New ones tie for the last place, and of those the one that was declared later is on top.
  std::ranges::sort(tree.focus_traps, {}, [&](const FocusTrap& trap) {
    const auto old =
        std::ranges::find(before.focus_traps, tree.nodes[trap.node].id,
                          [&](const FocusTrap& at) { return before.nodes[at.node].id; });
    return std::tuple(old - before.focus_traps.begin(), trap.node);
  });
  std::ranges::sort(tree.layers, {}, [&](std::uint32_t index) {
    const Node& node = tree.nodes[index];
    return std::tuple(tree.bytes.read<Floating>(node.floating).layer, height_of(tree, node), index);
  });
}

}  // namespace zui::detail
