#pragma once

#include <utility>
#include <vector>

#include "frame/input_guard.hpp"
#include "tree/item_matcher.hpp"

namespace zui::detail {

class Core;

/// Keeps the ID of each item of an unkeyed loop with that item, when items come, go or move.
///
/// A box is first given the ID of its place. Once a pass is declared, each loop that holds state or
/// input is compared with the tree before. If its items have moved, their places get other IDs and
/// the pass is declared again. State, focus and capture go by ID, and so need not know of this.
class Identity {
 public:
  InputGuard guard;

  /// The ID of the current box's next child, given that of its place.
  Id resolve(const Core& self, Id place) const { return renames_ ? renamed(self, place) : place; }
  /// Call it once the pass's input is complete.
  void begin_pass(const Core& self) {
    ++pass_;
    repeats_ = 0;
    incomplete_ = false;
    guard.begin_pass(self);
  }
  /// Call it after each declaration. Returns whether to drop that tree and declare the pass again.
  bool must_repeat(Core& self);
  /// Counts passes, and is the same in all the declarations of one.
  std::uint64_t pass() const { return pass_; }
  /// How many declarations of this pass have been dropped.
  int repeats() const { return repeats_; }
  /// Has this declaration dropped and repeated, so that it may leave boxes out. Returns false if
  /// the pass has no repeats left.
  bool drop_declaration();
  /// Keeps what `root`, a box of the last tree, shows, to compare with when it is shown again.
  static void remember_hidden(Core& self, const Node& root);

 private:
  Id renamed(const Core& self, Id place) const;
  Id new_id();

  bool follow_items(Core& self, bool may_be_torn);
  void hold(const Tree& before, const NodeRef& box);
  bool compare_held(Core& self, const Tree& before, bool may_be_torn);
  bool compare_children(Core& self, const Tree& before, const Node& was, const Node& parent,
                        bool may_be_torn);
  bool is_held(const Tree& before, std::size_t item) const;
  bool held_items_stay(const Tree& before, bool all);
  bool held_item_has_twin(const Tree& before);
  void match_items(Core& self, const Tree& before, const Node& was, bool has_twin);
  void rename(Core& self, const Node& parent);

  bool renames_ = false;
  bool incomplete_ = false;
  std::uint64_t new_ids_ = 0;
  std::uint64_t pass_ = 0;
  int repeats_ = 0;

  // Scratch memory, so that a steady frame allocates none.
  /// By node of the tree before, whether it holds state or input or has a descendant that does.
  std::vector<std::uint8_t> is_held_;
  std::vector<std::uint32_t> held_;
  std::vector<NodeRef> reopened_;
  LoopFinder finder_;
  Loop old_items_;
  Loop new_items_;
  IdIndex old_index_;
  std::vector<std::size_t> in_place_;
  std::vector<std::uint8_t> in_use_;
  ItemMatcher matcher_;
  /// The IDs that a parent's children have, and those that they should have.
  std::vector<std::pair<Id, Id>> moves_;
};

}  // namespace zui::detail
