// Virtual lists declare only the rows in view, so ten million cost what ten do. A selection is kept
// as ranges: try Shift+End and Ctrl+A.

#include <string>

#include <zui/ui/widgets/row_selection.hpp>

#include "page.hpp"

namespace gallery {

void lists_page(Ui& ui) {
  struct Data {
    RowSelection selection;
    RowIndex messages = 40;
  };
  auto& data = state<Data>(ui);
  const BoxOptions frame{.width = grow(), .padding = 1, .look = {.border = ui.theme().line}};

  example(ui, "Ten million rows", [&] {
    // All names start alike, so there is nothing to find by typing.
    ListOptions options{.height = 216, .type_to_find = false};
    row(ui, {.gap = 12}, [&] {
      if (button(ui, "Go to row 9999990")) options.reveal = 9'999'990;
      label(ui, std::to_string(data.selection.count()) + " selected");
    });
    std::string text;
    const auto item = [&](RowIndex row) {
      text = "Row " + std::to_string(row);
      return ListItem{.text = text, .icon = Icon::Cube, .selected = data.selection.contains(row)};
    };
    box(ui, frame, [&] { data.selection.apply(list_box(ui, "Rows", 10'000'000, options, item)); });
  });
  example(ui, "Rows of any height, following the end", [&] {
    if (button(ui, "Add a message", {.icon = Icon::Add})) ++data.messages;
    const auto message = [&](RowIndex row) {
      std::string text = "Message " + std::to_string(row + 1) + ".";
      for (RowIndex more = row * 7 % 5; more > 0; --more) text += " It wraps to fit the list.";
      box(ui, {.width = grow(), .padding = {12, 4}},
          [&] { label(ui, text, {.width = grow(), .overflow = Overflow::Wrap}); });
    };
    const ListOptions options{.height = 168, .measure_rows = true, .follow_end = true};
    box(ui, frame, [&] { virtual_list(ui, "Messages", data.messages, options, message); });
  });
}

}  // namespace gallery
