#include "input/router.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/double_click.hpp"

namespace zui::detail {
namespace {

template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

const Node* enabled(const Node* node) {
  return node != nullptr && !node->has(Flag::Disabled) ? node : nullptr;
}

}  // namespace

DeviceState Router::state_after_queue() const {
  DeviceState state{pointer_inside_ ? pointer_ : std::nullopt, buttons_, modifiers_};
  for (const Event& event : queue_.waiting()) state.apply(event);
  return state;
}

void Router::begin_frame(bool finishes_last) {
  std::swap(invalid_regions_, invalid_in_last_frame_);
  invalid_regions_.clear();
  if (!finishes_last) invalid_in_last_frame_.clear();
}

void Router::invalidate(const Node* node) {
  for (; node != nullptr; node = node->parent()) {
    if (node->has(Flag::Region) && std::ranges::count(invalid_regions_, node->id) == 0) {
      invalid_regions_.push_back(node->id);
    }
  }
}

bool Router::is_invalid(Id region) const {
  return std::ranges::count(invalid_regions_, region) != 0 ||
         std::ranges::count(invalid_in_last_frame_, region) != 0;
}

bool Router::update_hover(const Tree& tree) {
  const bool seen = pointer_ && pointer_inside_ && !host_has_pointer();
  const Node* hit = seen ? hit_test(tree, pointer_in(hover_window_), hover_window_) : nullptr;
  if (!pointer_may_reach(tree, hit)) hit = nullptr;
  const NodeRef was = hover_chain_.empty() ? NodeRef{} : hover_chain_.front();
  const Id was_hot = hot_.id;

  hover_chain_.clear();
  for (const Node* at = hit; at != nullptr; at = at->parent_in_layer()) {
    hover_chain_.push_back(tree.ref(at));
  }
  hot_ = tree.ref(enabled(nearest_with(hit, Flag::Interactive)));
  if (was.id == tree.ref(hit).id && was_hot == hot_.id) return false;
  invalidate(tree.find(was));
  invalidate(hit);
  return true;
}

PassCause Router::begin_pass(const Tree& shown, bool take) {
  pass_input = std::exchange(next_, {});
  path.clear();
  bool eventful = std::exchange(has_next_, false);
  if (capture_ && capture_->ended) {
    end_capture(*capture_->ended, pass_input);
    eventful = true;
  }
  if (capture_) pass_input.pointer_owner = capture_->owner.id;
  if (!commands_.empty() && pass_input.commit == Id::None) {
    pass_input.command = commands_.front();
    commands_.pop_front();
    eventful = true;
  }
  PassCause cause = eventful ? PassCause::Event : PassCause::Nothing;
  if (take && !eventful && !wanted_focus_) cause = take_events(shown);
  if (apply_focus(shown)) cause = PassCause::Event;

  if (cause == PassCause::Event || !path.empty() || pass_input.wheel_target != Id::None) {
    for (const Id id : {pass_input.pointer_owner, pass_input.wheel_target, pass_input.key_target,
                        pass_input.commit, pass_input.activated}) {
      invalidate(shown.find(id));
    }
    invalidate(shown.find(focus_));
    invalidate(shown.find(hot_));
    if (pass_input.command) invalidate(shown.find(pass_input.command->owner));
  }
  return cause;
}

// Any number of moves share a pass with the wheel, or with one other event that follows them.
PassCause Router::take_events(const Tree& tree) {
  if (queue_.empty()) return PassCause::Nothing;
  if (take_stream(tree) || queue_.empty()) return PassCause::Stream;
  if (windows.several() && prepare_window(tree)) return PassCause::Event;
  if (commit_before_press(tree) || dismiss_before_press(tree)) return PassCause::Event;

  Event event = std::move(queue_.front());
  queue_.pop_front();
  const Overloaded handle{
      [&](const ButtonEvent& e) {
        e.down ? on_press(tree, e.button, event.time) : on_release(e.button);
      },
      [&](const KeyEvent& e) { on_key(tree, e); },
      [&](TextEvent& e) { on_text(tree, std::move(e.text)); },
      [&](CompositionEvent& e) {
        if (!keyboard_withheld()) composition_ = std::move(e.text);
        composition_caret_ = e.caret;
        // The input method took the last key, which says nothing of its text.
        typing_target_.reset();
        ignores_text_ = false;
      },
      [&](const WindowFocusEvent& e) { on_window_focus(event.window, e.focused); },
      [&](const WindowCloseEvent&) { on_window_close(tree, event.window); },
      [&](FileDropEvent& e) {
        if (!host_has_pointer()) pass_input.files = std::move(e.paths);
      },
      [&](const ActionEvent& e) { on_action(tree, e); },
      [](const PointerMoveEvent&) {},
      [](const PointerLeaveEvent&) {},
      [](const WheelEvent&) {}};
  std::visit(handle, event.what);
  return PassCause::Event;
}

// Returns whether it met the wheel.
bool Router::take_stream(const Tree& tree) {
  bool turned = false;
  while (take_moves(tree) && std::holds_alternative<WheelEvent>(queue_.front().what)) {
    turned = true;
    if (windows.several()) bring_pointer(tree, queue_.front().window);
    if (!take_wheel(tree)) break;
  }
  return turned;
}

// Returns whether any event is left.
bool Router::take_moves(const Tree& tree) {
  // What zooms about the pointer must find it where the wheel turned.
  const Node* turned = capture_ ? nullptr : tree.find(pass_input.wheel_target);
  bool moved = false;
  for (; !queue_.empty(); queue_.pop_front()) {
    if (const auto* move = std::get_if<PointerMoveEvent>(&queue_.front().what)) {
      if (!finite(move->position)) continue;
      if (turned != nullptr && !turned->rect_at().as<double>().contains(move->position)) break;
      const Vec2d position = follow_pointer(queue_.front().window, move->position);
      if (std::exchange(pointer_, position) != position) moved_since_focus_ = true;
      pointer_inside_ = true;
      if (capture_) path.push_back({position, modifiers_});
      if (distance(position, press_.position) > click_reach) press_.moved_away = true;
    } else if (std::holds_alternative<PointerLeaveEvent>(queue_.front().what)) {
      if (queue_.front().window != pointer_window_) continue;
      pointer_inside_ = false;
      wheel_run_ = {};
    } else {
      break;
    }
    moved = true;
  }
  if (moved) {
    pass_input.pointer_moved = true;
    update_hover(tree);
    invalidate(hovered(tree));
  }
  return !queue_.empty();
}

// A right press outside a menu or a popup closes it, and then goes to what it was over.
bool Router::dismiss_before_press(const Tree& tree) {
  const auto* button = std::get_if<ButtonEvent>(&queue_.front().what);
  if (std::exchange(dismissed_for_press_, false) || button == nullptr || !button->down ||
      button->button != PointerButton::Right || buttons_.any() || host_has_pointer() ||
      !hover_chain_.empty() || tree.focus_trap() == nullptr ||
      is_behind_modal(tree, hover_window_)) {
    return false;
  }
  pass_input.dismissed = tree.focus_trap()->id;
  dismissed_for_press_ = true;
  return true;
}

// A field commits in a pass of its own, so its edit is over before the press can begin another.
bool Router::commit_before_press(const Tree& tree) {
  const auto* button = std::get_if<ButtonEvent>(&queue_.front().what);
  const auto* action = std::get_if<ActionEvent>(&queue_.front().what);
  if ((action == nullptr && (button == nullptr || !button->down)) || capture_) return false;
  if (std::exchange(committed_for_press_, false)) return false;
  const Node* field = tree.find(focus_);
  if (field == nullptr || !field->has(Flag::TextInput)) return false;
  if (trap_beside_focus(tree) != nullptr) return false;
  const NodeRef hovered = hover_chain_.empty() ? NodeRef{} : hover_chain_.front();
  if (field->contains(tree.find(action != nullptr ? NodeRef{action->target} : hovered))) {
    return false;
  }
  pass_input.commit = field->id;
  committed_for_press_ = true;
  return true;
}

bool Router::follows_press(PointerButton button, Seconds time) const {
  return press_.button == button && time - press_.time <= double_click_time && !press_.moved_away;
}

void Router::on_press(const Tree& tree, PointerButton button, Seconds time) {
  const auto bit = static_cast<std::size_t>(button);
  if (buttons_.test(bit)) return;
  if (buttons_.none()) host_drag_ = sharing_.pointer_withheld || !wants_pointer(tree, Id::None);
  buttons_.set(bit);
  wheel_run_ = {};
  keyboard_used_last_ = false;
  if (host_has_pointer()) return on_host_press(tree);
  if (capture_) {
    pass_input.pressed = button;
    return;
  }
  if (ignores_press(button, time)) return;
  if (hover_chain_.empty() && is_behind_modal(tree, hover_window_)) {
    raise_wanted_ = true;
    return;
  }
  if (hover_chain_.empty()) {
    pass_input.dismissed = tree.ref(tree.focus_trap()).id;
    return;
  }

  const bool again = press_.target == hot_.id && follows_press(button, time);
  press_ = {*pointer_, time, hot_.id, button, again ? press_.clicks % 3 + 1 : 1, false, dialog_};

  // A control that cannot be focused, such as a menu's title, leaves the focus where it is.
  const Node* focusable = enabled(nearest_with(tree.find(hover_chain_.front()), Flag::Focusable));
  const bool on_nothing = hot_.id == Id::None && trap_beside_focus(tree) == nullptr;
  if (focusable != nullptr || on_nothing) wanted_focus_ = tree.ref(focusable).id;
  if (wanted_focus_ == Id::None) tab_place_ = {};
  if (hot_.id == Id::None) return;
  capture_ = std::make_shared<CaptureState>(CaptureState{.owner = hot_, .button = button});
  pass_input.pointer_owner = hot_.id;
  pass_input.pressed = button;
}

void Router::on_release(PointerButton button) {
  buttons_.reset(static_cast<std::size_t>(button));
  if (buttons_.none()) host_drag_ = false;
  if (capture_ && capture_->button == button) end_capture(CaptureEnd::Released, pass_input);
}

const Node* Router::hovered(const Tree& tree) const {
  return hover_chain_.empty() ? nullptr : tree.find(hover_chain_.front());
}

void Router::on_window_focus(Id window, bool focused) {
  // One window may report its loss after another has reported its gain, or a press.
  if (window != active_window_ && !focused) return;
  window_focused_ = focused;
  if (focused) return;
  held_.reset();
  buttons_.reset();
  host_drag_ = false;
  modifiers_ = {};
  typing_target_.reset();
  composition_.clear();
  if (capture_) end_capture(CaptureEnd::FocusLost, pass_input);
}

void Router::on_action(const Tree& tree, const ActionEvent& event) {
  const Node* node = enabled(tree.find(event.target));
  if (node == nullptr || !pointer_may_reach(tree, node) || std::isnan(event.value)) return;
  // A drag is an edit under way, and two must not overlap.
  if (capture_) return;
  keyboard_used_last_ = true;
  pass_input.action = event;
  invalidate(node);
  if (node->has(Flag::Focusable)) wanted_focus_ = node->id;
  if (event.action == ActionEvent::Action::Click) pass_input.activated = node->id;
}

void Router::end_capture(CaptureEnd reason, PassInput& input) {
  if (!capture_->ended) capture_->ended = reason;
  input.pointer_owner = capture_->owner.id;
  input.capture_ended = capture_->ended;
  capture_.reset();
}

void Router::check_capture(const Tree& tree) {
  if (!capture_) return;
  const Node* owner = enabled(tree.find(capture_->owner));
  if (capture_->ended) {
    end_capture(*capture_->ended, next_);
  } else if (owner == nullptr) {
    end_capture(CaptureEnd::OwnerGone, next_);
  } else if (!pointer_may_reach(tree, owner)) {
    end_capture(CaptureEnd::ModalOpened, next_);
  } else {
    return;
  }
  has_next_ = true;
}

void Router::queue_command(const Tree& tree, CommandCall call) {
  commands_.push_back(call);
  const Node* field = tree.find(focus_);
  // The command may hide a number that is being dragged, or undo what came before the drag.
  const Node* held = capture_ ? tree.find(capture_->owner) : nullptr;
  const bool drags = held != nullptr && !held->has(Flag::TextInput) && pass_input.key &&
                     (held->role == Role::Slider || held->role == Role::NumberField);
  if (drags) {
    end_capture(CaptureEnd::OwnerGone, next_);
    field = held;
  }
  if (drags || (field != nullptr && field->has(Flag::TextInput))) {
    next_.commit = field->id;
    has_next_ = true;
  }
}

bool Router::end_pass(const Tree& tree, const Tree& before) {
  keep_tab_place(tree, before);
  check_dialog(tree);
  check_capture(tree);
  route_untaken_key(tree);
  route_unread_wheel(tree);
  check_focus(tree);
  check_windows(tree, before);
  return has_next_ || wanted_focus_ || !commands_.empty();
}

}  // namespace zui::detail
