#pragma once

#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

struct LabelOptions {
  BoxKey key{};
  Size width{};
  Size height{};
  Align align = Align::Start;
  /// Transparent means the theme's text colour, and a size of zero the theme's size.
  Color color{};
  float size = 0;
  FontId font = FontId::Regular;
  Overflow overflow = Overflow::Ellipsis;
};

void label(Ui& ui, std::string_view text, const LabelOptions& options = {},
           CallSite site = CallSite::current());
void heading(Ui& ui, std::string_view text, CallSite site = CallSite::current());

/// An icon that only decorates. Transparent means the theme's muted text colour.
void icon(Ui& ui, Icon shown, Color color = {}, CallSite site = CallSite::current());

/// A line across a column, or with Flow::Row, across a row.
void separator(Ui& ui, Flow flow = Flow::Column, CallSite site = CallSite::current());

enum class ButtonKind : std::uint8_t {
  Normal,
  Primary,  ///< In the accent colour: the main action, or a tool that is switched on.
  Flat,     ///< With no fill until hovered.
};

struct ButtonOptions {
  BoxKey key{};
  Size width{};
  Icon icon = Icon::None;
  ButtonKind kind = ButtonKind::Normal;
  bool disabled = false;
  std::string_view tooltip{};
};

/// True when clicked.
Response button(Ui& ui, std::string_view text, const ButtonOptions& options = {},
                CallSite site = CallSite::current());

struct IconButtonOptions {
  BoxKey key{};
  /// Makes it a button that is on or off.
  std::optional<bool> checked{};
  bool disabled = false;
  /// Only shown, in the tooltip.
  Chord shortcut{};
  /// Turn it off only where the keyboard has another way to do the same, such as a menu.
  bool tab_stop = true;
};

/// A square button. `name` is its tooltip and its accessible name.
Response icon_button(Ui& ui, Icon shown, std::string_view name,
                     const IconButtonOptions& options = {}, CallSite site = CallSite::current());

/// The icon button of a command declared anywhere in the frame, with its icon, shortcut and state.
void command_button(Ui& ui, std::string_view name, CallSite site = CallSite::current());

struct CheckboxOptions {
  BoxKey key{};
  /// Without it, `name` is only the accessible name.
  bool show_label = true;
  /// Shows a dash, for several values that differ. A click then switches `value` on.
  bool mixed = false;
  bool disabled = false;
};

Response checkbox(Ui& ui, std::string_view name, bool& value, const CheckboxOptions& options = {},
                  CallSite site = CallSite::current());

/// Gives the current box a tooltip, which shows once the pointer has rested on it.
void tooltip(Ui& ui, std::string_view text, Chord shortcut = {});

/// The fill of a control in that state, for widgets of your own.
Look control_look(const Theme& theme, const Response& response,
                  ButtonKind kind = ButtonKind::Normal);

}  // namespace zui
