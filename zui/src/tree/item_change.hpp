#pragma once

#include <string_view>
#include <vector>

#include "tree/loops.hpp"

namespace zui::detail {

/// Where a box stands among the unkeyed loops around it.
struct ItemPlace {
  /// The outermost box around it that is an item of a loop, or null.
  const Node* item = nullptr;
  /// The outermost one that other code made than its siblings: a helper's call, or an odd item.
  const Node* odd_item = nullptr;
  /// What tells its item from the next is declared only after the box takes its input.
  bool named_late = false;
  /// Only values, if anything, tell its item from the next.
  bool nameless = false;
};

/// The outermost box that may be the only item of a loop around `box`.
const Node* lone_item(const Node& box);

/// Looks for signs that a box which has kept its ID belongs to another item. They are too weak to
/// take its state away, but a click is better lost than given to the wrong item.
class ItemChange {
 public:
  /// A box in the tree before, and the box around it to look within, or null for the whole tree.
  struct Before {
    const Tree& tree;
    const Node& box;
    const Node* top;
  };

  ItemPlace locate(const Tree& tree, const Node& box, bool name_known);
  /// Compares the names that are declared before `box`, which is still open, and its own `name`.
  bool names_differ(const Before& before, const Tree& tree, const Node& box, std::string_view name,
                    bool with_numbers);
  /// Whether `box` is in no loop, and the first label of its row has other words than that of
  /// `was`.
  bool lone_label_changed(const Tree& before, const Node& was, const Tree& tree, const Node& box);
  /// Whether the item of a loop around `box` has changed in a word that told it from its
  /// neighbours.
  bool may_be_replaced(const Tree& before, const Node& was, const Tree& tree, const Node& box);

 private:
  std::uint64_t hash_before(const Tree& tree, const Node& box, const Node* top,
                            std::string_view name, bool with_numbers, std::uint64_t& named_levels);
  std::uint64_t hash_words(bool with_numbers) const;

  LoopFinder finder_;
  Loop items_;
  Loop new_items_;
  WordReader reader_;
  std::vector<Word> words_;
};

}  // namespace zui::detail
