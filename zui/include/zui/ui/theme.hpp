#pragma once

#include <zui/base/color.hpp>

namespace zui {

/// The widgets' colours, and their sizes in logical pixels. The default is dark_theme(). If you
/// change `field` or `accent` and leave its hovered and pressed colours, those become shades of it.
struct Theme {
  Color window = rgb(0x121316);         ///< The window's background.
  Color tab_strip = rgb(0x17181C);      ///< Behind tabs, table headers, plots and canvases.
  Color panel = rgb(0x1D1F24);          ///< The background of panels and modals.
  Color popup = rgb(0x24272D);          ///< The background of menus and popups.
  Color field = rgb(0x2A2D34);          ///< The fill of fields and buttons.
  Color field_hovered = rgb(0x343841);  ///< That fill under the pointer.
  Color field_pressed = rgb(0x3A3F49);  ///< That fill while pressed.
  Color field_border{};                 ///< Around controls. Default: none.
  Color line = rgb(0x30333B);           ///< Separators and the edges of popups.
  Color shadow = {0, 0, 0, 110};        ///< Under popups and tooltips.

  Color text = rgb(0xE4E6EB);            ///< Ordinary text.
  Color muted_text = rgb(0xA0A6B2);      ///< Field labels, icons and secondary text.
  Color accent = rgb(0x2F6FDE);          ///< The fill of primary and checked controls.
  Color accent_hovered = rgb(0x2A63C8);  ///< That fill under the pointer.
  Color accent_pressed = rgb(0x2456AE);  ///< That fill while pressed.
  Color text_on_accent = rgb(0xFFFFFF);  ///< Text and icons on that fill.
  Color focus_ring = rgb(0x5B9DFF);      ///< Around the control with the keyboard focus.
  Color selected_row = rgb(0x263A5A);    ///< Behind selected rows.
  Color active_row = rgb(0x2F5291);      ///< Behind the active one of the selected rows.
  Color warning = rgb(0xFFC24B);         ///< Text and icons of warnings.
  Color error = rgb(0xFF7A82);           ///< Text and icons of errors.

  Color axis_x = rgb(0xFF6670);  ///< The X axis.
  Color axis_y = rgb(0x7ED957);  ///< The Y axis.
  Color axis_z = rgb(0x5B9DFF);  ///< The Z axis, and also links and spinners.

  float font_size = 13;         ///< The default size of text.
  float icon_size = 16;         ///< The default size of icons.
  float row_height = 24;        ///< The height of controls and rows.
  float control_radius = 4;     ///< The corner radius of controls.
  float panel_radius = 6;       ///< The corner radius of panels and popups.
  float gutter = 4;             ///< The space between panels, and between a label and its field.
  float label_width = 72;       ///< The width of a field's label, outside a property_grid().
  bool reduced_motion = false;  ///< Ends transitions at once, and stops spinners.

  float control_padding = 12;  ///< Beside the text of buttons and tabs.
  float field_padding = 8;     ///< Beside the text of fields, menu items and table cells.
  float panel_padding = 12;  ///< Around the content of tab pages and dialogs, and beside list rows.
  float gap = 8;  ///< Between the widgets of a tab page or a dialog, and after a checkbox's square.
  float icon_gap = 6;  ///< Between an icon and its text.

  friend bool operator==(const Theme&, const Theme&) = default;
};

Theme dark_theme();
Theme light_theme();
Theme high_contrast_theme();
/// Returns `theme` with smaller text, rows, paddings and gaps, for tools that show a lot of data.
Theme compact_theme(Theme theme = dark_theme());

}  // namespace zui
