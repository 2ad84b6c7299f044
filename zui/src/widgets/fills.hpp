#pragma once

#include <zui/ui/widgets/basic.hpp>

#include "frame/core.hpp"

namespace zui::detail {

/// Theme::field or Theme::accent, as it looks under the pointer or while pressed.
Color hovered_fill(const Theme& theme, bool accent, bool pressed);

// These write each colour in its place: a whole Look that is returned gets taken apart into bytes.

/// The body of control_look(). `look` must be empty.
[[gnu::always_inline]] inline void fill_in_control_look(Look& look, const Theme& theme,
                                                        const Response& response, ButtonKind kind) {
  const bool accent = kind == ButtonKind::Primary;
  look.radius = theme.control_radius;
  if (response.hovered) [[unlikely]] {
    look.background = hovered_fill(theme, accent, response.held);
  } else if (kind != ButtonKind::Flat) {
    look.background = theme.*(accent ? &Theme::accent : &Theme::field);
  }
  if (kind == ButtonKind::Normal) look.border = theme.field_border;
}

/// Gives the current box the look of a text or number field.
[[gnu::always_inline]] inline void set_field_look(Ui& ui, const Response& response, bool typing) {
  const Theme& theme = ui.theme();
  Look& look = core(ui).current().look;
  look.background = theme.field;
  if (!typing && (response.hovered || response.held)) [[unlikely]] {
    look.background = hovered_fill(theme, false, response.held);
  }
  look.border = theme.*(typing ? &Theme::focus_ring : &Theme::field_border);
  look.radius = theme.control_radius;
}

}  // namespace zui::detail
