#pragma once

#include <new>
#include <utility>
#include <vector>

#include "tree/hash.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// Adds boxes to a tree as they are declared, and gives them their IDs.
class TreeBuilder {
 public:
  Tree tree;
  /// Tells one declaration of the tree from the next.
  std::uint64_t trees_begun = 0;

  /// The innermost open box.
  Node& current() { return *open_; }
  const Node& current() const { return *open_; }
  std::uint32_t current_index() const { return tree.index_of(*open_); }

  /// Empties the tree, and opens the box of the whole window.
  void open_root(Id id, Vec2 size);
  /// Lets `count` more nodes be added without moving the tree. Call it before adding any.
  void make_room(std::size_t count);

  /// The ID of the next box, if it has no key. Call it once for each box.
  [[gnu::always_inline]] Id id_from_site(CallSite site) {
    const std::uint64_t hash = hash_of(site);
    // A parent has as many entries as it has distinct call sites, so the search is short.
    SiteCount* known = site_counts_.data() + open_->bookmark;
    site_counts_[sites_used_].site = hash;
    while (known->site != hash) ++known;
    std::uint64_t occurrence = 0;
    if (known != &site_counts_[sites_used_]) {
      occurrence = ++known->count;
      open_->set(Flag::HasLoop);
    } else {
      known->count = 0;
      if (known == &site_counts_.back()) [[unlikely]]
        grow_site_counts();
      ++sites_used_;
    }
    return Id{combine(static_cast<std::uint64_t>(open_->id), hash + (occurrence << 36U))};
  }
  Id id_from_key(BoxKey key) const {
    return Id{combine(static_cast<std::uint64_t>(open_->id), key.hash())};
  }
  /// Whether this pass has given `id` to a box by its key.
  bool has_key(Id id) const { return keyed_.find(id).has_value(); }
  /// Reserves a key's ID for the next box. Returns the box that already has it, or null.
  const Node* claim(Id id) {
    const auto first = keyed_.insert(id, static_cast<std::uint32_t>(tree.nodes.size()));
    return first ? &tree.nodes[*first] : nullptr;
  }

  /// Adds a box and makes it the current one.
  [[gnu::always_inline]] void open_node(Id id, const BoxOptions& options, Flow flow,
                                        CallSite site) {
    if (tree.nodes.full()) [[unlikely]]
      make_room(1);
    const Node& parent = *open_;
    const float zoom = parent.zoom;
    const Size::Rule width = options.width.rule;
    const Flag inherited = Flag::Disabled | only_if(width != Size::Rule::Fixed, Flag::WidthMatters);
    const Flag flags = (parent.flags & inherited) | only_if(options.disabled, Flag::Disabled) |
                       only_if(width == Size::Rule::Fit, Flag::WidthMatters) |
                       only_if(options.key.hash() != 0, Flag::Keyed) |
                       only_if(options.clip, Flag::Clip);
    Node& node = *new (tree.nodes.extend(1)) Node(id, options, site);
    node.flow = flow;
    node.zoom = zoom;
    node.to_parent = static_cast<std::uint32_t>(&node - &parent);
    node.bookmark = sites_used_;
    node.flags = flags;
    open_ = &node;
  }
  /// Ends the current box and returns it. Its parent becomes the current one.
  Node& close_node() {
    open_->span = static_cast<std::uint32_t>(tree.nodes.end() - open_);
    sites_used_ = open_->bookmark;
    return close_leaf();
  }
  /// The same for a box with no children.
  Node& close_leaf() { return *std::exchange(open_, open_ - open_->to_parent); }

 private:
  /// How often a call site has declared a box in the parent that is open.
  struct SiteCount {
    std::uint64_t site = 0;
    std::uint64_t count = 0;
  };

  void grow_site_counts();

  Node* open_ = nullptr;
  /// The entry after those in use ends a search.
  std::vector<SiteCount> site_counts_ = std::vector<SiteCount>(64);
  std::uint32_t sites_used_ = 0;
  IdIndex keyed_;
};

}  // namespace zui::detail
