// OS windows. Another window is declared as a popup is, and shares the program's data, commands and
// drags. In a browser, it floats inside the page.

#include <string>

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "page.hpp"

namespace gallery {

void os_windows_page(Ui& ui) {
  struct Data {
    bool mixer = false;
    double volume = 0.6;
    bool draft = false;
    bool asking = false;
    std::string text;
  };
  auto& data = state<Data>(ui);

  example(ui, "The same value in two windows", [&] {
    if (button(ui, "Open the mixer", {.disabled = data.mixer})) data.mixer = true;
    slider(ui, "Volume", data.volume);
    os_window(ui, "Mixer", data.mixer, {.size = {320, 120}}, [&] {
      slider(ui, "Volume", data.volume);
      note(ui, "Move this window to another monitor, and it takes that one's scale.");
    });
  });
  example(ui, "A question before it closes", [&] {
    if (button(ui, "Write a draft", {.disabled = data.draft})) data.draft = true;
    bool open = data.draft;
    os_window(ui, "Draft", open, {.size = {420, 240}, .min_size = {360, 160}}, [&] {
      text_area(ui, "Text", data.text, {.width = grow(), .height = grow()});
      modal(ui, "Discard the draft?", data.asking, [&] {
        row(ui, {.width = grow(), .align_x = Align::End, .gap = 8}, [&] {
          if (button(ui, "Cancel")) data.asking = false;
          if (button(ui, "Discard", {.kind = ButtonKind::Primary})) {
            data.asking = data.draft = false;
            data.text.clear();
          }
        });
      });
    });
    if (data.draft && !open) data.asking = data.draft = !data.text.empty();
  });
  note(ui,
       "A docked panel needs no code for this: see \"New window\" in a tab's menu, under Docking.");
}

}  // namespace gallery
