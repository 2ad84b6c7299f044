// Text in any script and any mix of styles. Spans wrap as one paragraph, and whatever is
// selectable is copied by Ctrl+C.

#include <zui/ui/widgets/text.hpp>

#include "page.hpp"

namespace gallery {

void text_page(Ui& ui) {
  const Theme& theme = ui.theme();
  example(ui, "Spans", [&] {
    styled_text(
        ui,
        {{.text = "Saved ", .font = FontId::Semibold, .size = 18},
         {.text = "courtyard.glb", .font = FontId::Mono, .background = theme.field_pressed},
         {" with "},
         {.text = "2 warnings", .color = theme.warning},
         {". Spans share a baseline, and "},
         {.text = "an underline follows its words from one line to the next", .underline = true},
         {"."}},
        {.width = grow(), .selectable = true});
  });
  example(ui, "Scripts", [&] {
    selectable_text(ui, "Model مرحبا 123 سلام loaded");
    selectable_text(ui,
                    "ภาษาไทยเขียนติดกัน · 한국어 글자 · "
                    "👨‍👩‍👧‍👦 🎨");
    selectable_text(ui,
                    "تبقى الفقرة من اليمين إلى اليسار حتى عندما يبدأ أحد سطورها بكلمات مثل "
                    "Vulkan render graph 1.3 أو بأرقام، ثم تعود إلى العربية.",
                    {.width = grow()});
  });
  example(ui, "Too little room", [&] {
    const std::string_view path = "assets/courtyard/props/crates/large/crate_albedo.png";
    label(ui, path, {.width = 220});
    label(ui, path, {.width = 220, .overflow = Overflow::EllipsisMiddle});
  });
  example(ui, "A log of ten million lines", [&] {
    std::string line;
    box(ui,
        {.width = grow(),
         .padding = {1, 4},
         .look = {.border = theme.line, .radius = theme.control_radius}},
        [&] {
          text_list(ui, "Log", 10'000'000, {.list = {.height = 140}}, [&](RowIndex row) {
            const bool slow = row % 5 == 3;
            line = "frame " + std::to_string(row) + (slow ? " missed its deadline" : " presented");
            return TextSpan{line, slow ? theme.warning : theme.text};
          });
        });
    note(ui, "Drag across the rows and past the edge, then copy.");
  });
}

}  // namespace gallery
