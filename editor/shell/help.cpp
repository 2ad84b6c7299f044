#include "help.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace editor {

using namespace zui;

namespace {

constexpr auto gestures = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Select", "Click, or drag a box"},
    {"Add, toggle", "Shift, Ctrl + click"},
    {"Orbit", "Middle or Alt + drag"},
    {"Pan", "Shift + orbit"},
    {"Zoom", "Wheel"},
    {"Fly", "Right button + WASD"},
    {"While dragging: snap", "Ctrl"},
    {"While dragging: fine", "Shift"},
    {"To a vertex, a surface", "V, C"},
    {"Drag a copy", "Hold D, then drag"},
    {"Turn a dragged asset", "[ and ]"},
    {"An exact value or sum", "Type it, then Enter"},
    {"Cancel a drag", "Escape"},
});

void entry(Ui& ui, std::string_view what, std::string_view how) {
  row(ui, {.width = grow(), .height = 20, .gap = 8}, [&] {
    label(ui, what, {.width = grow()});
    label(ui, how, {.color = ui.theme().muted_text});
  });
}

}  // namespace

void shortcuts_sheet(Ui& ui, bool& open) {
  modal(ui, "Shortcuts", open, {.width = 840}, [&] {
    std::vector<Command> commands = list_commands(ui);
    std::erase_if(commands, [](const Command& c) { return c.shortcut.key == Key::None; });
    const std::size_t half = (commands.size() + 1) / 2;
    row(ui, {.width = grow(), .align_y = Align::Start, .gap = 32}, [&] {
      for (const auto part : {std::span(commands).first(half), std::span(commands).subspan(half)}) {
        column(ui, {.width = grow(3)}, [&] {
          for (const Command& listed : part) entry(ui, listed.name, to_string(listed.shortcut));
        });
      }
      column(ui, {.width = grow(4)}, [&] {
        for (const auto& [what, how] : gestures) entry(ui, what, how);
      });
    });
    row(ui, {.width = grow(), .align_x = Align::End}, [&] {
      if (button(ui, "Close")) open = false;
    });
  });
}

}  // namespace editor
