#pragma once

#include <algorithm>
#include <bitset>
#include <cmath>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <zui/ui/interact.hpp>

#include "input/device_state.hpp"
#include "input/event_queue.hpp"
#include "input/window_stack.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

struct CaptureState {
  NodeRef owner{};
  PointerButton button = PointerButton::Left;
  bool has_token = false;
  /// A drag and drop has taken it over, and the wheel still goes to what is under the pointer.
  bool carries_payload = false;
  bool endless = false;
  std::optional<CaptureEnd> ended{};
};

inline bool finite(Vec2d v) { return std::isfinite(v.x) && std::isfinite(v.y); }
inline double distance(Vec2d a, Vec2d b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// For Node::wheel_room. It is never zero, which stands for a box that has not said.
constexpr std::uint8_t wheel_bits(const WheelRoom& room) {
  return static_cast<std::uint8_t>(1U | (room.up ? 2U : 0U) | (room.down ? 4U : 0U) |
                                   (room.left ? 8U : 0U) | (room.right ? 16U : 0U));
}

/// What a pass has been given.
enum class PassCause : std::uint8_t {
  Nothing,
  Stream,  ///< Only moves of the pointer and turns of the wheel.
  Event,   ///< A button, a key or the like, or what one led to.
};

struct CommandCall {
  Id owner = Id::None;
  std::uint64_t identity = 0;
};

/// What one pass is told, and which box is told each thing.
struct PassInput {
  /// The box that has the capture, or had it until this pass.
  Id pointer_owner = Id::None;
  std::optional<PointerButton> pressed{};
  std::optional<CaptureEnd> capture_ended{};
  bool pointer_moved = false;
  Id wheel_target = Id::None;
  Vec2d wheel{};
  /// The wheel's target has asked for its input.
  bool wheel_read = false;

  Id key_target = Id::None;
  std::optional<Chord> key{};
  /// KeyEvent::letter of `key`.
  char32_t key_letter = 0;
  bool key_repeats = false;
  /// The repeat of a key that activates. Only a command that repeats may act on it.
  bool key_is_spent = false;
  /// The key has passed the focus by, for what the pointer is over.
  bool key_follows_pointer = false;
  std::string text{};

  Id focus_gained = Id::None;
  Id commit = Id::None;
  Id activated = Id::None;
  Id dismissed = Id::None;
  /// The OS window that the user asked to close.
  Id closed = Id::None;
  std::optional<CommandCall> command{};
  std::optional<ActionEvent> action{};
  std::vector<std::string> files{};
  bool files_taken = false;
};

/// How a host shares the window's input.
struct Sharing {
  bool pointer_withheld = false;
  bool keyboard_withheld = false;
  /// The UI has only a part of the window.
  bool in_area = false;

  friend bool operator==(const Sharing&, const Sharing&) = default;
};

/// Turns the queue of events into one PassInput a pass, and keeps the hover, capture and focus.
///
/// Events are matched against the tree of the pass before, which is what the user last saw.
class Router {
 public:
  void push(Event event) { queue_.push_back(std::move(event)); }
  bool has_events() const { return !queue_.empty(); }
  /// As it will be once every queued event has been taken.
  DeviceState state_after_queue() const;

  /// Makes the next PassInput: what the last pass left over, or else, if `take_events`, the queue
  /// up to the first event that others may depend on.
  PassCause begin_pass(const Tree& shown, bool take_events);
  /// Deals with what the pass did not take or took away. Returns whether it needs another.
  /// `before` is the tree that begin_pass() was given.
  bool end_pass(const Tree& tree, const Tree& before);
  /// Finds what is under the pointer in `tree`. Returns whether that changed.
  bool update_hover(const Tree& tree);

  /// The boxes that input has concerned since begin_frame(). Regions around them must run. With
  /// `finishes_last`, so must those of the frame before, whose second pass this frame stands for.
  void begin_frame(bool finishes_last);
  void invalidate(const Node* node);
  bool is_invalid(Id region) const;

  /// Lets go of what the host now withholds. Returns whether anything changed.
  bool share(const Sharing& sharing, const Tree& shown);
  bool keyboard_withheld() const { return sharing_.keyboard_withheld; }
  /// Whether the pointer concerns the UI, not counting the box `host_box` and what lies under it.
  bool wants_pointer(const Tree& tree, Id host_box) const;

  PassInput pass_input;
  std::vector<PointerSample> path;

  /// Whether the box has the focus or the capture, or this pass ends its edit or activates it.
  bool is_in_use(Id box) const {
    return box == focus_.id || box == pass_input.pointer_owner || box == pass_input.commit ||
           box == pass_input.activated;
  }

  // OS windows, of which Id::None is the main one
  WindowStack windows;
  /// The window that the pointer is in, or in which its capture began.
  Id pointer_window() const { return pointer_window_; }
  /// The window that the pointer is over. Over none, it is pointer_window().
  Id hover_window() const { return hover_window_; }
  /// The window that has the focused box, or else the one that the user is in.
  Id keyboard_window() const { return keyboard_window_; }
  /// Whether keyboard_window() should come to the front. It is true once.
  bool take_raise() { return std::exchange(raise_wanted_, false); }

  // The pointer
  /// In pointer_window().
  std::optional<Vec2d> pointer() const { return pointer_; }
  /// Where it is in that window, or last was.
  Vec2d pointer_in(Id window) const;
  Vec2d press_position() const { return press_.position; }
  PointerButton press_button() const { return press_.button; }
  int clicks() const { return press_.clicks; }
  /// Whether the pointer has left the place of the last press.
  bool dragged() const { return press_.moved_away; }
  /// Notes that the box with the capture follows the pointer, so that a drag is no click on it.
  void follow_press() { press_.followed = true; }
  bool press_is_click() const { return !(press_.moved_away && press_.followed); }
  /// The innermost interactive box under the pointer, whoever has the capture.
  const NodeRef& hot() const { return hot_; }
  /// The innermost box of any kind under the pointer, and all around it on its layer.
  const std::vector<NodeRef>& hover_chain() const { return hover_chain_; }
  const std::shared_ptr<CaptureState>& capture() const { return capture_; }
  /// Ends the capture, and tells its owner in this pass.
  void cancel_capture() { end_capture(CaptureEnd::OwnerGone, pass_input); }
  Id capture_owner() const { return capture_ ? capture_->owner.id : Id::None; }

  // The keyboard
  Modifiers modifiers() const { return modifiers_; }
  /// Whether this pass's key is `chord`, by its label or by the symbol that it types.
  bool key_is(Chord chord) const {
    return pass_input.key == chord || (pass_input.key == symbol_.key && symbol_.typed == chord);
  }
  bool key_down(Key physical) const { return held_.test(static_cast<std::size_t>(physical)); }
  /// Whether a field other than `reader` has the key that is down.
  bool key_is_typed(const Tree& tree, Key physical, Id reader) const;
  bool window_focused() const { return window_focused_ && !sharing_.keyboard_withheld; }
  std::string_view composition() const { return composition_; }
  std::size_t composition_caret() const {
    return std::min(composition_caret_, composition_.size());
  }
  const NodeRef& focus() const { return focus_; }
  /// Where the focus returns once every popup has closed.
  Id focus_under_popups() const {
    return saved_focus_.empty() ? focus_.id : saved_focus_.front().focus;
  }
  bool focus_visible() const { return focus_visible_; }
  /// Whether the pointer has moved, since the focus last changed, to a box that takes this key from
  /// the focus. A box takes its own shortcuts, and a viewport that has any takes all keys and text.
  bool pointer_has_keys(const Tree& tree, std::optional<Chord> chord = std::nullopt) const;
  void request_focus(Id id) { wanted_focus_ = id; }
  /// For a box that this pass has yet to declare. It takes effect at once, unless a field that may
  /// have been declared already has to commit.
  void focus_ahead(const Tree& shown, Id id);
  void request_focus_step(Id within, FocusStep step) { wanted_step_ = {within, step}; }
  /// Gives `target` a key in the next pass, as if the user had pressed it.
  void send_key(Id target, Chord chord) {
    next_.key_target = target;
    next_.key = chord;
    has_next_ = true;
  }
  /// Clicks `target` in the next pass.
  void activate(Id target) {
    next_.activated = target;
    has_next_ = true;
  }
  void queue_command(const Tree& tree, CommandCall call);

 private:
  struct Press {
    Vec2d position{};
    Seconds time{};
    Id target = Id::None;
    PointerButton button = PointerButton::Left;
    int clicks = 0;
    bool moved_away = false;
    /// The dialog that its first click saw. Nothing once a key has ended the gesture.
    std::optional<std::uint64_t> dialog{};
    bool followed = false;
  };
  /// Notches in quick succession, which go to the same box.
  struct WheelRun {
    NodeRef target{};
    Seconds time{};
    Vec2d position{};
  };
  /// The last key that went down, as far as its repeats need to know.
  struct FirstPress {
    Key physical = Key::None;
    /// The box that it typed into, if any.
    Id field = Id::None;
    bool ran_command = false;
  };
  /// The last key that went down, and the same as the symbol that it types, if that differs.
  struct Symbol {
    Chord key{};
    std::optional<Chord> typed{};
  };
  /// Where Tab goes on from when no control has the focus.
  struct TabPlace {
    NodeRef node{};
    /// The control is gone, and `node` is the last box before it.
    bool after = false;

    void follow(const Tree& tree, const Tree& before);
  };
  struct SavedFocus {
    Id focus_trap = Id::None;
    Id focus = Id::None;
    TabPlace place{};
  };
  struct Step {
    Id within = Id::None;
    FocusStep step = FocusStep::Next;
  };

  // router.cpp
  PassCause take_events(const Tree& tree);
  bool take_stream(const Tree& tree);
  bool take_moves(const Tree& tree);
  bool dismiss_before_press(const Tree& tree);
  bool commit_before_press(const Tree& tree);
  void on_press(const Tree& tree, PointerButton button, Seconds time);
  void on_release(PointerButton button);
  void on_window_focus(Id window, bool focused);
  void on_action(const Tree& tree, const ActionEvent& event);
  void end_capture(CaptureEnd reason, PassInput& input);
  void check_capture(const Tree& tree);
  const Node* hovered(const Tree& tree) const;
  /// Whether a press is quick and near enough to the last to be part of a double-click.
  bool follows_press(PointerButton button, Seconds time) const;

  // keyboard.cpp
  void on_key(const Tree& tree, const KeyEvent& event);
  void on_text(const Tree& tree, std::string text);
  void route_untaken_key(const Tree& tree);
  Id key_target(const Tree& tree) const;
  /// Whether the repeat of a key is dropped, with its text. `field` is what it would type into.
  bool ignores_repeat(Chord chord, Key physical, Id field) const;

  // wheel.cpp
  /// Adds the first event of the queue to this pass, unless it is for a second box.
  bool take_wheel(const Tree& tree);
  /// The box from which a notch looks outwards for one that can use it.
  const Node* wheel_origin(const Tree& tree, Seconds time) const;
  void route_unread_wheel(const Tree& tree);

  // windows.cpp
  /// Notes a move in `window`, and returns its position in pointer_window().
  Vec2d follow_pointer(Id window, Vec2d position);
  /// For an event that happens under the pointer, and may follow no move in its window.
  void bring_pointer(const Tree& tree, Id window);
  /// Returns whether the first event of the queue must wait a pass, for its window to take the
  /// focus or for a field there to commit.
  bool prepare_window(const Tree& tree);
  bool is_behind_modal(const Tree& tree, Id window) const;
  void on_window_close(const Tree& tree, Id window);
  void check_windows(const Tree& tree, const Tree& before);
  void forget_closed_windows(const Tree& tree);
  void give_focus_to_active_window(const Tree& tree);
  /// The box within which Tab moves.
  const Node& tab_scope(const Tree& tree) const;

  // sharing.cpp
  bool host_has_pointer() const;
  void on_host_press(const Tree& tree);

  // dialogs.cpp
  void check_dialog(const Tree& tree);
  /// Whether the event that was just popped was already waiting when the dialog appeared.
  bool queued_before_dialog() const { return queue_.popped() <= queued_at_dialog_; }
  bool ignores_press(PointerButton button, Seconds time);
  bool ignores_key(Key key, Key physical, bool repeat);

  // focus.cpp
  bool apply_focus(const Tree& tree);
  void keep_tab_place(const Tree& tree, const Tree& before);
  void check_focus(const Tree& tree);
  void step_focus(const Tree& tree, const Node& within, FocusStep step, Flag required);
  const Node* tab_stop_in(const Tree& tree, const Node& group);

  EventQueue queue_;
  /// What end_pass() has for the next pass.
  PassInput next_;
  bool has_next_ = false;
  std::deque<CommandCall> commands_;
  std::vector<Id> invalid_regions_;
  std::vector<Id> invalid_in_last_frame_;

  Id pointer_window_ = Id::None;
  Id hover_window_ = Id::None;
  /// The window that the system sends keys from. Wayland lets no program change that, so it may
  /// stay apart from `keyboard_window_`.
  Id active_window_ = Id::None;
  Id keyboard_window_ = Id::None;
  /// The active window has changed, and the focus has yet to move there.
  bool focus_follows_window_ = false;
  /// The popup that was last asked to close for that.
  Id dismissed_for_window_ = Id::None;
  bool committed_for_close_ = false;
  bool raise_wanted_ = false;

  std::optional<Vec2d> pointer_;
  bool pointer_inside_ = false;
  NodeRef hot_;
  std::vector<NodeRef> hover_chain_;
  std::bitset<3> buttons_;
  Sharing sharing_;
  /// The first of the buttons that are down went down where the UI did not want it.
  bool host_drag_ = false;
  Press press_;
  bool committed_for_press_ = false;
  bool dismissed_for_press_ = false;
  WheelRun wheel_run_;
  std::shared_ptr<CaptureState> capture_;

  Modifiers modifiers_;
  std::bitset<key_names.size()> held_;
  /// Those of them that went down in a field.
  std::bitset<key_names.size()> typed_;
  FirstPress first_press_;
  Symbol symbol_;
  /// Who got the key that is down, so that its text cannot land in a field that the key opened.
  std::optional<Id> typing_target_;
  std::string composition_;
  std::size_t composition_caret_ = 0;
  bool window_focused_ = true;
  bool keyboard_used_last_ = false;

  /// Identifies the topmost modal, or is zero.
  std::uint64_t dialog_ = 0;
  /// As of its last change: how many events had been queued in all, and which keys were down.
  std::uint64_t queued_at_dialog_ = 0;
  std::bitset<key_names.size()> held_at_dialog_;
  /// The last key was ignored, and so its text is too.
  bool ignores_text_ = false;

  NodeRef focus_;
  TabPlace tab_place_;
  bool moved_since_focus_ = false;
  bool focus_visible_ = false;
  std::optional<Id> wanted_focus_;
  std::optional<Step> wanted_step_;
  std::vector<SavedFocus> saved_focus_;
  /// Where Tab last left each focus group.
  std::vector<Id> group_focus_;
};

/// The tree's topmost popup, if it leaves the focus where it is.
inline const Node* trap_beside_focus(const Tree& tree) {
  const Node* trap = tree.focus_trap();
  return trap != nullptr && trap->has(Flag::KeepsFocus) ? trap : nullptr;
}
/// The topmost box of any kind at `position`.
const Node* hit_test(const Tree& tree, Vec2d position, Id window = Id::None);
/// The modal that is on top of any others, or null.
const Node* top_modal(const Tree& tree);
/// Whether the tree's popup or modal, if it has one, lets the pointer reach `node`.
bool pointer_may_reach(const Tree& tree, const Node* node);

}  // namespace zui::detail
