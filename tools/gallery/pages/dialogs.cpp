// Tooltip, popup and modal. A popup or a modal keeps the focus, and gives it back when it closes.

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "page.hpp"

namespace gallery {

void dialogs_page(Ui& ui) {
  struct Data {
    bool settings = false;
    bool snap = true;
    double step = 0.25;
    bool renaming = false;
    std::string name = "Crate";
    std::string typed;
  };
  auto& data = state<Data>(ui);

  example(ui, "Tooltip", [&] {
    row(ui, {.gap = 6}, [&] {
      icon(ui, Icon::Info);
      label(ui, "Rest the pointer here");
    });
    tooltip(ui, "A tooltip describes the widget or box before it");
    button(ui, "Bake", {.disabled = true});
    tooltip(ui, {.at_pointer = true}, [&] {
      heading(ui, "Nothing to bake");
      label(ui, "Add a light first", {.color = ui.theme().muted_text});
    });
  });
  example(ui, "Popup", [&] {
    box(ui, {}, [&] {
      if (button(ui, "Snapping", {.icon = Icon::Grid})) data.settings = !data.settings;
      popup(ui, "Snap settings", data.settings, {.width = 220, .gap = 4, .padding = 12}, [&] {
        toggle(ui, "Snap to the grid", data.snap);
        number_field(ui, "Step", data.step, {.min = 0.01, .unit = Unit::Metres});
      });
    });
  });
  example(ui, "Modal", [&] {
    if (button(ui, "Rename " + data.name)) {
      data.typed = data.name;
      data.renaming = true;
    }
    modal(ui, "Rename", data.renaming, {.width = 360}, [&] {
      const bool entered = text_field(ui, "Name", data.typed).clicked;
      row(ui, {.width = grow(), .align_x = Align::End, .gap = 8}, [&] {
        if (button(ui, "Cancel")) data.renaming = false;
        if (button(ui, "Rename", {.kind = ButtonKind::Primary}) || entered) {
          data.name = data.typed;
          data.renaming = false;
        }
      });
    });
  });
}

}  // namespace gallery
