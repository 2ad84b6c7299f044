// An UndoStack holds a document that is a plain value. It takes each widget's edit phases, so one
// gesture is one step, and it declares Undo and Redo with their shortcuts.

#include <string>

#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/format.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/undo.hpp>

#include "page.hpp"

namespace gallery {
namespace {

struct Lamp {
  std::string name = "Desk lamp";
  float power = 40;
  Color tint = rgb(0xFFD9A0);
  bool shadows = true;

  bool operator==(const Lamp&) const = default;
};

}  // namespace

void undo_page(Ui& ui) {
  auto& stack = state<UndoStack<Lamp>>(ui);
  undo_commands(ui, stack);
  Lamp& lamp = stack.value;

  example(ui, "A document", [&] {
    toolbar(ui, "History", {.width = grow()}, [&] {
      command_button(ui, "Undo");
      command_button(ui, "Redo");
      label(ui, {.width = grow(), .color = ui.theme().muted_text}, "{} to undo, {} to redo",
            stack.undo_count(), stack.redo_count());
    });
    stack.track(text_field(ui, "Name", lamp.name));
    stack.track(
        slider(ui, "Power", lamp.power, {.min = 0, .max = 100, .decimals = 0, .suffix = " W"}));
    stack.track(color_field(ui, "Tint", lamp.tint));
    stack.track(checkbox(ui, "Shadows", lamp.shadows));
    row(ui, {.gap = 8}, [&] {
      if (button(ui, "Save", {.icon = Icon::Save, .disabled = !stack.modified()})) {
        stack.mark_saved();
      }
      if (button(ui, "Reset")) {
        lamp = {};
        stack.commit();
      }
    });
    note(ui, "Undoing back to the saved state disables Save again.");
  });
  example(ui, "A formatted label", [&] {
    label(ui, "{} uses {:.2f} kWh a day", lamp.name, lamp.power * 24 / 1000);
    note(ui, "The format string is checked against its values when it is compiled.");
  });
}

}  // namespace gallery
