#pragma once

#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/window_placement.hpp>

namespace zui {

/// Options for os_window(). Lengths are in logical pixels.
struct OsWindowOptions {
  BoxKey key{};                 ///< Identity among siblings. Default: from the call site.
  Vec2 size{480, 360};          ///< The size at which it opens, unless the call has a placement.
  Vec2 min_size{160, 90};       ///< The smallest that the user can make it.
  float gap = from_theme;       ///< Space between the children.
  Insets padding = from_theme;  ///< Space around the content.
};

/// Shows `body` in another OS window while `open` is true, as a column that fills the window. There
/// Ui::scale(), Ui::window_size() and all positions are that window's. Where the host has only one
/// window, as in a browser, it floats inside that one.
///
/// A request to close the window commits any typed text, and then clears `open`. To ask a question
/// first, set `open` again after the call.
///
///     os_window(ui, "Notes", open, [&] { text_area(ui, "Text", notes); });
void os_window(Ui& ui, std::string_view title, bool& open, const OsWindowOptions& options,
               FunctionRef<void()> body, CallSite site = CallSite::current());
inline void os_window(Ui& ui, std::string_view title, bool& open, FunctionRef<void()> body,
                      CallSite site = CallSite::current()) {
  os_window(ui, title, open, {}, body, site);
}
/// The same, for a window whose size and position the program keeps. `placement` follows the
/// window, and the window follows any change that the program makes to `placement`.
void os_window(Ui& ui, std::string_view title, bool& open, WindowPlacement& placement,
               const OsWindowOptions& options, FunctionRef<void()> body,
               CallSite site = CallSite::current());

/// Returns whether the host can open more OS windows; see FrameInput::can_open_windows.
bool can_open_windows(const Ui& ui);
/// Returns the WindowOutput::id of the OS window that shows the current box, or Id::None for the
/// main window.
Id current_os_window(const Ui& ui);

}  // namespace zui
