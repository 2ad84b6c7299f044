#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/inlined.hpp"
#include "frame/misuse.hpp"
#include "frame/widget_support.hpp"
#include "widgets/fills.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

/// `theme.*variant`, unless that was left as a stock theme has it for another fill. Then it is a
/// shade of the fill, so that a red button does not turn grey under the pointer.
Color variant_of(const Theme& theme, Color Theme::* fill, Color Theme::* variant, float amount) {
  bool left_over = false;
  for (const Theme& stock : {dark_theme(), light_theme(), high_contrast_theme()}) {
    if (stock.*variant != theme.*variant) continue;
    if (stock.*fill == theme.*fill) return theme.*variant;
    left_over = true;
  }
  if (!left_over) return theme.*variant;
  const Color rest = theme.*fill;
  const bool near_black = std::max({rest.r, rest.g, rest.b}) < 96;
  return mix(rest, rgb(near_black ? 0xFFFFFF : 0x000000), near_black ? amount / 2 : amount);
}

}  // namespace

Color detail::hovered_fill(const Theme& theme, bool accent, bool pressed) {
  const auto fill = accent ? &Theme::accent : &Theme::field;
  if (pressed)
    return variant_of(theme, fill, accent ? &Theme::accent_pressed : &Theme::field_pressed, 0.22F);
  return variant_of(theme, fill, accent ? &Theme::accent_hovered : &Theme::field_hovered, 0.12F);
}

Look control_look(const Theme& theme, const Response& response, ButtonKind kind) {
  Look look;
  detail::fill_in_control_look(look, theme, response, kind);
  return look;
}

Response button(Ui& ui, std::string_view text, const ButtonOptions& options, CallSite site) {
  const Theme& theme = ui.theme();
  // Dimmed text on a dimmed accent cannot be read.
  const bool plain = options.kind == ButtonKind::Primary && (options.disabled || is_disabled(ui));
  const ButtonKind kind = plain ? ButtonKind::Normal : options.kind;
  const Color color = kind == ButtonKind::Primary ? theme.text_on_accent : theme.text;
  const bool has_icon = options.icon != Icon::None;
  const inlined::OpenBox open(ui,
                              {.key = options.key,
                               .width = options.width,
                               .height = theme.row_height,
                               .flow = Flow::Row,
                               .align_x = Align::Center,
                               .gap = theme.icon_gap,
                               .padding = {theme.control_padding * (has_icon ? 2.0F : 3.0F) / 3, 0,
                                           theme.control_padding, 0},
                               .disabled = options.disabled},
                              site);
  Response response = inlined::interact_as(ui, {text}, {.focusable = true});
  detail::fill_in_control_look(detail::core(ui).current().look, theme, response, kind);
  if (has_icon) {
    inlined::describe(ui, Role::Button, inlined::store(ui, text));
    icon(ui, options.icon, kind == ButtonKind::Primary ? color : theme.muted_text);
    const inlined::OpenBox words(ui, {}, CallSite::current());
    inlined::set_text(ui, text, {.color = color});
  } else {
    inlined::describe(ui, Role::Button, inlined::set_text(ui, text, {.color = color}));
  }
  if (!options.tooltip.empty()) tooltip(ui, options.tooltip);
  inlined::report(ui, response);
  return response;
}

Response icon_button(Ui& ui, Icon shown, std::string_view name, const IconButtonOptions& options,
                     CallSite site) {
  const Theme& theme = ui.theme();
  const bool on = options.checked.value_or(false);
  const inlined::OpenBox open(ui,
                              {.key = options.key,
                               .width = theme.row_height,
                               .height = theme.row_height,
                               .align_x = Align::Center,
                               .disabled = options.disabled},
                              site);
  Response response = inlined::interact_as(
      ui, {name},
      {.focusable = true, .tab_stop = options.tab_stop, .has_shortcut = !options.tab_stop});
  detail::Node& node = detail::core(ui).current();
  detail::fill_in_control_look(node.look, theme, response,
                               on ? ButtonKind::Primary : ButtonKind::Flat);
  const Color off_color = response.hovered ? theme.text : theme.muted_text;
  inlined::set_icon(ui, shown, on ? theme.text_on_accent : off_color, theme.icon_size);
  inlined::describe(ui, Role::Button, inlined::store(ui, name));
  node.checked = options.checked;
  tooltip(ui, name, options.shortcut);
  inlined::report(ui, response);
  return response;
}

void command_button(Ui& ui, std::string_view name, CallSite site) {
  const Command found = detail::named_command(ui, name, site);
  const IconButtonOptions options{
      .checked = found.checked, .disabled = found.disabled, .shortcut = found.shortcut};
  if (icon_button(ui, found.icon, name, options, site)) run_command(ui, name, site);
}

}  // namespace zui
