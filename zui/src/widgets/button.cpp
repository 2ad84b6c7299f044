#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

namespace zui {

Look control_look(const Theme& theme, const Response& response, ButtonKind kind) {
  const auto by_state = [&](Color rest, Color hovered, Color pressed) {
    if (!response.hovered) return rest;
    return response.held ? pressed : hovered;
  };
  Look look{.radius = theme.control_radius};
  if (kind == ButtonKind::Primary) {
    look.background = by_state(theme.accent, theme.accent_hovered, theme.accent_pressed);
  } else if (kind == ButtonKind::Flat) {
    look.background = by_state({}, theme.field_hovered, theme.field_pressed);
  } else {
    look.background = by_state(theme.field, theme.field_hovered, theme.field_pressed);
    look.border = theme.field_border;
  }
  return look;
}

Response button(Ui& ui, std::string_view text, const ButtonOptions& options, CallSite site) {
  const Theme& theme = ui.theme();
  // Dimmed text on a dimmed accent cannot be read.
  const bool plain = options.kind == ButtonKind::Primary && (options.disabled || is_disabled(ui));
  const ButtonKind kind = plain ? ButtonKind::Normal : options.kind;
  const Color color = kind == ButtonKind::Primary ? theme.text_on_accent : theme.text;
  const bool has_icon = options.icon != Icon::None;
  const auto body = [&] {
    const Response response = interact(ui, {.focusable = true});
    set_look(ui, control_look(theme, response, kind));
    semantics(ui, {.role = Role::Button, .name = text});
    if (has_icon) {
      icon(ui, options.icon, kind == ButtonKind::Primary ? color : theme.muted_text);
      box(ui, {}, [&] { set_text(ui, text, {.color = color}); });
    } else {
      set_text(ui, text, {.color = color});
    }
    if (!options.tooltip.empty()) tooltip(ui, options.tooltip);
    return response;
  };
  return row(ui,
             {.key = options.key,
              .width = options.width,
              .height = theme.row_height,
              .align_x = Align::Center,
              .gap = 6,
              .padding = {has_icon ? 8.0F : 12.0F, 0, 12, 0},
              .disabled = options.disabled},
             body, site);
}

Response icon_button(Ui& ui, Icon shown, std::string_view name, const IconButtonOptions& options,
                     CallSite site) {
  const Theme& theme = ui.theme();
  const bool on = options.checked.value_or(false);
  const auto body = [&] {
    const Response response = interact(
        ui, {.focusable = true, .tab_stop = options.tab_stop, .has_shortcut = !options.tab_stop});
    set_look(ui, control_look(theme, response, on ? ButtonKind::Primary : ButtonKind::Flat));
    const Color off_color = response.hovered ? theme.text : theme.muted_text;
    set_icon(ui, shown, on ? theme.text_on_accent : off_color);
    semantics(ui, {.role = Role::Button, .name = name, .checked = options.checked});
    tooltip(ui, name, options.shortcut);
    return response;
  };
  return box(ui,
             {.key = options.key,
              .width = theme.row_height,
              .height = theme.row_height,
              .align_x = Align::Center,
              .disabled = options.disabled},
             body, site);
}

void command_button(Ui& ui, std::string_view name, CallSite site) {
  const Command found = find_command(ui, name).value_or(Command{.disabled = true});
  const IconButtonOptions options{
      .checked = found.checked, .disabled = found.disabled, .shortcut = found.shortcut};
  if (icon_button(ui, found.icon, name, options, site)) run_command(ui, name, site);
}

}  // namespace zui
