// Progress bar, spinner and toast. Motion stops when the widget is no longer declared, and the
// program then sleeps.

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/display.hpp>

#include "page.hpp"

namespace gallery {

void feedback_page(Ui& ui) {
  struct Data {
    int done = 26;
    bool busy = true;
    Toasts messages;
  };
  auto& data = state<Data>(ui);

  example(ui, "Known progress", [&] {
    progress_bar(ui, "Baking light", data.done / 40.0);
    progress_bar(ui, "Textures", data.done / 40.0, {.text = std::to_string(data.done) + " of 40"});
    slider(ui, "Done", data.done, {.min = 0, .max = 40});
  });
  example(ui, "Unknown progress", [&] {
    toggle(ui, "Busy", data.busy);
    if (!data.busy) return;
    progress_bar(ui, "Connecting", std::nullopt);
    row(ui, {.height = 32, .gap = 12}, [&] {
      spinner(ui, "Loading");
      spinner(ui, "Saving", {.size = 28});
    });
  });
  example(ui, "Toasts", [&] {
    row(ui, {.gap = 8}, [&] {
      Toasts& messages = data.messages;
      if (button(ui, "Info")) messages.add("3 objects copied");
      if (button(ui, "Success")) messages.add("Saved courtyard.glb", {.kind = ToastKind::Success});
      if (button(ui, "Warning")) messages.add("A texture is missing", {.kind = ToastKind::Warning});
      if (button(ui, "Error")) {
        messages.add("Cannot save courtyard.glb: there is no space left on the device.",
                     {.kind = ToastKind::Error});
      }
    });
  });
  toasts(ui, data.messages);
}

}  // namespace gallery
