#pragma once

#include <zui/base/color.hpp>

namespace zui {

/// Every colour and measure that the widgets use, in logical pixels. The default is the dark theme.
struct Theme {
  Color window = rgb(0x121316);
  Color tab_strip = rgb(0x17181C);
  Color panel = rgb(0x1D1F24);
  Color popup = rgb(0x24272D);
  Color field = rgb(0x2A2D34);
  Color field_hovered = rgb(0x343841);
  Color field_pressed = rgb(0x3A3F49);
  /// Around controls; transparent where the fill alone sets them apart.
  Color field_border{};
  /// Separators and the edges of popups.
  Color line = rgb(0x30333B);
  Color shadow = {0, 0, 0, 110};

  Color text = rgb(0xE4E6EB);
  Color muted_text = rgb(0xA0A6B2);
  Color accent = rgb(0x2F6FDE);
  Color accent_hovered = rgb(0x2A63C8);
  Color accent_pressed = rgb(0x2456AE);
  Color text_on_accent = rgb(0xFFFFFF);
  Color focus_ring = rgb(0x5B9DFF);
  Color selected_row = rgb(0x263A5A);
  Color active_row = rgb(0x2F5291);
  Color warning = rgb(0xFFC24B);
  Color error = rgb(0xFF7A82);

  Color axis_x = rgb(0xFF6670);
  Color axis_y = rgb(0x7ED957);
  Color axis_z = rgb(0x5B9DFF);

  float font_size = 13;
  float icon_size = 16;
  /// The height of controls and rows.
  float row_height = 24;
  float control_radius = 4;
  float panel_radius = 6;
  float gutter = 4;
  /// The column that a field's label takes beside it.
  float label_width = 72;
  /// Makes every transition end at once.
  bool reduced_motion = false;

  friend bool operator==(const Theme&, const Theme&) = default;
};

Theme dark_theme();
Theme light_theme();
Theme high_contrast_theme();

}  // namespace zui
