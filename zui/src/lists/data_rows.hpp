#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/ui/widgets/data_table.hpp>

#include "lists/sort_keys.hpp"

namespace zui::detail {

/// Which items a data_table() shows, in what order, and which are selected.
class DataRows {
 public:
  static constexpr std::size_t max_items = std::size_t{1} << 30U;

  /// What update() found to differ from the last call.
  struct Changes {
    bool items = false;
    bool order = false;
    bool filter = false;
  };

  /// Sorts and filters again, if anything that the rows depend on has changed.
  Changes update(const DataSource& source, const TableLayout& layout,
                 const DataTableOptions& options);

  RowIndex count() const { return std::ssize(shown_); }
  std::size_t item_at(RowIndex row) const { return shown_[static_cast<std::size_t>(row)]; }
  RowKey key_at(RowIndex row) const { return RowKey{keys_[item_at(row)]}; }
  std::optional<RowIndex> row_of_item(std::size_t item) const;
  /// It searches all items, since a list asks only about a few rows, and only when they move.
  std::optional<RowIndex> row_of_key(RowKey key) const;
  std::span<const std::size_t> shown() const { return shown_; }

  void apply(const ListResponse& asked);
  /// Selects only this item, or none.
  void select(std::optional<std::size_t> item);
  bool is_selected(std::size_t item) const { return marks_[item]; }
  /// The selected items that pass the filter, in the rows' order.
  std::span<const std::size_t> selected() const { return selected_; }
  std::optional<std::size_t> active() const;
  /// Whether selected() has other items than at the last call.
  bool take_selection_change();

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Hashes by which an item is known again.
  struct Likeness {
    std::uint64_t key = 0;  ///< Of its value in the key column.
    /// Of its other cells. The low half leaves out floating-point numbers, which tend to be live.
    std::uint64_t rest = 0;
  };
  /// In an open-addressed table of the old items, those that look alike.
  struct Slot {
    std::uint32_t any = none;
    std::uint32_t unmatched = none;
  };
  struct Scratch {
    SortKeys sort_keys;
    std::vector<Likeness> values;
    struct {
      std::vector<Slot> slots;
      /// For an old item, the next that looks like it.
      std::vector<std::uint32_t> next;
      std::vector<bool> taken;
      /// For a new item, the old one that it is.
      std::vector<std::uint32_t> was;
      std::vector<std::uint64_t> keys;
      std::vector<bool> marks;
    } matching;
  };

  std::uint64_t hash_items(const DataSource& source, const DataTableOptions& options) const;
  void follow_items(const DataSource& source, std::size_t key_column);
  /// Gives each of the new items the key and the mark of the old one that it is.
  void match_items(std::span<const Likeness> values);
  /// Pairs those of the `old_count` unpaired old items that look like an unpaired new one, by the
  /// bits `mask` of Likeness::rest. Returns how many.
  std::size_t pair_items(std::span<const Likeness> values, std::size_t old_count,
                         std::uint64_t mask);
  void release_scratch(std::size_t items);
  void sort(const DataSource& source);
  void filter(const DataSource& source, bool same_items);
  bool matches(const DataSource& source, std::size_t item);
  /// `items` are in the rows' order, and include all that are selected.
  void list_selected(std::span<const std::size_t> items);

  // What the rows were made from.
  std::optional<std::uint64_t> items_hash_;
  std::vector<TableSort> sorts_;
  std::string filter_;

  // By item: its hashes, its RowKey, whether it is selected, its row.
  std::vector<Likeness> values_;
  std::vector<std::uint64_t> keys_;
  std::vector<bool> marks_;
  std::vector<std::uint32_t> rows_;
  std::uint64_t last_key_ = 0;

  /// All items, sorted, and those of them that pass the filter.
  std::vector<std::uint32_t> order_;
  std::vector<std::size_t> shown_;
  std::vector<std::size_t> selected_;
  std::uint32_t active_ = none;
  /// Sums of the keys of the selected rows, now and as last reported.
  std::uint64_t selection_hash_ = 0;
  std::uint64_t reported_hash_ = 0;

  // Scratch memory, so that live data allocates none.
  Scratch scratch_;
  std::vector<TableSort> wanted_sorts_;
  std::string words_;
  std::string folded_;
  std::string row_text_;
};

}  // namespace zui::detail
