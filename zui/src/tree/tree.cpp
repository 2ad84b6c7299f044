#include "tree/tree.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace zui::detail {

void Arena::grow(std::size_t extra) {
  constexpr std::size_t limit = std::numeric_limits<std::uint32_t>::max();
  if (extra > limit - size_) throw std::length_error("a frame may hold at most 4 GiB of text");
  storage_.resize(std::min(limit, std::max<std::size_t>(4096, 2 * (size_ + extra))));
  capacity_ = static_cast<std::uint32_t>(storage_.size());
}

void IdIndex::clear() {
  if (count_ != 0) std::fill(slots_.begin(), slots_.end(), Slot{});
  count_ = 0;
}

std::size_t IdIndex::slot_of(Id id) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = static_cast<std::size_t>(id) & mask;
  while (slots_[slot].id != Id::None && slots_[slot].id != id) slot = (slot + 1) & mask;
  return slot;
}

std::optional<std::uint32_t> IdIndex::insert(Id id, std::uint32_t index) {
  if (2 * count_ >= slots_.size()) {
    const auto size = std::max<std::size_t>(64, 2 * slots_.size());
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(size))) {
      if (old.id != Id::None) slots_[slot_of(old.id)] = old;
    }
  }
  Slot& slot = slots_[slot_of(id)];
  if (slot.id == id) return slot.index;
  slot = {id, index};
  ++count_;
  return std::nullopt;
}

std::optional<std::uint32_t> IdIndex::find(Id id) const {
  if (count_ == 0) return std::nullopt;
  const Slot& slot = slots_[slot_of(id)];
  if (slot.id == Id::None) return std::nullopt;
  return slot.index;
}

void Tree::clear() {
  nodes.clear();
  bytes.clear();
  commands.clear();
  keep_alive.clear();
  regions.clear();
  themes.clear();
  focus_traps.clear();
  windows.clear();
  layers.clear();
  measured.clear();
  index_.clear();
  searches_ = 0;
}

const Node* Tree::search(const NodeRef& ref) const {
  std::uint32_t& hint = hints_[static_cast<std::uint64_t>(ref.id) % hints_.size()];
  if (hint >= nodes.size() || nodes[hint].id != ref.id) {
    const std::optional<std::uint32_t> found = look_up(ref.id);
    if (!found) return nullptr;
    hint = *found;
  }
  ref.hint = hint;
  return &nodes[hint];
}

// A few searches of the nodes cost less than an index of them.
std::optional<std::uint32_t> Tree::look_up(Id id) const {
  constexpr int max_searches = 4;
  if (searches_ < max_searches) {
    ++searches_;
    const Node* found = std::ranges::find(nodes, id, &Node::id);
    return found != nodes.end() ? std::optional(index_of(*found)) : std::nullopt;
  }
  if (index_.empty()) {
    for (const Node& node : nodes) index_.insert(node.id, index_of(node));
  }
  return index_.find(id);
}

const Theme& Tree::theme_of(const Node& node, const Theme& window) const {
  const std::uint32_t index = index_of(node);
  const auto innermost = std::find_if(themes.rbegin(), themes.rend(), [&](const ThemeRange& range) {
    return range.nodes.begin <= index && index < range.nodes.end;
  });
  return innermost != themes.rend() ? *innermost->theme : window;
}

const WindowRoot* Tree::root_around(const Node& node) const {
  const Node* at = &node;
  while (at != nullptr && !at->has(Flag::Window)) at = at->parent();
  if (at == nullptr) return nullptr;
  return &*std::ranges::lower_bound(windows, index_of(*at), {}, &WindowRoot::node);
}

const Node* Tree::find_window(Id window) const {
  if (window == Id::None) return nodes.empty() ? nullptr : &nodes.front();
  const auto root = std::ranges::find(windows, window,
                                      [this](const WindowRoot& at) { return nodes[at.node].id; });
  return root != windows.end() ? &nodes[root->node] : nullptr;
}

Region& Tree::region_of(const Node& node) {
  return *std::ranges::lower_bound(regions, index_of(node), {}, &Region::node);
}

Rect clip_around(const Tree& tree, const Node& node) {
  Rect clip = tree.root_of(node).rect;
  for (const Node* at = node.parent_in_layer(); at != nullptr; at = at->parent_in_layer()) {
    if (at->has(Flag::Clip)) clip = clip.intersect(at->rect_at());
  }
  return clip;
}

}  // namespace zui::detail
