// A table of ten million rows. Click a header to sort, drag it to move its column, drag its edge to
// resize, double-click the edge to fit, and right-click to hide columns.

#include <array>
#include <optional>
#include <string>

#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/key_selection.hpp>
#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/table.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr RowIndex frame_count = 10'000'000;

enum Column : std::size_t { Frame, Time, Draws, Pass };
constexpr std::array<TableColumn, 4> columns{{
    {.name = "Frame", .width = 132, .hideable = false, .frozen = true},
    {.name = "Time", .width = 124, .align = Align::End},
    {.name = "Draws", .align = Align::End, .sortable = false, .fit = true},
    {.name = "Slowest pass", .width = 144, .sortable = false, .stretch = 1},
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

/// Its rows have keys, so the selection and an edit stay with their part through a sort.
void parts_table(Ui& ui) {
  constexpr std::array<TableColumn, 2> part_columns{
      {{.name = "Part"}, {.name = "Quantity", .sortable = false}}};
  struct Parts {
    std::array<int, 200> quantities{};
    TableLayout layout{.sort = TableSort{}};
    KeySelection selection;
  };
  auto& parts = state<Parts>(ui);
  const RowIndex count = std::ssize(parts.quantities);
  const auto part_at = [&](RowIndex row) {
    return parts.layout.sort->descending ? count - 1 - row : row;
  };
  const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(part_at(row)); };
  const auto row_of = [&](RowKey key) {
    return std::optional(part_at(static_cast<RowIndex>(key)));
  };
  const auto name_at = [&](RowIndex row) { return "Part " + std::to_string(part_at(row) + 1); };
  const auto item = [&](RowIndex row) {
    return ListItem{.text = name_at(row), .selected = parts.selection.contains(key_of(row))};
  };
  const auto cell = [&](const TableCell& at) {
    if (at.column == 0) return cell_text(ui, at, name_at(at.row));
    int& quantity = parts.quantities[static_cast<std::size_t>(part_at(at.row))];
    number_field(ui, "Quantity", quantity, {.label = LabelPlace::Hidden, .min = 0});
  };
  const TableResponse asked = table(ui, "Parts", {count, key_of, row_of}, part_columns,
                                    parts.layout, {.height = 164, .row_height = 28}, {item, cell});
  parts.selection.apply(asked, key_of);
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
      // All names start alike, so there is nothing to find by typing.
      const ListOptions options{.height = 384, .type_to_find = false};
      const TableResponse asked =
          table(ui, "Frames", frame_count, columns, data.layout, options, {item, cell});
      data.selection.apply(asked);
      if (asked.sort_changed) data.selection.clear();
    });
    note(ui, std::to_string(data.selection.count()) + " selected");
    note(ui,
         "Tab goes from the rows to the headers. There, Enter sorts, Shift with an arrow resizes, "
         "Ctrl with an arrow moves, and the Menu key opens the list of columns.");
  });
  example(ui, "Fields in cells", [&] {
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}},
        [&] { parts_table(ui); });
    note(ui, "Tab visits every field. Text that is being typed survives scrolling away.");
  });
}

}  // namespace gallery
