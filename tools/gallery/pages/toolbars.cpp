// A command is declared once, with its name, icon and shortcut. Toolbars, menus, tooltips and the
// command palette all take it from there.

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "page.hpp"

namespace gallery {

void toolbars_page(Ui& ui) {
  struct Data {
    int boxes = 3;
    int size = 1;
    bool grid = true;
    bool palette = false;
  };
  auto& data = state<Data>(ui);

  if (command(ui, {.name = "Add a box", .shortcut = "ctrl+b", .icon = Icon::Add})) ++data.boxes;
  const Command remove{.name = "Remove a box",
                       .shortcut = "delete",
                       .icon = Icon::Delete,
                       .disabled = data.boxes == 0};
  if (command(ui, remove)) --data.boxes;
  if (command(ui, {.name = "Grid", .shortcut = "g", .icon = Icon::Grid, .checked = data.grid})) {
    data.grid = !data.grid;
  }

  example(ui, "Toolbar", [&] {
    toolbar(ui, "Boxes", {.width = grow()}, [&] {
      command_button(ui, "Add a box");
      command_button(ui, "Remove a box");
      separator(ui, Flow::Row);
      command_button(ui, "Grid");
      segmented(ui, "Size", data.size, {"Small", "Large"}, {.label = LabelPlace::Hidden});
      spacer(ui);
      menu(ui, "More", {}, [&] {
        command_item(ui, "Add a box");
        command_item(ui, "Remove a box");
      });
    });
    const float side = data.size == 0 ? 24 : 48;
    const Look look{ui.theme().selected_row, data.grid ? ui.theme().focus_ring : Color{}, 4};
    box(ui, {.width = grow(), .height = fit().at_least(48), .flow = Flow::Wrap, .gap = 8}, [&] {
      for (int at = 0; at < data.boxes; ++at)
        box(ui, {.width = side, .height = side, .look = look});
    });
    note(ui, "A toolbar is one tab stop, and the arrow keys move within it.");
  });
  example(ui, "Command palette", [&] {
    if (button(ui, "Search commands", {.icon = Icon::Search})) data.palette = true;
    command_palette(ui, data.palette);
    note(ui, "In the gallery, Ctrl+P opens it from any page.");
  });
}

}  // namespace gallery
