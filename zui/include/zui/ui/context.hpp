#pragma once

// All that a host needs to run a UI: Context, from <zui/ui/host.hpp>, and its output.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <zui/render_data/frame.hpp>
#include <zui/ui/host.hpp>
#include <zui/ui/window_placement.hpp>

namespace zui {

/// An OS window for the host to keep open, besides the main one.
struct WindowOutput {
  Id id = Id::None;     ///< Identifies the window in events and from one frame to the next.
  std::string title{};  ///< UTF-8.
  /// Where to open the window. Move it there again whenever `placement_version` changes.
  WindowPlacement placement{};
  std::uint32_t placement_version = 0;  ///< Rises when the program changes `placement`.
  Vec2 min_size{};                      ///< In logical pixels.
  /// What to draw. All windows share their textures, whose updates are in FrameOutput::frame.
  Frame frame{};
  /// Keep it in front of the main window. False while that shows a modal, or a popup under this.
  bool above_main = true;
};

/// The result of one frame, as plain data. The `wants_` flags tell a host that has its own UI or
/// camera which input to leave to ZUI.
struct FrameOutput {
  /// What to draw. Its texture updates and picks are sent only once, so if you skip this frame,
  /// pass it to the next one's Frame::absorb().
  Frame frame{};
  Cursor cursor = Cursor::Arrow;  ///< The pointer shape to show.
  std::optional<Rect> caret{};  ///< The text caret in logical pixels, for placing an input method.
  /// The pointer is over the UI, or a popup is open. A drag belongs to the side on which it began.
  /// This is already false in the frame in which a drag ends outside the UI, so to ignore that
  /// drag's last events, also check the previous frame's value.
  bool wants_pointer = false;
  bool wants_keyboard = false;  ///< A control has the keyboard focus.
  bool wants_text = false;      ///< Typed text would go to the focused control.
  bool typing_secret = false;   ///< A password field had the focus: do not record keys or text.
  bool input_waiting = false;   ///< Some events are still queued for the next frame.
  /// When to run the next frame even without input. If empty, the host can sleep until an event.
  std::optional<Seconds> next_frame{};
  /// Set while an animation or queued input needs more frames, with the reason and the call site. A
  /// blinking caret or a tooltip's delay only sets `next_frame`.
  std::optional<Diagnostic> unsettled{};
  std::vector<Diagnostic> diagnostics{};  ///< Misuse found in this frame.
  int passes = 0;                         ///< How many times the UI function ran.
  /// The drag under way called endless_drag(), so the screen's edge should not stop the pointer.
  bool endless_drag = false;

  /// The other OS windows. Open those that are new, and close those that are no longer listed.
  std::vector<WindowOutput> windows{};
  /// The window that has the pointer, or in which its drag began. Id::None is the main window.
  Id pointer_window = Id::None;
  Id keyboard_window = Id::None;  ///< The window that has the focused control, and `caret`.
  /// Bring `keyboard_window` to the front: the focus has gone there, or a modal waits there.
  bool raise_keyboard_window = false;
  /// The focused control shows an input method's composition. If that ends without the input method
  /// knowing, as when the focus moves, the host should reset the input method.
  bool composing = false;
};

}  // namespace zui
