#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// A column as the program declares it. It is known by its index among these.
struct TableColumn {
  std::string_view name{};
  /// Until the user changes it.
  float width = 120;
  float min_width = 40;
  Align align = Align::Start;
  bool sortable = true;
  bool hideable = true;
};

/// A column as the user has arranged it.
struct ColumnLayout {
  std::size_t column = 0;
  /// Zero is the declared width.
  float width = 0;
  bool hidden = false;

  friend bool operator==(const ColumnLayout&, const ColumnLayout&) = default;
};

struct TableSort {
  std::size_t column = 0;
  bool descending = false;

  friend bool operator==(const TableSort&, const TableSort&) = default;
};

/// All that the user can change about the columns. It is the caller's, to preset and to save. A
/// table adds the columns that it lacks and drops those that are unknown, so it may start empty.
struct TableLayout {
  /// From left to right.
  std::vector<ColumnLayout> columns{};
  /// The order that the user asked for. Sorting the rows is up to the caller.
  std::optional<TableSort> sort{};

  friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

struct TableCell {
  RowIndex row = 0;
  std::size_t column = 0;
  /// The column's.
  std::string_view name{};
  Align align = Align::Start;
};

/// What fills a table. It borrows the functions, so write it in the call.
struct TableContent {
  /// Whether the row is selected or active, and as `text`, its accessible name.
  FunctionRef<ListItem(RowIndex)> item;
  /// Runs with the cell, a box that flows as a row, as the current box.
  FunctionRef<void(const TableCell&)> cell;
  /// Runs in the row's box after its cells, for context_menu() and drag_source().
  std::optional<FunctionRef<void(RowIndex, const Response&)>> row_end{};
};

struct TableResponse : ListResponse {
  /// The user's edit of the layout: a width, the order, a column shown or hidden, or the sort.
  EditPhases layout{};
  /// Whether that edit changed TableLayout::sort.
  bool sort_changed = false;
};

/// A list box with columns, under a header that stays in view. By the pointer or the keys, the user
/// resizes, moves and hides columns and asks for a sort. It scrolls sideways when they do not fit.
TableResponse table(Ui& ui, std::string_view name, const Rows& rows,
                    std::span<const TableColumn> columns, TableLayout& layout,
                    const ListOptions& options, const TableContent& content,
                    CallSite site = CallSite::current());

/// Shows `text` in the rest of the current box, which is `cell`, and makes it the cell's value.
void cell_text(Ui& ui, const TableCell& cell, std::string_view text, const TextStyle& style = {});

}  // namespace zui
