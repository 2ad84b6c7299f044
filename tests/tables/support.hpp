#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/table.hpp>

#include "support/catch.hpp"

namespace zui::test {

using testing::Harness;
using testing::Query;
using Words = std::vector<std::string>;

inline Query header(std::string_view name) { return {Role::ColumnHeader, name}; }
inline Query row_named(std::string_view name) { return {Role::Row, name}; }

inline void click_with(Harness& harness, Key held, const Query& query) {
  harness.key_down(held);
  harness.click(query);
  harness.key_up(held);
}

inline Words names_of(const Harness& harness, Role role) {
  Words names;
  for (const SemanticNode& node : harness.find_all(role)) {
    if (node.name != "Header") names.push_back(node.name);
  }
  return names;
}

/// A table that is 400 wide and shows ten rows, named r0, r1 and so on. A cell has "r0c1".
struct Grid {
  explicit Grid(std::vector<TableColumn> declared, RowIndex rows = 100, ListOptions with = {})
      : columns(std::move(declared)), count(rows), options(with) {}

  void declare(Ui& ui) {
    if (around) around(ui);
    const auto item = [&](RowIndex row) {
      return ListItem{.text = 'r' + std::to_string(row), .selected = selection.contains(row)};
    };
    const auto content = [&](const TableCell& at) {
      if (cell && cell(ui, at)) return;
      cell_text(ui, at, 'r' + std::to_string(at.row) + 'c' + std::to_string(at.column));
    };
    const TableResponse asked =
        table(ui, "Table", count, columns, layout, options, {item, content});
    options.copy = false;
    selection.apply(asked);
    sorts += asked.sort_changed ? 1 : 0;
    refusals += asked.copy_refused ? 1 : 0;
  }
  /// Gives one cell another text.
  void put(RowIndex row, std::size_t column, const std::string& text) {
    cell = [=](Ui& ui, const TableCell& at) {
      if (at.row != row || at.column != column) return false;
      cell_text(ui, at, text);
      return true;
    };
    harness.settle();
  }
  std::vector<float> widths() const {
    std::vector<float> all;
    for (const SemanticNode& node : harness.find_all(Role::ColumnHeader)) {
      all.push_back(node.rect.width);
    }
    return all;
  }

  std::vector<TableColumn> columns;
  RowIndex count;
  ListOptions options;
  TableLayout layout;
  RowSelection selection;
  int sorts = 0;
  int refusals = 0;
  std::function<void(Ui&)> around;
  /// Returns false for the usual text.
  std::function<bool(Ui&, const TableCell&)> cell;
  Harness harness{[this](Ui& ui) { declare(ui); }, {.size = {400, 264}}};
};

}  // namespace zui::test
