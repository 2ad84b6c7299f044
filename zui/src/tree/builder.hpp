#pragma once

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
  Id id_from_site(CallSite site) {
    const std::uint64_t hash = hash_of(site);
    // A parent has as many entries as it has distinct call sites, so the search is short.
    auto known = site_counts_.begin() + open_->first_site;
    while (known != site_counts_.end() && known->site != hash) ++known;
    const std::uint64_t occurrence = known != site_counts_.end() ? ++known->count : 0;
    if (occurrence == 0) site_counts_.push_back({hash, 0});
    if (occurrence == 1) open_->set(Flag::HasLoop);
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
  void open_node(Id id, const BoxOptions& options, Flow flow, CallSite site) {
    if (tree.nodes.size() == tree.nodes.capacity()) make_room(1);
    const Node& parent = *open_;
    Node& node = tree.nodes.emplace_back(id, options, site);
    node.flow = flow;
    node.zoom = parent.zoom;
    node.to_parent = static_cast<std::uint32_t>(&node - &parent);
    node.first_site = static_cast<std::uint32_t>(site_counts_.size());
    node.set(Flag::Keyed, options.key.hash() != 0);
    node.set(Flag::Clip, options.clip);
    node.set(Flag::Disabled, options.disabled || parent.has(Flag::Disabled));
    open_ = &node;
  }
  /// Ends the current box and returns it. Its parent becomes the current one.
  Node& close_node() {
    Node& node = *open_;
    if (const Node& last = tree.nodes.back(); &last != &node) {
      node.span = static_cast<std::uint32_t>(&last - &node) + 1;
      site_counts_.erase(site_counts_.begin() + node.first_site, site_counts_.end());
    }
    open_ -= node.to_parent;
    return node;
  }

 private:
  /// How often a call site has declared a box in the parent that is open.
  struct SiteCount {
    std::uint64_t site = 0;
    std::uint64_t count = 0;
  };

  Node* open_ = nullptr;
  std::vector<SiteCount> site_counts_;
  IdIndex keyed_;
};

}  // namespace zui::detail
