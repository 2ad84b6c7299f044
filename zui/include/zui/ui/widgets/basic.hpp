#pragma once

#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

/// Options for label().
struct LabelOptions {
  BoxKey key{};                   ///< Identity among siblings. Default: from the call site.
  Size width{};                   ///< Default: fits the content.
  Size height{};                  ///< Default: fits the content.
  Align align = Align::Start;     ///< Horizontal alignment of the text.
  Color color{};                  ///< Default (transparent): Theme::text.
  float size = 0;                 ///< Font size in logical pixels. Default (0): Theme::font_size.
  FontId font = FontId::Regular;  ///< An embedded font, or one from TextEngine::add_font().
  Overflow overflow = Overflow::Ellipsis;  ///< What happens when the label is too narrow.
};

/// Shows text.
///
///     label(ui, "Nothing is selected", {.color = ui.theme().muted_text});
void label(Ui& ui, std::string_view text, const LabelOptions& options = {},
           CallSite site = CallSite::current());
/// Shows a semibold title, one row high.
///
///     heading(ui, "Transform");
void heading(Ui& ui, std::string_view text, CallSite site = CallSite::current());

/// Shows a decorative icon, which screen readers skip. The default colour is Theme::muted_text.
///
///     icon(ui, Icon::Warning, ui.theme().warning);
void icon(Ui& ui, Icon shown, Color color = {}, CallSite site = CallSite::current());

/// Draws a dividing line. `flow` is the parent's: the line is horizontal in a column.
///
///     separator(ui, Flow::Row);
void separator(Ui& ui, Flow flow = Flow::Column, CallSite site = CallSite::current());

enum class ButtonKind : std::uint8_t {
  Normal,   ///< Filled like a field.
  Primary,  ///< In the accent colour, for the main action or a tool that is switched on.
  Flat,     ///< Not filled until hovered.
};

/// Options for button().
struct ButtonOptions {
  BoxKey key{};                          ///< Identity among siblings. Default: from the call site.
  Size width{};                          ///< Default: fits the content.
  Icon icon = Icon::None;                ///< Shown before the text.
  ButtonKind kind = ButtonKind::Normal;  ///< How the button is filled.
  bool disabled = false;                 ///< Dims the widget and blocks its input.
  OwnedText tooltip{};                   ///< Default: none.
};

/// A push button. The response is true when it is clicked.
///
///     if (button(ui, "Save", {.icon = Icon::Save})) save();
Response button(Ui& ui, std::string_view text, const ButtonOptions& options = {},
                CallSite site = CallSite::current());

/// Options for icon_button().
struct IconButtonOptions {
  BoxKey key{};  ///< Identity among siblings. Default: from the call site.
  /// Makes it a toggle button in this state. Default: a push button.
  std::optional<bool> checked{};
  bool disabled = false;  ///< Dims the widget and blocks its input.
  Chord shortcut{};       ///< Only shown in the tooltip. Declare a command() to make it work.
  /// Tab visits the button. Turn this off only if a menu or a shortcut does the same thing.
  bool tab_stop = true;
};

/// A square button with an icon. `name` is its tooltip and its accessible name.
///
///     if (icon_button(ui, Icon::Save, "Save")) save();
Response icon_button(Ui& ui, Icon shown, std::string_view name,
                     const IconButtonOptions& options = {}, CallSite site = CallSite::current());

/// An icon button that runs a command() declared anywhere in the frame, and shows its state.
///
///     command_button(ui, "Save");
void command_button(Ui& ui, std::string_view name, CallSite site = CallSite::current());

/// Options for checkbox().
struct CheckboxOptions {
  BoxKey key{};            ///< Identity among siblings. Default: from the call site.
  bool show_label = true;  ///< If false, `name` is only the accessible name.
  bool mixed = false;      ///< Shows a dash, for several values that differ. A click sets true.
  bool disabled = false;   ///< Dims the widget and blocks its input.
};

/// A checkbox that edits `value`. The response is true when `value` changes.
///
///     checkbox(ui, "Visible", visible);
Response checkbox(Ui& ui, std::string_view name, bool& value, const CheckboxOptions& options = {},
                  CallSite site = CallSite::current());

/// Options for tooltip().
struct TooltipOptions {
  bool at_pointer = false;  ///< Follows the pointer. Default: under the widget.
  float max_width = 360;    ///< In logical pixels. Longer text wraps.
};

/// Gives a tooltip to the widget or box just declared, disabled or not. It appears once the pointer
/// has rested there. Inside a control of your own, or in a box with no children, it describes the
/// current box. Empty text shows nothing.
///
///     button(ui, "Go");
///     tooltip(ui, "Starts the run");
void tooltip(Ui& ui, std::string_view text, Chord shortcut = {},
             CallSite site = CallSite::current());

/// A tooltip with a column of any widgets, which take no input. `body` runs only while it is shown.
///
///     label(ui, name);
///     tooltip(ui, {.at_pointer = true}, [&] { heading(ui, name); label(ui, notes); });
void tooltip(Ui& ui, const TooltipOptions& options, FunctionRef<void()> body,
             CallSite site = CallSite::current());
inline void tooltip(Ui& ui, FunctionRef<void()> body, CallSite site = CallSite::current()) {
  tooltip(ui, TooltipOptions{}, body, site);
}

namespace detail {
void text_tooltip(Ui& ui, std::string_view text, Chord shortcut, const TooltipOptions& options,
                  CallSite site);
}

/// Text with options. It is a template only so that `{}` means no shortcut.
///
///     tooltip(ui, "12 ms", {.at_pointer = true});
template <class = void>
void tooltip(Ui& ui, std::string_view text, const TooltipOptions& options,
             CallSite site = CallSite::current()) {
  detail::text_tooltip(ui, text, {}, options, site);
}

/// Returns a button's look for the hovered or pressed state in `response`, for your own widgets.
Look control_look(const Theme& theme, const Response& response,
                  ButtonKind kind = ButtonKind::Normal);

}  // namespace zui
