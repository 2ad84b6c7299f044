#include <algorithm>
#include <cmath>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/inlined.hpp"

namespace zui {

namespace inlined = detail::inlined;

void label(Ui& ui, std::string_view text, const LabelOptions& options, CallSite site) {
  const inlined::OpenBox open(ui,
                              {.key = options.key,
                               .width = options.width,
                               .height = options.height,
                               .align_x = options.align},
                              site);
  const TextStyle style{options.color, options.size, options.font, options.overflow};
  inlined::describe(ui, Role::Label, inlined::set_only_text(ui, text, style));
}

void heading(Ui& ui, std::string_view text, CallSite site) {
  const inlined::OpenBox open(ui, {.height = ui.theme().row_height}, site);
  inlined::describe(ui, Role::Heading, inlined::set_text(ui, text, {.font = FontId::Semibold}));
}

void icon(Ui& ui, Icon shown, Color color, CallSite site) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox open(
      ui, {.width = theme.icon_size, .height = theme.icon_size, .align_x = Align::Center}, site);
  inlined::set_icon(ui, shown, color == Color{} ? theme.muted_text : color, theme.icon_size);
}

void separator(Ui& ui, Flow flow, CallSite site) {
  // A whole number of physical pixels, so it is equally thick wherever it falls.
  const Size thickness = std::max(1.0F, std::floor(ui.scale())) / ui.scale();
  const bool in_row = flow == Flow::Row;
  box(ui,
      {.width = in_row ? thickness : grow(),
       .height = in_row ? grow() : thickness,
       .look = {.background = ui.theme().line}},
      site);
}

}  // namespace zui
