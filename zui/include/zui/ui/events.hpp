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

/// In logical window pixels. While a button is down it may lie outside the window.
struct PointerMoveEvent {
  Vec2d position{};
};

struct PointerLeaveEvent {};

/// At the position of the last PointerMoveEvent.
struct ButtonEvent {
  PointerButton button = PointerButton::Left;
  bool down = true;
};

/// In notches, with fractions from touchpads. Positive Y is away from the user, which scrolls up;
/// positive X scrolls left.
struct WheelEvent {
  Vec2d notches{};
};

/// Modifiers are keys like any other: send one event when the first of a pair goes down, and one
/// when the last comes up. AltGr is not Alt.
struct KeyEvent {
  /// What the key is labelled in the user's layout. Leave it None where that is no Key, as on a
  /// Russian layout, and `physical` stands in.
  Key key = Key::None;
  /// The key in that place on a US keyboard. None means the same as `key`.
  Key physical = Key::None;
  bool down = true;
  bool repeat = false;
};

/// Committed text, in UTF-8. It ends any composition.
struct TextEvent {
  std::string text{};
};

/// What an input method shows before it commits. Empty text ends the composition.
struct CompositionEvent {
  std::string text{};
};

/// Losing focus releases every key and button, and ends the capture.
struct WindowFocusEvent {
  bool focused = true;
};

/// Files from the desktop, dropped at the pointer.
struct FileDropEvent {
  std::vector<std::string> paths{};
};

/// What assistive software asks of a node of the semantic tree. Each also focuses the node.
struct ActionEvent {
  enum class Action : std::uint8_t {
    Click,
    Focus,
    SetValue,     ///< To `value`.
    SetText,      ///< To `text`, as one whole edit.
    Select,       ///< `selection`.
    ReplaceText,  ///< Selects `selection`, and types `text` over it.
  };

  Id target = Id::None;
  Action action = Action::Click;
  double value = 0;
  std::string text{};
  TextSelection selection{};
};

struct Event {
  /// When it happened, on the frames' clock. Double-clicks go by this.
  Seconds time{};
  std::variant<PointerMoveEvent, PointerLeaveEvent, ButtonEvent, WheelEvent, KeyEvent, TextEvent,
               CompositionEvent, WindowFocusEvent, FileDropEvent, ActionEvent>
      what{};
};

}  // namespace zui
