#pragma once

#include <optional>
#include <span>
#include <vector>

#include <zui/ui/widgets/table.hpp>

namespace zui::detail {

/// A column's edges, from the left of the first.
struct ColumnExtent {
  float left = 0;
  float right = 0;
  bool frozen = false;
};

/// Columns that scroll sideways together, by `offset`, in a box that is `width` wide.
struct ColumnRun {
  std::span<ColumnLayout> columns{};
  float offset = 0;
  float width = 0;
};

/// Where a table's columns are: their order, their widths and how far they are scrolled.
class TableColumns {
 public:
  /// Starts a pass, and calls update(). The arguments must last until the pass leaves the table.
  void begin(std::span<const TableColumn> declared, TableLayout& layout, float view_width,
             bool is_tree);
  /// Makes the layout hold each column once, frozen ones first, and show at least one. Then solves.
  void update();
  /// Works out the widths, after a change of the layout's.
  void solve();

  const TableColumn& declared(std::size_t column) const { return declared_[column]; }
  TableLayout& layout() const { return *layout_; }
  bool hideable(std::size_t column) const;
  /// Where all columns are declared frozen, none is.
  bool is_frozen(std::size_t column) const { return frozen_ > 0 && declared_[column].frozen; }

  /// `width` within the column's limits; anything but a positive number gives the declared one.
  float limited(std::size_t column, float width) const;
  /// Zero when it is hidden.
  float width(const ColumnLayout& column) const {
    return column.hidden ? 0 : sizes_[column.column].shown;
  }
  /// A stretched table's last column reaches under the scroll bar, and keeps its text clear of it.
  Insets padding(const Theme& theme, std::size_t column, float vertical = 0) const {
    const float bar = column == under_bar_ ? 6 : 0;
    return {theme.field_padding, vertical, theme.field_padding + bar, vertical};
  }
  float unstretched_width() const { return unstretched_; }
  /// While the user drags this column's edge, those before it do not stretch, or the edge would
  /// not follow the pointer. Nor can the table then scroll back by itself.
  void hold_left_of(std::optional<std::size_t> column);

  /// Whether the column's width follows its content.
  bool fits(const ColumnLayout& column) const {
    return declared_[column.column].fit && column.width == 0 && !column.hidden;
  }
  /// Whether such a column has yet to be measured.
  bool needs_fit(const ColumnLayout& column) const {
    return fits(column) && sizes_[column.column].content == 0;
  }
  /// Makes the column as wide as `content`.
  void fit(ColumnLayout& column, float content);
  /// Notes the width of a cell in a column that fits(). Returns whether it is the widest so far.
  bool widen(std::size_t column, float content);
  void forget_fits();

  /// The columns that lie straight in a row: the frozen ones, or else all.
  ColumnRun outer() const;
  /// Those that scroll past the frozen ones, in a box after them.
  ColumnRun inner() const;
  float offset() const { return offset_; }
  /// How far the columns can be scrolled.
  float range() const { return range_; }
  void scroll_to(double offset);
  /// Scrolls just far enough to show the extent. The left edge wins if both do not fit.
  void reveal(const ColumnExtent& extent);

 private:
  struct Sizes {
    float shown = 0;
    /// The widest content so far, or zero.
    float content = 0;
    /// Scratch, for update() and for solve().
    bool seen = false;
    bool stretches = false;
  };

  void repair_sort();
  void share_spare_width();
  /// Frozen columns that leave too little room for the rest scroll by this much, until they do.
  float frozen_range() const;

  std::span<const TableColumn> declared_;
  TableLayout* layout_ = nullptr;
  bool is_tree_ = false;
  /// By the index of the TableColumn.
  std::vector<Sizes> sizes_;
  std::optional<std::size_t> held_;
  std::optional<std::size_t> under_bar_;
  std::size_t frozen_ = 0;
  float frozen_width_ = 0;
  float unstretched_ = 0;
  float view_width_ = 0;
  float offset_ = 0;
  float range_ = 0;
};

}  // namespace zui::detail
