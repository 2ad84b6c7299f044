#pragma once

// What every menu looks like, whoever steers it.

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "widgets/menu_letters.hpp"

namespace zui::detail {

inline BoxOptions menu_box(const Theme& theme) {
  constexpr float least_width = 180;
  return {.width = fit().at_least(least_width),
          .padding = 4,
          .look = {theme.popup, theme.line, theme.panel_radius}};
}

inline BoxOptions menu_item_box(const Theme& theme, const MenuItemOptions& options) {
  return {.key = options.key,
          .width = grow(),
          .height = theme.row_height,
          .gap = theme.gap,
          .padding = {theme.field_padding, 0},
          .disabled = options.disabled};
}

/// The content of an item's row. Returns the key of the item's letter.
inline Key show_menu_item(Ui& ui, std::string_view text, const MenuItemOptions& options, bool lit,
                          MenuLetters& letters) {
  const Theme& theme = ui.theme();
  const Letter letter = letters.add(ui, text);
  if (lit) set_look(ui, {.background = theme.active_row, .radius = theme.control_radius});
  const Color quiet = lit ? theme.text : theme.muted_text;
  icon(ui, options.checked.value_or(false) ? Icon::Check : options.icon, quiet);
  box(ui, {.width = grow(), .padding = {0, 0, 2 * theme.gap, 0}},
      [&] { letters.set_label(ui, text, letter); });
  if (options.shortcut.key != Key::None) {
    box(ui, {}, [&] { set_text(ui, to_string(options.shortcut), {.color = quiet}); });
  }
  return key_of_letter(letter);
}

}  // namespace zui::detail
