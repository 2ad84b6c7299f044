#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tree/loops.hpp"

namespace zui::detail {

/// What the user has just done, which explains a name that changes without its item being replaced.
struct RecentInput {
  /// The box, in the tree before, that took input in this frame or whose value is being dragged.
  const Node* box = nullptr;
  /// It is a field that took input in this frame, and so any word in its item may have changed.
  bool edited = false;
  /// The field that is now in its place has a variable with the result of that edit.
  bool edit_in_place = false;
  /// The text, before and after, of a focused field outside the loop.
  std::span<const std::string_view> typed{};
  /// The boxes, in the tree before, that are pressed and that have the focus.
  const Node* pressed = nullptr;
  const Node* focused = nullptr;
  /// For each item before, whether it has state, input or the pointer, which may alter its look.
  std::span<const std::uint8_t> in_use{};
};

/// Finds which items of a loop are which of its items before.
///
/// The words of the items form a table. The column that best tells them apart is taken for their
/// name, and the next columns decide only among items of one name. Other words are free to change.
class ItemMatcher {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  /// For each item of `after`, the item of `before` that it is, or `none`. `in_place` says the same
  /// by the IDs that the items now have.
  std::span<const std::size_t> match(Loop& before, Loop& after,
                                     std::span<const std::size_t> in_place,
                                     const RecentInput& input);

 private:
  struct Entry {
    std::size_t item = 0;
    bool is_new = false;
    std::string_view word{};
  };
  struct Cell {
    const Word* word = nullptr;
    bool is_new = false;
    std::size_t item = 0;
  };
  struct Column {
    std::uint64_t id = 0;
    bool is_value = false;
    std::size_t score = 0;
    bool in_control = false;
    bool names_all = false;
    /// How many words come before it in an item, at most.
    std::ptrdiff_t place = 0;
  };

  /// What is certain if one run of items has come or gone. It counts in the shorter of the loops.
  struct Splice {
    /// The items before this one are in their places.
    std::size_t first_unsure = 0;
    /// This one and those after it have moved by the length of the run.
    std::size_t first_moved = none;
  };

  /// Whether the items are sure to be matched in place, going by their first words.
  bool names_stay();
  void pair_edited();
  void rank_columns();
  void rank_column(std::span<const Cell> cells);
  bool counts_items(std::uint64_t column, const Loop& loop) const;
  void refine(std::span<Entry> entries, std::size_t column, bool values_differ = false);
  void pair_alike(std::span<const Entry> olds, std::span<const Entry> news, bool values_differ);
  bool may_be_same(std::size_t was, std::size_t now) const;
  Splice find_splice() const;
  void pair_beside_splice(std::span<const Entry>& olds, std::span<const Entry>& news);
  void pair_fewer_or_more(std::span<const Entry> olds, std::span<const Entry> news);
  void pair_renamed(std::span<const Entry> entries, std::uint64_t column);
  bool was_renamed(std::size_t from, std::size_t to, std::uint64_t column) const;
  void pair(std::size_t from, std::size_t to);
  bool is_paired(const Entry& entry) const;

  Loop* before_ = nullptr;
  Loop* after_ = nullptr;
  std::span<const std::size_t> in_place_;
  RecentInput input_;
  std::size_t used_item_ = 0;
  std::optional<Splice> splice_;

  WordReader reader_;
  std::vector<Word> first_words_;
  std::vector<std::size_t> item_starts_;
  IdIndex names_;
  std::vector<Cell> cells_;
  std::vector<Column> columns_;
  /// The columns of values that were left out because a draft hides one.
  std::vector<std::uint64_t> drafted_columns_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> origins_;
  std::vector<bool> taken_;
};

}  // namespace zui::detail
