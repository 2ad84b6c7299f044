#include <zui/ui/theme.hpp>

namespace zui {

Theme dark_theme() { return {}; }

Theme light_theme() {
  return {.window = rgb(0xDADDE3),
          .tab_strip = rgb(0xE7E9ED),
          .panel = rgb(0xF7F8FA),
          .popup = rgb(0xFFFFFF),
          .field = rgb(0xE6E8ED),
          .field_hovered = rgb(0xDBDEE5),
          .field_pressed = rgb(0xCFD3DC),
          .line = rgb(0xD2D5DC),
          .shadow = {20, 24, 32, 56},
          .text = rgb(0x1B1E24),
          .muted_text = rgb(0x4D5463),
          .focus_ring = rgb(0x1B56BE),
          .selected_row = rgb(0xD9E6FB),
          .active_row = rgb(0xBCD3F8),
          .warning = rgb(0x7A4E00),
          .error = rgb(0xB01E2A),
          .axis_x = rgb(0xB81F2D),
          .axis_y = rgb(0x276B0E),
          .axis_z = rgb(0x1B56BE)};
}

Theme high_contrast_theme() {
  return {.window = rgb(0x000000),
          .tab_strip = rgb(0x000000),
          .panel = rgb(0x0B0B0D),
          .popup = rgb(0x000000),
          .field = rgb(0x000000),
          .field_hovered = rgb(0x2A2A2E),
          .field_pressed = rgb(0x3C3C42),
          .field_border = rgb(0xB4B8C2),
          .line = rgb(0x8A8F9A),
          .text = rgb(0xFFFFFF),
          .muted_text = rgb(0xD6D9E0),
          .accent = rgb(0x7DB4FF),
          .accent_hovered = rgb(0x9DC6FF),
          .accent_pressed = rgb(0xBCD8FF),
          .text_on_accent = rgb(0x000000),
          .focus_ring = rgb(0xFFD83D),
          .selected_row = rgb(0x16336B),
          .active_row = rgb(0x1E479A),
          .warning = rgb(0xFFD83D),
          .error = rgb(0xFF9AA0),
          .axis_x = rgb(0xFF8890),
          .axis_y = rgb(0x8FF065),
          .axis_z = rgb(0x8ABBFF)};
}

Theme compact_theme(Theme theme) {
  theme.font_size = 12;
  theme.icon_size = 14;
  theme.row_height = 20;
  theme.control_radius = 3;
  theme.panel_radius = 4;
  theme.gutter = 3;
  theme.control_padding = 8;
  theme.field_padding = 6;
  theme.panel_padding = 8;
  theme.gap = 6;
  theme.icon_gap = 4;
  return theme;
}

}  // namespace zui
