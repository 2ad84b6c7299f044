#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <zui/base/edit_phase.hpp>
#include <zui/ui/cursor.hpp>
#include <zui/ui/events.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Options for interact(): which input a box takes.
struct Interaction {
  bool focusable = false;         ///< The box can have the keyboard focus.
  bool tab_stop = true;           ///< Tab visits the box, if it is focusable.
  bool keys_click = true;         ///< Enter and Space click the box while it has the focus.
  bool focus_ring = true;         ///< A ring is drawn around the box when the keyboard focuses it.
  bool text_input = false;        ///< The focused box takes text, so typing fires no shortcuts.
  bool wheel = false;             ///< The box takes the wheel, also over its descendants.
  Cursor cursor = Cursor::Arrow;  ///< The pointer's shape over the box.
  bool secret = false;            ///< The box takes a password, which the host should not record.
  /// Keys elsewhere do what a click on this box does, so the audit does not require a tab stop.
  bool has_shortcut = false;
};

/// What happened to a widget in this pass. It converts to true when `clicked` or `changed` is set.
struct Response : EditPhases {
  bool hovered = false;      ///< The pointer is over the box, and no other box has captured it.
  bool pressed = false;      ///< The left button went down on the box in this pass.
  bool held = false;         ///< That button is still down, wherever the pointer is now.
  bool released = false;     ///< That button came up in this pass, wherever the pointer was.
  bool interrupted = false;  ///< The press ended without a release; see CaptureEnd.
  /// Pressed and released over the box, or activated by a key or a screen reader. For a box that
  /// follows the pointer with pointer_input(), the end of a drag is not a click.
  bool clicked = false;
  bool double_clicked = false;   ///< This press is the second of a double-click.
  bool context_clicked = false;  ///< Right-clicked, or Menu or Shift+F10 was pressed on the box.
  bool focused = false;          ///< The box has the keyboard focus.
  bool focus_gained = false;     ///< The box got the focus in this pass.
  /// Commit typed text now: the box lost the focus, or a command is about to run.
  bool should_commit = false;
  /// The pointer has moved over 4 pixels since a button went down on the box, so this press is a
  /// drag. It stays set up to and including the pass in which the press ends.
  bool dragged = false;
  Id id = Id::None;  ///< The box's ID.

  explicit operator bool() const { return clicked || changed; }
};

/// Makes the current box take input, and returns what it received. A press of any button goes to
/// the innermost interactive box under the pointer. That box captures the pointer: it gets all
/// pointer input until the button comes up.
///
///     box(ui, {.width = 24, .height = 24}, [&] { if (interact(ui).clicked) save(); });
Response interact(Ui& ui, const Interaction& interaction = {});

/// Returns whether the current box or one of its ancestors is disabled.
bool is_disabled(Ui& ui);

// The pointer

/// Why a pointer capture ended. Every capture ends exactly once.
enum class CaptureEnd : std::uint8_t {
  Released,      ///< The button came up.
  Escape,        ///< The user pressed Escape.
  FocusLost,     ///< The window lost the focus, or the host withheld the pointer.
  OwnerGone,     ///< The box is gone or disabled, or the context was destroyed.
  ModalOpened,   ///< A modal or a popup took the input.
  TokenDropped,  ///< The PointerCapture was destroyed.
};

/// One position of a captured pointer.
struct PointerSample {
  Vec2d position{};       ///< In logical window pixels.
  Modifiers modifiers{};  ///< The modifiers that were held there.
};

/// The pointer input for one box in this pass. All boxes see `position`. Only the box that takes
/// the wheel sees `wheel`, and only the box with the capture sees the rest.
struct PointerInput {
  Vec2d position{};        ///< In logical window pixels. Keeps its value when the pointer leaves.
  bool captured = false;   ///< The box still has the capture after this pass's events.
  Vec2d press_position{};  ///< Where the capture began, in logical window pixels.
  PointerButton button = PointerButton::Left;  ///< The button that began the capture.
  int clicks = 0;  ///< 1 for a single press, 2 for a double-click, 3 for a triple click.
  /// Every position that the pointer went through in this pass, before `pressed` or `ended`.
  std::span<const PointerSample> path{};
  std::optional<PointerButton> pressed{};  ///< A button that went down in this pass.
  std::optional<CaptureEnd> ended{};       ///< Set in the pass in which the capture ends.
  Vec2d wheel{};                           ///< In notches; see WheelEvent.
};

/// Returns the current box's pointer input, for drags and the wheel. The box must call interact().
PointerInput pointer_input(Ui& ui);
/// Lets the current box's drag go on past the screen's edge, until its capture ends. It is for a
/// drag that uses only the distance moved, since the pointer may be hidden meanwhile.
///
///     if (interact(ui).dragged) endless_drag(ui);
void endless_drag(Ui& ui);

/// The directions in which a box can use the wheel. With Shift held, up counts as left and down as
/// right, if the box has room for either.
struct WheelRoom {
  bool up = false;     ///< Positive Y.
  bool down = false;   ///< Negative Y.
  bool left = false;   ///< Positive X.
  bool right = false;  ///< Negative X.
};

/// Says where the current box has room to move. Notches in other directions go to the boxes around
/// it. Several calls add up. With none, a box that takes the wheel gets every notch.
///
///     allow_wheel(ui, {.up = zoom < 8, .down = zoom > 1});
void allow_wheel(Ui& ui, const WheelRoom& room);

/// Returns whether the pointer is over the current box or a descendant, and no popup blocks it.
bool contains_pointer(Ui& ui);
/// Returns whether any box has captured the pointer.
bool pointer_captured(Ui& ui);
/// Returns the files dropped on the current box or a descendant. Only the first caller gets them.
std::span<const std::string> take_dropped_files(Ui& ui);

namespace detail {
struct CaptureState;
}

/// A token for a pointer capture, for a gesture whose state lives outside its widget. Destroying
/// the token ends the capture. It reports any other end, even after its box or context is gone.
class PointerCapture {
 public:
  PointerCapture() = default;
  PointerCapture(PointerCapture&& other) noexcept = default;
  PointerCapture& operator=(PointerCapture&& other) noexcept;
  ~PointerCapture();

  bool held() const;                        ///< Whether the capture is still active.
  std::optional<CaptureEnd> ended() const;  ///< Why it ended. Empty while held, or with no capture.

 private:
  friend PointerCapture capture_pointer(Ui& ui, CallSite site);
  std::shared_ptr<detail::CaptureState> state_;
};

/// Returns the token for the current box's capture. Call it at most once for each press on the box.
///
///     if (interact(ui).pressed) state<PointerCapture>(ui) = capture_pointer(ui);
[[nodiscard]] PointerCapture capture_pointer(Ui& ui, CallSite site = CallSite::current());

// The keyboard. A key goes to the box with the capture, or else to the one with the focus. If that
// box does not take it, it may fire a command, move the focus or dismiss a popup, a pass later.

/// Returns the modifier keys that are held.
Modifiers modifiers(Ui& ui);
/// Returns whether a key is down, by its position on a US keyboard, so WASD works in any layout.
/// Frames keep coming while it returns true. Except for the modifiers, it is false while the user
/// types in a field, and outside an open menu, popup or modal.
bool key_held(Ui& ui, Key physical);
/// Returns the key that went down or repeated for the current box in this pass, if not yet taken.
/// Escape and Menu never repeat, and Enter and Space repeat only in a box that takes text.
std::optional<Chord> pending_key(Ui& ui);
/// If the pending key is `chord`, consumes it and returns true.
bool take_key(Ui& ui, Chord chord);
/// Like take_key(), for a key that acts once however long it is held: a repeat is consumed, and
/// gives false.
bool take_first_press(Ui& ui, Chord chord);
/// Returns the text that was typed into the current box in this pass.
std::string_view typed_text(Ui& ui);
/// Returns an input method's uncommitted text for the current box. Meanwhile, it gets all keys.
std::string_view composition(Ui& ui);
/// Tells the host where the caret is, in logical window pixels, for placing an input method.
void set_caret_rect(Ui& ui, const Rect& rect);

// Assistive software

/// Returns a screen reader's request for the current box in this pass, or null. interact() handles
/// Click and Focus. The value is never NaN, but the value and the selection may be out of range.
const ActionEvent* pending_action(Ui& ui);

// Focus

/// Moves the keyboard focus to a box, from the next pass on. Id::None clears the focus.
void set_focus(Ui& ui, Id id);
/// Returns the box that has the keyboard focus, or Id::None.
Id focused_id(Ui& ui);
/// Returns whether the current box or a descendant has the focus.
bool contains_focus(Ui& ui);
/// Returns whether any descendant declared so far in the current box is a tab stop.
bool contains_tab_stop(Ui& ui);
/// Returns whether to show focus rings: the keyboard was used more recently than the pointer.
bool focus_visible(Ui& ui);

/// Makes the current box's content one tab stop. Tab enters where it last left, or at the first.
void focus_group(Ui& ui);

enum class FocusStep : std::uint8_t { Next, Previous, First, Last };
/// Moves the focus among the current box's focusable descendants, tab stops or not, and wraps
/// around at the ends. It skips popups, and takes effect after this pass.
void move_focus(Ui& ui, FocusStep step);

/// Returns the rectangle to scroll into view, in the pass after the keyboard moved the focus to a
/// descendant of the current box, or typed in one.
std::optional<Rect> focus_to_reveal(Ui& ui);

/// Traps the pointer, the focus and shortcuts inside the current box, as a popup or a modal does.
/// The pointer may also reach `also`, an ancestor such as a menu bar. Of several such boxes, the
/// one that appeared last is on top and has the input. The box takes the focus unless a descendant
/// does, and gives it back when it disappears. Returns true when the user presses Escape or presses
/// outside the box.
bool confine_input(Ui& ui, Id also = Id::None);

}  // namespace zui
