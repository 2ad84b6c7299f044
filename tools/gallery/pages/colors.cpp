// The colour field and its picker. The picker keeps its hue while the colour passes through grey.

#include <zui/ui/widgets/color.hpp>

#include "page.hpp"

namespace gallery {

void colors_page(Ui& ui) {
  struct Data {
    Color base = rgb(0xC08A52);
    Color glass = {64, 160, 220, 150};
  };
  auto& data = state<Data>(ui);

  example(ui, "Fields", [&] {
    color_field(ui, "Base", data.base);
    color_field(ui, "Glass", data.glass, {.alpha = true});
    note(ui, "Click one to open its picker. Ctrl+C and Ctrl+V copy and paste the code.");
  });
  example(ui, "The picker by itself",
          [&] { color_picker(ui, "Picker", data.glass, {.width = 280, .alpha = true}); });
}

}  // namespace gallery
