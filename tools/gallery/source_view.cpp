#include "source_view.hpp"

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/code_editor.hpp>

#include "page.hpp"

namespace gallery {

void source_view(Ui& ui, std::string_view file, std::string_view source) {
  row(ui, {.width = grow(), .height = 40, .gap = 6, .padding = {12, 0, 8, 0}}, [&] {
    icon(ui, Icon::File);
    label(ui, file, {.width = grow()});
    if (icon_button(ui, Icon::Copy, "Copy the source")) ui.set_clipboard(source);
  });
  separator(ui);
  box(ui, {.width = grow(), .height = grow()}, [&] {
    semantics(ui, {.name = "Source"});
    code_view(ui, "Code", source, {.key = file, .lexer = lex_c, .border = false, .font_size = 12});
  });
}

}  // namespace gallery
