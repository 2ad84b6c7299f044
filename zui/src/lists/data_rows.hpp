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

  std::uint64_t hash_items(const DataSource& source, const DataTableOptions& options) const;
  void read_keys(const DataSource& source, std::size_t key_column);
  std::size_t slot_of(std::uint64_t key) const;
  void sort(const DataSource& source);
  void filter(const DataSource& source);
  bool matches(const DataSource& source, std::size_t item);
  void list_selected();

  // What the rows were made from.
  std::optional<std::uint64_t> items_hash_;
  std::vector<TableSort> sorts_;
  std::string filter_;

  // By item.
  std::vector<std::uint64_t> keys_;
  std::vector<bool> marks_;
  std::vector<std::uint32_t> rows_;
  /// An open-addressed table of the items, by their keys.
  std::vector<std::uint32_t> by_key_;

  /// All items, sorted, and those of them that pass the filter.
  std::vector<std::uint32_t> order_;
  std::vector<std::size_t> shown_;
  std::vector<std::size_t> selected_;
  std::uint32_t active_ = none;
  /// Sums of the keys of the selected rows, now and as last reported.
  std::uint64_t selection_hash_ = 0;
  std::uint64_t reported_hash_ = 0;

  // Scratch memory, so that live data allocates none.
  SortKeys sort_keys_;
  std::vector<TableSort> wanted_sorts_;
  std::vector<std::uint64_t> marked_keys_;
  std::string words_;
  std::string folded_;
  std::string row_text_;
};

}  // namespace zui::detail
