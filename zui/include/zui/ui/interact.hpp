#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <zui/base/edit_phase.hpp>
#include <zui/ui/events.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

enum class Cursor : std::uint8_t { Arrow, Text, Hand, Crosshair, ResizeX, ResizeY, Move };

struct Interaction {
  bool focusable = false;
  /// Whether Tab visits it, if it is focusable.
  bool tab_stop = true;
  /// Whether Enter and Space click it while it has the focus.
  bool keys_click = true;
  /// Whether the keyboard focus draws a ring round it.
  bool focus_ring = true;
  /// It takes typing while it has the focus, so keys that type do not fire shortcuts.
  bool text_input = false;
  /// It takes the wheel for itself and all within it.
  bool wheel = false;
  Cursor cursor = Cursor::Arrow;
  /// What is typed into it is a password, which the host should not record.
  bool secret = false;
  /// Keys that go to another box do what a click on it does, so the audit asks for no tab stop.
  bool has_shortcut = false;
};

/// What happened to a widget in this pass. It is true when the widget was clicked or changed.
struct Response : EditPhases {
  /// The pointer is over it and nothing else has the capture.
  bool hovered = false;
  /// The left button went down on it, is still down, and came up, wherever the pointer then was.
  bool pressed = false;
  bool held = false;
  bool released = false;
  /// The press ended with no release: Escape, lost focus, or another CaptureEnd.
  bool interrupted = false;
  /// Pressed and released over it, or activated by a key or a screen reader.
  bool clicked = false;
  /// Comes with `pressed`, on the second press.
  bool double_clicked = false;
  /// Clicked with the right button, or the Menu key while focused.
  bool context_clicked = false;
  bool focused = false;
  bool focus_gained = false;
  /// It lost the focus, or a command is about to run: the time to commit what was typed.
  bool should_commit = false;
  Id id = Id::None;

  explicit operator bool() const { return clicked || changed; }
};

/// Makes the current box take input, and says what it got. A press of any button goes to the
/// innermost such box under the pointer, which then has the capture until that button comes up.
Response interact(Ui& ui, const Interaction& interaction = {});

/// Whether the current box, or one around it, is disabled.
bool is_disabled(Ui& ui);

// The pointer

/// Why a capture ended. Each ends exactly once.
enum class CaptureEnd : std::uint8_t {
  Released,
  Escape,
  FocusLost,
  OwnerGone,
  ModalOpened,
  TokenDropped,
};

struct PointerSample {
  Vec2d position{};
  Modifiers modifiers{};
};

/// The pointer as the current box may see it in this pass. Only `position` is shared by all boxes.
struct PointerInput {
  /// In logical window pixels; the last known one after the pointer has left.
  Vec2d position{};
  /// Whether this box has the capture after this pass's events.
  bool captured = false;
  /// Where and with which button the capture began, and 2 or 3 for a double or triple click.
  Vec2d press_position{};
  PointerButton button = PointerButton::Left;
  int clicks = 0;
  /// Every position that the captured pointer went through, before any of what follows.
  std::span<const PointerSample> path{};
  /// The button that began the capture, or another one during it.
  std::optional<PointerButton> pressed{};
  std::optional<CaptureEnd> ended{};
  Vec2d wheel{};
};

PointerInput pointer_input(Ui& ui);

/// Whether the pointer is over the current box or one within it, and may reach it.
bool contains_pointer(Ui& ui);
/// Whether any box has the capture.
bool pointer_captured(Ui& ui);
/// Files dropped on the current box or within it. The first box to ask takes them.
std::span<const std::string> take_dropped_files(Ui& ui);

namespace detail {
struct CaptureState;
}

/// A hold on the capture, for a gesture that lives outside its widget. Dropping it ends the
/// capture, and it learns of any other end even when its box is gone. It may outlive the context.
class PointerCapture {
 public:
  PointerCapture() = default;
  PointerCapture(PointerCapture&& other) noexcept = default;
  PointerCapture& operator=(PointerCapture&& other) noexcept;
  ~PointerCapture();

  bool held() const;
  /// Nothing while it is held, and for an empty token.
  std::optional<CaptureEnd> ended() const;

 private:
  friend PointerCapture capture_pointer(Ui& ui, CallSite site);
  std::shared_ptr<detail::CaptureState> state_;
};

/// The token for the capture that a press gave to the current box. There is one for each capture.
[[nodiscard]] PointerCapture capture_pointer(Ui& ui, CallSite site = CallSite::current());

// The keyboard. A key goes to the box with the capture, or else to the one with the focus. If that
// box does not take it, it may fire a command, move the focus or dismiss a popup, a pass later.

Modifiers modifiers(Ui& ui);
/// Whether the key in that place on a US keyboard is down, so WASD stays where it is.
bool key_held(Ui& ui, Key physical);
/// The key that went down or repeated for the current box in this pass, unless it was taken.
std::optional<Chord> pending_key(Ui& ui);
/// Takes the pending key if it is `chord`.
bool take_key(Ui& ui, Chord chord);
/// The text that was typed for the current box in this pass.
std::string_view typed_text(Ui& ui);
/// What an input method is composing for the current box. Keys are its own meanwhile.
std::string_view composition(Ui& ui);
/// Tells the host where an input method should put its window.
void set_caret_rect(Ui& ui, const Rect& rect);

// Assistive software

/// What a screen reader asks of the current box in this pass, or null. interact() deals with Click
/// and Focus. A value is never NaN, but it and a selection may be out of range.
const ActionEvent* pending_action(Ui& ui);

// Focus

/// Moves the focus, from the next pass on. Id::None clears it.
void set_focus(Ui& ui, Id id);
Id focused_id(Ui& ui);
/// Whether the focus is on the current box or within it.
bool contains_focus(Ui& ui);
/// Whether Tab visits anything that has been declared within the current box so far.
bool contains_tab_stop(Ui& ui);
/// Whether the keyboard, rather than the pointer, was used last.
bool focus_visible(Ui& ui);

/// Makes all within the current box one tab stop: the box where Tab last left it, or the first.
void focus_group(Ui& ui);

enum class FocusStep : std::uint8_t { Next, Previous, First, Last };
/// Moves the focus among the focusable boxes within the current one, tab stops or not, wrapping
/// round. Popups within it are passed over. It takes effect after this pass.
void move_focus(Ui& ui, FocusStep step);

/// The focused box's rectangle, in the one pass after the keyboard moved the focus to it, if it
/// lies within the current box. A scroll area brings it into view.
std::optional<Rect> focus_to_reveal(Ui& ui);

/// Keeps the pointer, the focus and shortcuts within the current box, as a popup or a modal does;
/// the pointer may also reach `also`, an enclosing box such as a menu bar. The last box to ask
/// wins. It takes the focus unless something within it does, and gives it back when it goes.
/// Returns true when the user presses outside it or presses Escape.
bool confine_input(Ui& ui, Id also = Id::None);

}  // namespace zui
