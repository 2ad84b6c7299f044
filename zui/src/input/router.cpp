#include "input/router.hpp"

#include <algorithm>
#include <cmath>

#include "input/shortcuts.hpp"

namespace zui::detail {
namespace {

constexpr Seconds double_click_time{0.4};
constexpr double double_click_distance = 4;

template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

bool finite(Vec2d v) { return std::isfinite(v.x) && std::isfinite(v.y); }

const Node* enabled(const Node* node) {
  return node != nullptr && !node->has(Flag::Disabled) ? node : nullptr;
}

}  // namespace

DeviceState Router::state_after_queue() const {
  DeviceState state{pointer_inside_ ? pointer_ : std::nullopt, buttons_, modifiers_};
  for (const Event& event : queue_.waiting()) state.apply(event);
  return state;
}

void Router::invalidate(const Node* node) {
  for (; node != nullptr; node = node->parent()) {
    if (node->has(Flag::Region) && !is_invalid(node->id)) invalid_regions_.push_back(node->id);
  }
}

bool Router::is_invalid(Id region) const {
  return std::ranges::find(invalid_regions_, region) != invalid_regions_.end();
}

bool Router::update_hover(const Tree& tree) {
  const bool seen = pointer_ && pointer_inside_ && !host_has_pointer();
  const Node* hit = seen ? hit_test(tree, *pointer_) : nullptr;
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

bool Router::begin_pass(const Tree& shown, bool take) {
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
  if (take && !eventful && !wanted_focus_) eventful = take_events(shown);
  if (apply_focus(shown)) eventful = true;

  if (eventful) {
    for (const Id id : {pass_input.pointer_owner, pass_input.wheel_target, pass_input.key_target,
                        pass_input.commit, pass_input.activated, focus_.id, hot_.id}) {
      invalidate(shown.find(id));
    }
    if (pass_input.command) invalidate(shown.find(pass_input.command->owner));
  }
  return eventful;
}

// Moves come first, and then at most one event that the UI may react to. A move changes nothing
// unless it is part of a drag, so any number of them share a pass with that event.
bool Router::take_events(const Tree& tree) {
  const bool dragged = take_moves(tree);
  if (queue_.empty()) return dragged;
  if (std::holds_alternative<WheelEvent>(queue_.front().what)) {
    take_wheel(tree);
    return true;
  }
  if (commit_before_press(tree)) return true;

  Event event = std::move(queue_.front());
  queue_.pop_front();
  const Overloaded handle{[&](const ButtonEvent& e) {
                            e.down ? on_press(tree, e.button, event.time) : on_release(e.button);
                          },
                          [&](const KeyEvent& e) { on_key(tree, e); },
                          [&](TextEvent& e) { on_text(tree, std::move(e.text)); },
                          [&](CompositionEvent& e) {
                            if (!keyboard_withheld()) composition_ = std::move(e.text);
                          },
                          [&](const WindowFocusEvent& e) { on_window_focus(e.focused); },
                          [&](FileDropEvent& e) {
                            if (!host_has_pointer()) pass_input.files = std::move(e.paths);
                          },
                          [&](const ActionEvent& e) { on_action(tree, e); },
                          [](const PointerMoveEvent&) {},
                          [](const PointerLeaveEvent&) {},
                          [](const WheelEvent&) {}};
  std::visit(handle, event.what);
  return true;
}

bool Router::take_moves(const Tree& tree) {
  bool moved = false;
  for (; !queue_.empty(); queue_.pop_front()) {
    if (const auto* move = std::get_if<PointerMoveEvent>(&queue_.front().what)) {
      if (!finite(move->position)) continue;
      if (std::exchange(pointer_, move->position) != move->position) moved_since_focus_ = true;
      pointer_inside_ = true;
      if (capture_) path.push_back({move->position, modifiers_});
      // Once the pointer has left the place, the last press is not half of a double-click.
      const Vec2d travel = move->position - press_.position;
      if (std::hypot(travel.x, travel.y) > double_click_distance) press_.moved_away = true;
    } else if (std::holds_alternative<PointerLeaveEvent>(queue_.front().what)) {
      pointer_inside_ = false;
    } else {
      break;
    }
    moved = true;
  }
  if (moved) {
    update_hover(tree);
    if (!hover_chain_.empty()) invalidate(tree.find(hover_chain_.front()));
  }
  return !path.empty();
}

void Router::take_wheel(const Tree& tree) {
  for (; !queue_.empty(); queue_.pop_front()) {
    const auto* wheel = std::get_if<WheelEvent>(&queue_.front().what);
    if (wheel == nullptr) break;
    if (finite(wheel->notches)) pass_input.wheel = pass_input.wheel + wheel->notches;
  }
  const Node* from =
      capture_ && !capture_->carries_payload ? tree.find(capture_->owner) : hovered(tree);
  const Node* target = enabled(nearest_with(from, Flag::Wheel));
  if (target == nullptr) return;
  pass_input.wheel_target = target->id;
  pass_input.scrolls = target->role == Role::List || target->role == Role::Tree ||
                       target->role == Role::Table || target->role == Role::ScrollArea;
}

// A field commits in a pass of its own, so its edit is over before the press can begin another.
bool Router::commit_before_press(const Tree& tree) {
  const auto* button = std::get_if<ButtonEvent>(&queue_.front().what);
  const auto* action = std::get_if<ActionEvent>(&queue_.front().what);
  if ((action == nullptr && (button == nullptr || !button->down)) || capture_) return false;
  if (std::exchange(committed_for_press_, false)) return false;
  const Node* field = tree.find(focus_);
  if (field == nullptr || !field->has(Flag::TextInput)) return false;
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
  keyboard_used_last_ = false;
  if (host_has_pointer()) return on_host_press(tree);
  if (capture_) {
    pass_input.pressed = button;
    return;
  }
  if (ignores_press(button, time)) return;
  if (hover_chain_.empty()) {
    pass_input.dismissed = tree.ref(tree.focus_trap()).id;
    return;
  }

  const bool again = press_.target == hot_.id && follows_press(button, time);
  press_ = {*pointer_, time, hot_.id, button, again ? press_.clicks % 3 + 1 : 1, false, dialog_};

  // A control that cannot be focused, such as a menu's title, leaves the focus where it is.
  const Node* focusable = enabled(nearest_with(tree.find(hover_chain_.front()), Flag::Focusable));
  if (focusable != nullptr || hot_.id == Id::None) wanted_focus_ = tree.ref(focusable).id;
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

Id Router::key_target(const Tree& tree) const {
  return capture_ ? capture_->owner.id : tree.ref(enabled(tree.find(focus_))).id;
}

const Node* Router::hovered(const Tree& tree) const {
  return hover_chain_.empty() ? nullptr : tree.find(hover_chain_.front());
}

bool Router::pointer_has_keys(const Tree& tree, std::optional<Chord> chord) const {
  if (!moved_since_focus_ || capture_ || tree.focus_trap() != nullptr) return false;
  // A hand that leaves the mouse may well push it, and what is being typed must not go astray.
  const Node* focused = tree.find(focus_);
  if (focused != nullptr && focused->has(Flag::TextInput) && !focused->has(Flag::Entered)) {
    return false;
  }
  const Node* view = hovered(tree);
  while (view != nullptr && view->role != Role::Viewport) view = view->parent_in_layer();
  if (view != nullptr && !view->contains(focused)) {
    return has_pointer_shortcut(tree, std::nullopt, focused, hovered(tree));
  }
  return chord && has_pointer_shortcut(tree, chord, focused, hovered(tree));
}

void Router::on_key(const Tree& tree, const KeyEvent& event) {
  const Key physical = event.physical != Key::None ? event.physical : event.key;
  const Key key = logical_key(event);
  const bool down = event.down && !keyboard_withheld();
  held_.set(static_cast<std::size_t>(physical), down && physical != Key::None);
  typing_target_.reset();
  ignores_text_ = false;
  if (bool* modifier = modifier_of(modifiers_, key)) {
    *modifier = event.down;
    return;
  }
  if (!down || key == Key::None || !composition_.empty()) return;
  if (ignores_key(key, physical, event.repeat)) {
    ignores_text_ = true;
    return;
  }
  press_.dialog.reset();
  keyboard_used_last_ = true;
  if (key == Key::Escape && capture_) {
    end_capture(CaptureEnd::Escape, pass_input);
    return;
  }
  pass_input.key = Chord(key, modifiers_);
  pass_input.key_follows_pointer = pointer_has_keys(tree, pass_input.key);
  pass_input.key_target = pass_input.key_follows_pointer ? Id::None : key_target(tree);
  pass_input.key_repeats = event.repeat;
  typing_target_ = pass_input.key_target;
}

void Router::on_text(const Tree& tree, std::string text) {
  composition_.clear();
  if (std::exchange(ignores_text_, false) || keyboard_withheld()) return;
  const Id target = pointer_has_keys(tree) ? Id::None : key_target(tree);
  if (std::exchange(typing_target_, std::nullopt).value_or(target) != target) return;
  // Whoever types ahead into a dialog's field means the Enter that follows, too.
  const Node* field = tree.find(target);
  if (field != nullptr && field->has(Flag::TextInput)) queued_at_dialog_ = 0;
  pass_input.key_target = target;
  pass_input.text = std::move(text);
}

void Router::on_window_focus(bool focused) {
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
  if (field != nullptr && field->has(Flag::TextInput)) {
    next_.commit = field->id;
    has_next_ = true;
  }
}

void Router::route_untaken_key(const Tree& tree) {
  if (!pass_input.key) return;
  const Chord chord = *pass_input.key;
  if (const CommandRecord* match = match_shortcut(tree, chord, tree.find(focus_), hovered(tree),
                                                  pass_input.key_follows_pointer)) {
    if (!pass_input.key_repeats || match->command.repeats) {
      queue_command(tree, {tree.nodes[match->node].id, match->identity});
    }
    return;
  }
  const Node* focus_trap = tree.focus_trap();
  if (chord == Chord("escape") && focus_trap != nullptr) {
    next_.dismissed = focus_trap->id;
    has_next_ = true;
  } else if (!capture_ && (chord == Chord("tab") || chord == Chord("shift+tab"))) {
    step_focus(tree, focus_trap != nullptr ? *focus_trap : tree.nodes.front(),
               chord.modifiers.shift ? FocusStep::Previous : FocusStep::Next, Flag::TabStop);
  }
}

bool Router::end_pass(const Tree& tree) {
  check_dialog(tree);
  check_capture(tree);
  route_untaken_key(tree);
  check_focus(tree);
  return has_next_ || wanted_focus_ || !commands_.empty();
}

}  // namespace zui::detail
