#include "tree/builder.hpp"

namespace zui::detail {

void TreeBuilder::open_root(Id id, Vec2 size) {
  tree.clear();
  tree.overwrites = std::exchange(tree.serial, ++trees_begun);
  sites_used_ = 0;
  keyed_.clear();
  if (tree.nodes.full()) tree.nodes.reallocate(1);
  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory): the array owns it
  open_ = new (tree.nodes.extend(1)) Node(id, {.width = size.x, .height = size.y}, CallSite());
}

void TreeBuilder::make_room(std::size_t count) {
  NodeArray& nodes = tree.nodes;
  if (nodes.room() >= count) return;
  const std::uint32_t index = current_index();
  nodes.reallocate(2 * (nodes.size() + count));
  tree.overwrites = 0;
  open_ = &nodes[index];
}

void TreeBuilder::grow_site_counts() { site_counts_.resize(2 * site_counts_.size()); }

}  // namespace zui::detail
