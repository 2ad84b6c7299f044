#pragma once

#include <bitset>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/ui/interact.hpp>

#include "input/device_state.hpp"
#include "input/event_queue.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

struct CaptureState {
  NodeRef owner{};
  PointerButton button = PointerButton::Left;
  bool has_token = false;
  /// A drag and drop has taken it over, and the wheel still goes to what is under the pointer.
  bool carries_payload = false;
  std::optional<CaptureEnd> ended{};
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
  Id wheel_target = Id::None;
  Vec2d wheel{};
  /// The wheel's target is of a kind that scrolls, rather than one that edits a value.
  bool scrolls = false;

  Id key_target = Id::None;
  std::optional<Chord> key{};
  bool key_repeats = false;
  /// The key has passed the focus by, for what the pointer is over.
  bool key_follows_pointer = false;
  std::string text{};

  Id focus_gained = Id::None;
  Id commit = Id::None;
  Id activated = Id::None;
  Id dismissed = Id::None;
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
  /// up to the first event that others may depend on. Returns whether the UI may react to it.
  bool begin_pass(const Tree& shown, bool take_events);
  /// Deals with what the pass did not take or took away. Returns whether it needs another.
  bool end_pass(const Tree& tree);
  /// Finds what is under the pointer in `tree`. Returns whether that changed.
  bool update_hover(const Tree& tree);

  /// Whether this pass only scrolls a list or a scroll area, and no input follows it.
  bool only_scrolled() const { return pass_input.scrolls && !capture_ && queue_.empty(); }

  /// The boxes that input has concerned since begin_frame(). Regions around them must run.
  void begin_frame() { invalid_regions_.clear(); }
  void invalidate(const Node* node);
  bool is_invalid(Id region) const;

  /// Lets go of what the host now withholds. Returns whether anything changed.
  bool share(const Sharing& sharing, const Tree& shown);
  bool keyboard_withheld() const { return sharing_.keyboard_withheld; }
  /// Whether the pointer concerns the UI, not counting the box `host_box` and what lies under it.
  bool wants_pointer(const Tree& tree, Id host_box) const;

  PassInput pass_input;
  std::vector<PointerSample> path;

  // The pointer
  std::optional<Vec2d> pointer() const { return pointer_; }
  Vec2d press_position() const { return press_.position; }
  PointerButton press_button() const { return press_.button; }
  int clicks() const { return press_.clicks; }
  /// The innermost interactive box under the pointer, whoever has the capture.
  const NodeRef& hot() const { return hot_; }
  /// The innermost box of any kind under the pointer, and all around it on its layer.
  const std::vector<NodeRef>& hover_chain() const { return hover_chain_; }
  const std::shared_ptr<CaptureState>& capture() const { return capture_; }
  Id capture_owner() const { return capture_ ? capture_->owner.id : Id::None; }

  // The keyboard
  Modifiers modifiers() const { return modifiers_; }
  bool key_held(Key physical) const { return held_.test(static_cast<std::size_t>(physical)); }
  bool window_focused() const { return window_focused_ && !sharing_.keyboard_withheld; }
  std::string_view composition() const { return composition_; }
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
  void request_focus_step(Id within, FocusStep step) { wanted_step_ = {within, step}; }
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
  };
  struct SavedFocus {
    Id focus_trap = Id::None;
    Id focus = Id::None;
  };
  struct Step {
    Id within = Id::None;
    FocusStep step = FocusStep::Next;
  };

  // router.cpp
  bool take_events(const Tree& tree);
  bool take_moves(const Tree& tree);
  void take_wheel(const Tree& tree);
  bool commit_before_press(const Tree& tree);
  void on_press(const Tree& tree, PointerButton button, Seconds time);
  void on_release(PointerButton button);
  void on_key(const Tree& tree, const KeyEvent& event);
  void on_text(const Tree& tree, std::string text);
  void on_window_focus(bool focused);
  void on_action(const Tree& tree, const ActionEvent& event);
  void end_capture(CaptureEnd reason, PassInput& input);
  void check_capture(const Tree& tree);
  void route_untaken_key(const Tree& tree);
  Id key_target(const Tree& tree) const;
  const Node* hovered(const Tree& tree) const;
  /// Whether a press is quick and near enough to the last to be part of a double-click.
  bool follows_press(PointerButton button, Seconds time) const;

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
  void check_focus(const Tree& tree);
  void step_focus(const Tree& tree, const Node& within, FocusStep step, Flag required);
  const Node* tab_stop_in(const Tree& tree, const Node& group);

  EventQueue queue_;
  /// What end_pass() has for the next pass.
  PassInput next_;
  bool has_next_ = false;
  std::deque<CommandCall> commands_;
  std::vector<Id> invalid_regions_;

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
  std::shared_ptr<CaptureState> capture_;

  Modifiers modifiers_;
  std::bitset<key_names.size()> held_;
  /// Who got the key that is down, so that its text cannot land in a field that the key opened.
  std::optional<Id> typing_target_;
  std::string composition_;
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
  bool moved_since_focus_ = false;
  bool focus_visible_ = false;
  std::optional<Id> wanted_focus_;
  std::optional<Step> wanted_step_;
  std::vector<SavedFocus> saved_focus_;
  /// Where Tab last left each focus group.
  std::vector<Id> group_focus_;
};

/// The topmost box of any kind at `position`.
const Node* hit_test(const Tree& tree, Vec2d position);
/// Whether the tree's popup or modal, if it has one, lets the pointer reach `node`.
bool pointer_may_reach(const Tree& tree, const Node* node);

}  // namespace zui::detail
