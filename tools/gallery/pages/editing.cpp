// Passwords, and text of many lines. An area lays out only what is in view, so it can hold a large
// file. A right click or the Menu key offers Cut, Copy and Paste.

#include <zui/ui/widgets/fields.hpp>

#include "page.hpp"

namespace gallery {

void editing_page(Ui& ui) {
  struct Data {
    std::string password = "open sesame";
    bool revealed = false;
    std::string notes =
        "Enter starts a line, and Ctrl+Enter commits. Long lines wrap to the "
        "width, and Up and Down keep their column.\n\nمرحبا بالعالم 123";
    std::string code;
  };
  auto& data = state<Data>(ui);

  example(ui, "Password", [&] {
    text_field(ui, "Password", data.password, {.password = !data.revealed});
    checkbox(ui, "Show it", data.revealed);
  });
  example(ui, "Many lines", [&] {
    text_area(ui, "Notes", data.notes);
    text_area(ui, "Read only", data.notes, {.height = 56, .read_only = true});
  });
  example(ui, "A large text", [&] {
    text_area(ui, "Code", data.code,
              {.height = 140, .label = LabelPlace::Inside, .font = FontId::Mono});
    if (button(ui, "Add a megabyte")) {
      for (int line = 0; line < 40'000; ++line) {
        data.code += "values[" + std::to_string(line) + "] = sample();\n";
      }
    }
  });
}

}  // namespace gallery
