#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <zui/base/rect.hpp>
#include <zui/ui/keys.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

enum class PointerButton : std::uint8_t { Left, Right, Middle };

/// The pointer moved. While a button is down, it may be outside the window.
struct PointerMoveEvent {
  Vec2d position{};  ///< In logical window pixels.
};

/// The pointer left the window.
struct PointerLeaveEvent {};

/// A pointer button went down or up, at the position of the last PointerMoveEvent.
struct ButtonEvent {
  PointerButton button = PointerButton::Left;  ///< Which button.
  bool down = true;                            ///< False for a release.
};

/// The wheel turned, or a touchpad scrolled.
struct WheelEvent {
  Vec2d notches{};  ///< May be fractional. Positive Y scrolls up, and positive X scrolls left.
};

/// A key went down or up. Modifiers are keys too: send one event when the first of a left and right
/// pair goes down, and one when the last comes up. Do not send AltGr as Alt.
struct KeyEvent {
  /// The key's label in the user's layout. If no Key matches, as on a Russian layout, leave it None
  /// and `physical` is used.
  Key key = Key::None;
  Key physical = Key::None;  ///< The key at that position on a US keyboard. None: same as `key`.
  bool down = true;          ///< False for a release.
  bool repeat = false;       ///< True for the auto-repeat of a held key.
  /// The digit or punctuation that the key types with Shift and AltGr as they are, if that is not
  /// `key`: Slash for Shift+7 on a German layout. Its shortcuts fire too. Default: none.
  Key symbol = Key::None;
  /// The key's label if no Key matches, such as U+0444 on a Russian layout, for menu letters.
  char32_t letter = 0;
};

/// The user typed text, or an input method committed it. This ends any composition.
struct TextEvent {
  std::string text{};  ///< UTF-8.
};

/// An input method changed its uncommitted (pre-edit) text.
struct CompositionEvent {
  std::string text{};  ///< UTF-8. Empty text ends the composition.
  /// The caret's offset in `text`, in bytes. Default: at the end.
  std::size_t caret = std::string::npos;
};

/// The window gained or lost the focus. Losing it releases all keys, buttons and the capture.
struct WindowFocusEvent {
  bool focused = true;  ///< False when the focus was lost.
};

/// The user asked to close an os_window(). A request to close the main window is for the host.
struct WindowCloseEvent {};

/// Files from the desktop were dropped at the pointer's position.
struct FileDropEvent {
  std::vector<std::string> paths{};  ///< One path for each file.
};

/// A request from assistive software, such as a screen reader. Each one also focuses its target.
struct ActionEvent {
  enum class Action : std::uint8_t {
    Click,
    Focus,
    SetValue,     ///< Sets a number to `value`.
    SetText,      ///< Replaces all the text with `text`, as one edit.
    Select,       ///< Selects `selection`.
    ReplaceText,  ///< Selects `selection`, and types `text` over it.
  };

  Id target = Id::None;           ///< A node of the semantic tree.
  Action action = Action::Click;  ///< What to do.
  double value = 0;               ///< For SetValue.
  std::string text{};             ///< For SetText and ReplaceText.
  TextSelection selection{};      ///< For Select and ReplaceText.
};

/// One input event, for Context::push_event().
struct Event {
  Seconds time{};  ///< When it happened, on FrameInput::now's clock. Used to detect double-clicks.
  /// What happened.
  std::variant<PointerMoveEvent, PointerLeaveEvent, ButtonEvent, WheelEvent, KeyEvent, TextEvent,
               CompositionEvent, WindowFocusEvent, FileDropEvent, ActionEvent, WindowCloseEvent>
      what{};
  /// The WindowOutput::id of the window that it came from. Default: the main window.
  Id window = Id::None;
};

}  // namespace zui
