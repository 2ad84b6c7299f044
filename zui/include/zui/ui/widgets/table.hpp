#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// A column as the program declares it. Its index in the list of columns identifies it.
struct TableColumn {
  OwnedText name{};            ///< The header's text.
  float width = 120;           ///< In logical pixels, until the user resizes the column.
  float min_width = 40;        ///< The narrowest that the user can make it, in logical pixels.
  Align align = Align::Start;  ///< Horizontal alignment of the cells.
  bool sortable = true;        ///< A click on the header asks for a sort.
  bool hideable = true;        ///< The user can hide the column.
  /// Above 0, the column shares the table's spare width by this weight, and `width` is its least.
  float stretch = 0;
  /// The column is as wide as the widest cell that it has shown, instead of `width`.
  bool fit = false;
  bool frozen = false;  ///< Stays at the left while the other columns scroll sideways.
};

/// A column as the user has arranged it.
struct ColumnLayout {
  std::size_t column = 0;  ///< The index of the TableColumn.
  float width = 0;         ///< In logical pixels. Default (0): as the TableColumn says.
  bool hidden = false;     ///< The user has hidden the column.

  friend bool operator==(const ColumnLayout&, const ColumnLayout&) = default;
};

/// The order in which the user wants the rows.
struct TableSort {
  std::size_t column = 0;   ///< The index of the TableColumn to sort by.
  bool descending = false;  ///< Puts the largest first.

  friend bool operator==(const TableSort&, const TableSort&) = default;
};

/// The user's arrangement of a table's columns. You keep it, and can preset and save it. table()
/// adds missing columns and drops unknown ones, so it may start empty.
struct TableLayout {
  std::vector<ColumnLayout> columns{};  ///< From left to right.
  std::optional<TableSort> sort{};      ///< The requested order, if any. The caller sorts the rows.
  std::vector<TableSort> then_by{};  ///< For rows that tie in `sort`; see ListOptions::multi_sort.
  /// Has the next table() report `sort_changed`, and is then cleared. remember_layout() sets it.
  bool needs_sort = false;

  friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

/// Returns whether one row goes before another in the layout's order. `compare` compares the two
/// rows' values in a column.
///
///     std::ranges::stable_sort(names, [&](const std::string& a, const std::string& b) {
///       return sorts_before(table_layout, [&](std::size_t /*column*/) { return a <=> b; });
///     });
bool sorts_before(const TableLayout& layout,
                  FunctionRef<std::partial_ordering(std::size_t)> compare);

/// The cell that is being declared.
struct TableCell {
  RowIndex row = 0;            ///< The row's index.
  std::size_t column = 0;      ///< The index of the TableColumn.
  OwnedText name{};            ///< From TableColumn::name.
  Align align = Align::Start;  ///< From TableColumn::align.
};

/// The functions that fill a table.
struct TableContent {
  /// Returns whether a row is selected or active, and its accessible name as ListItem::text.
  OwnedFunction<ListItem(RowIndex)> item{};
  /// Declares a cell's content, with the cell's box (a Flow::Row) as the current box. To copy
  /// rows or fit a column, the table also calls it for rows out of view.
  OwnedFunction<void(const TableCell&)> cell{};
  /// Optional. Runs in the row's box after its cells, for context_menu() and drag_source().
  std::optional<OwnedFunction<void(RowIndex, const Response&)>> row_end{};
};

/// What the user did in a table in this pass.
struct TableResponse : ListResponse {
  /// The phases of an edit of the TableLayout: resizing, moving, hiding or showing, or sorting.
  EditPhases layout{};
  bool sort_changed = false;  ///< TableLayout::sort or `then_by` has changed: sort the rows.
  bool copy_refused = false;  ///< The selection was too large to copy. The table says so too.
};

/// A list_box() with columns, under a fixed header. The user can resize, move and hide columns, ask
/// for a sort, and copy rows for a spreadsheet. The table scrolls sideways if the columns do not
/// fit. For one that sorts and selects by itself, see data_table().
///
///     const TableColumn columns[]{{.name = "Name"}};
///     table(ui, "Files", std::ssize(names), columns, table_layout, {},
///           {[&](RowIndex at) { return ListItem{names[at]}; },
///            [&](const TableCell& cell) { cell_text(ui, cell, names[cell.row]); }});
TableResponse table(Ui& ui, std::string_view name, const Rows& rows,
                    std::span<const TableColumn> columns, TableLayout& layout,
                    const ListOptions& options, const TableContent& content,
                    CallSite site = CallSite::current());
inline TableResponse table(Ui& ui, std::string_view name, const Rows& rows,
                           std::span<const TableColumn> columns, TableLayout& layout,
                           const TableContent& content, CallSite site = CallSite::current()) {
  return table(ui, name, rows, columns, layout, {}, content, site);
}

/// Shows `text` in the remaining space of the current table cell, and makes it the cell's value,
/// which Ctrl+C copies.
void cell_text(Ui& ui, const TableCell& cell, std::string_view text, const TextStyle& style = {});

}  // namespace zui
