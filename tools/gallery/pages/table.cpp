// A table of ten million rows. Click a header to sort, drag it to move its column, drag its edge to
// resize, and right-click it to hide columns.

#include <array>
#include <string>

#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/table.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr RowIndex frame_count = 10'000'000;

enum Column : std::size_t { Frame, Time, Draws, Pass };
constexpr std::array<TableColumn, 4> columns{{
    {.name = "Frame", .width = 132, .hideable = false},
    {.name = "Time", .width = 124, .align = Align::End},
    {.name = "Draws", .width = 72, .align = Align::End, .sortable = false},
    {.name = "Slowest pass", .width = 144, .sortable = false},
}};

std::string text_of(RowIndex frame, std::size_t column) {
  constexpr std::array passes{"Scene", "Tone map", "Selection outline", "Grid", "Interface"};
  switch (column) {
    case Frame: return "Frame " + std::to_string(frame + 1);
    case Time: return std::to_string(frame * 16) + " ms";
    case Draws: return std::to_string(frame * 7919 % 1200 + 40);
    default: return passes[static_cast<std::size_t>(frame * frame % 11 % 5)];
  }
}

}  // namespace

void table_page(Ui& ui) {
  struct Data {
    TableLayout layout{.sort = TableSort{Frame}};
    RowSelection selection;
  };
  auto& data = state<Data>(ui);
  std::string name;
  const auto frame_at = [&](RowIndex row) {
    return data.layout.sort->descending ? frame_count - 1 - row : row;
  };
  const auto item = [&](RowIndex row) {
    name = text_of(frame_at(row), Frame);
    return ListItem{.text = name, .selected = data.selection.contains(row)};
  };
  const auto cell = [&](const TableCell& at) {
    cell_text(ui, at, text_of(frame_at(at.row), at.column));
  };

  example(ui, "Frames", [&] {
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}}, [&] {
      const TableResponse asked =
          table(ui, "Frames", frame_count, columns, data.layout, {.height = 384}, {item, cell});
      data.selection.apply(asked);
      if (asked.sort_changed) data.selection.clear();
    });
    note(ui, std::to_string(data.selection.count()) + " selected");
    note(ui,
         "Tab goes from the rows to the headers. There, Enter sorts, Shift with an arrow resizes, "
         "Ctrl with an arrow moves, and the Menu key opens the list of columns.");
  });
}

}  // namespace gallery
