#include "code/colors.hpp"

#include <zui/ui/widgets/code_lexer.hpp>

namespace zui {
namespace {

bool is_light(const Theme& theme) { return theme.text.g < theme.panel.g; }

}  // namespace

Color code_color(const Theme& theme, CodeToken token) {
  // The theme's colours were chosen for a panel, and must also be read on a selection.
  const auto legible = [&](Color color) {
    return mix(color, theme.text, is_light(theme) ? 0.08F : 0.2F);
  };
  Color violet = mix(theme.axis_x, theme.axis_z, 0.3F);
  violet.b = theme.axis_z.b;
  switch (token) {
    case CodeToken::Plain: break;
    case CodeToken::Keyword: return legible(violet);
    case CodeToken::Type: return legible(mix(theme.axis_y, theme.axis_z, 0.55F));
    case CodeToken::Number: return legible(mix(theme.warning, theme.axis_x, 0.25F));
    case CodeToken::String: return legible(theme.axis_y);
    case CodeToken::Comment: return theme.muted_text;
    case CodeToken::Directive:
    case CodeToken::Key: return legible(theme.axis_z);
  }
  return theme.text;
}

namespace detail {

Look code_editor_look(const Theme& theme, bool focused) {
  const Color border = theme.field_border == Color{} ? theme.line : theme.field_border;
  return {is_light(theme) ? theme.popup : theme.tab_strip, focused ? theme.focus_ring : border,
          theme.control_radius};
}

Color severity_color(const Theme& theme, CodeSeverity severity) {
  if (severity == CodeSeverity::Note) return theme.axis_z;
  return severity == CodeSeverity::Warning ? theme.warning : theme.error;
}

Color code_selection_fill(const Theme& theme) {
  return is_light(theme) ? theme.active_row : theme.selected_row;
}

}  // namespace detail
}  // namespace zui
