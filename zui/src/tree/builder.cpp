#include "tree/builder.hpp"

namespace zui::detail {

void TreeBuilder::open_root(Id id, Vec2 size) {
  ++trees_begun;
  tree.clear();
  site_counts_.clear();
  keyed_.clear();
  open_ = &tree.nodes.emplace_back(id, BoxOptions{.width = size.x, .height = size.y}, CallSite());
}

void TreeBuilder::make_room(std::size_t count) {
  auto& nodes = tree.nodes;
  if (nodes.capacity() - nodes.size() >= count) return;
  const std::uint32_t index = current_index();
  nodes.reserve(2 * (nodes.size() + count));
  open_ = &nodes[index];
}

}  // namespace zui::detail
