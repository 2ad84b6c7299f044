#include "platform/web/touch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace zui::detail {
namespace {

/// A finger that stays within this many logical pixels has not moved.
constexpr double slop = 8;
constexpr Seconds long_press{0.5};
constexpr Seconds double_tap{0.4};
/// A fling has the speed of the finger's last moments, and loses all but 1/e of it in `fling_time`.
constexpr Seconds speed_window{0.1};
constexpr Seconds fling_time{0.325};
/// In logical pixels a second.
constexpr double least_speed = 60;
/// The notches that double the zoom of a canvas, and of a plot.
constexpr double canvas_notches = 4;
constexpr double plot_notches = 3;

double apart(Vec2d a, Vec2d b) { return std::hypot(a.x - b.x, a.y - b.y); }

enum class Use : std::uint8_t { Drag, Scroll, Zoom, ZoomPlot };

/// What a finger that moves does to a control. Nothing leaves it to the controls around.
std::optional<Use> use_of(const SemanticNode& node, bool sideways) {
  constexpr float tallest_row = 40;
  switch (node.role) {
    case Role::Canvas:
    case Role::Viewport: return Use::Zoom;
    case Role::Plot: return sideways ? std::optional(Use::ZoomPlot) : std::nullopt;
    case Role::ScrollBar:
    case Role::Splitter: return Use::Drag;
    case Role::Slider:
      if (node.rect.height > std::min(tallest_row, node.rect.width / 2)) return Use::Drag;
      [[fallthrough]];
    case Role::NumberField:
    case Role::Tab:
    case Role::ColumnHeader: return sideways ? std::optional(Use::Drag) : std::nullopt;
    case Role::TextField: return sideways ? Use::Drag : Use::Scroll;
    case Role::ScrollArea:
    case Role::Menu:
    case Role::List:
    case Role::Tree:
    case Role::Table: return Use::Scroll;
    default: return std::nullopt;
  }
}

/// Returns whether `target` is within `node`. `use` is set by the innermost control that has one.
bool find_use(const SemanticNode& node, Id target, bool sideways, std::optional<Use>& use) {
  const auto holds = [&](const SemanticNode& child) {
    return find_use(child, target, sideways, use);
  };
  if (node.id != target && std::ranges::none_of(node.children, holds)) return false;
  if (!use && !node.disabled) use = use_of(node, sideways);
  return true;
}

Use use_at(const Context& context, Vec2d position, bool sideways) {
  std::optional<Use> use;
  find_use(context.semantic_tree(), context.node_at(position), sideways, use);
  return use.value_or(Use::Drag);
}

}  // namespace

void TouchGestures::add(const Touch& touch) {
  const bool free = state_ == State::Idle || state_ == State::Flinging;
  if (touch.phase == Touch::Phase::Down) return free ? press(touch) : begin_pinch(touch);
  const bool second = state_ == State::Pinching && touch.finger == second_.finger;
  if (free || (touch.finger != start_.finger && !second)) return;
  if (touch.phase == Touch::Phase::Move) {
    return state_ == State::Pinching ? pinch(touch) : move(touch);
  }
  if (touch.phase == Touch::Phase::Up) return lift(touch);
  cancel_drag();
  end();
}

std::vector<Event> TouchGestures::take_events(Seconds now) {
  if (flinging() && now > flung_at_) fling(now);
  return std::exchange(events_, {});
}

void TouchGestures::press(const Touch& touch) {
  caught_ = flinging();
  if (caught_) end();
  state_ = State::Undecided;
  start_ = touch;
  recent_ = {touch};
  // No finger lands twice on the very same spot, as a double-click must.
  if (last_tap_ && touch.time - last_tap_->time < double_tap &&
      apart(touch.position, last_tap_->position) < slop) {
    start_.position = last_tap_->position;
  }
  send(PointerMoveEvent{start_.position});
}

void TouchGestures::move(const Touch& touch) {
  if (state_ == State::Undecided) {
    if (apart(touch.position, recent_.back().position) <= slop) return;
    const Vec2d moved = touch.position - recent_.back().position;
    sideways_ = std::abs(moved.x) > std::abs(moved.y);
    const bool scrolls = touch.time - start_.time < long_press &&
                         use_at(*context_, start_.position, sideways_) == Use::Scroll;
    state_ = scrolls ? State::Scrolling : State::Dragging;
    if (!scrolls) send(ButtonEvent{PointerButton::Left, true});
  }
  if (state_ == State::Dragging) {
    send(PointerMoveEvent{touch.position});
  } else {
    scroll(touch.position - recent_.back().position);
  }
  recent_.push_back(touch);
  while (recent_.size() > 2 && touch.time - recent_[1].time > speed_window) recent_.pop_front();
}

void TouchGestures::lift(const Touch& touch) {
  if (state_ == State::Undecided && !caught_) {
    const bool held = touch.time - start_.time >= long_press;
    const PointerButton button = held ? PointerButton::Right : PointerButton::Left;
    send(ButtonEvent{button, true});
    send(ButtonEvent{button, false});
    last_tap_ = Touch{.position = start_.position, .time = touch.time};
  } else if (state_ == State::Dragging) {
    send(ButtonEvent{PointerButton::Left, false});
  } else if (state_ == State::Scrolling && touch.time - recent_.back().time < speed_window) {
    constexpr Seconds least_time{0.008};
    const Seconds taken = std::max(touch.time - recent_.front().time, least_time);
    velocity_ = (recent_.back().position - recent_.front().position) * (1 / taken.count());
    flung_at_ = touch.time;
    state_ = State::Flinging;
    return;
  }
  end();
}

void TouchGestures::begin_pinch(const Touch& second) {
  const Vec2d middle = (recent_.back().position + second.position) * 0.5;
  const Use use = use_at(*context_, middle, true);
  if (state_ == State::Pinching || (use != Use::Zoom && use != Use::ZoomPlot)) return;
  cancel_drag();
  state_ = State::Pinching;
  second_ = second;
  notches_to_double_ = use == Use::Zoom ? canvas_notches : plot_notches;
  send(PointerMoveEvent{middle});
  // Without the focus, a plot leaves the wheel to the page.
  if (use == Use::ZoomPlot)
    send(ActionEvent{context_->node_at(middle), ActionEvent::Action::Focus});
}

void TouchGestures::pinch(const Touch& touch) {
  const auto span = [this] {
    return std::max(slop, apart(recent_.back().position, second_.position));
  };
  const double before = span();
  (touch.finger == second_.finger ? second_ : recent_.back()) = touch;
  send(WheelEvent{{0, notches_to_double_ * std::log2(span() / before)}});
}

void TouchGestures::fling(Seconds now) {
  if (std::abs(sideways_ ? velocity_.x : velocity_.y) < least_speed) return end();
  const double kept = std::exp((std::exchange(flung_at_, now) - now) / fling_time);
  scroll(velocity_ * (fling_time.count() * (1 - kept)));
  velocity_ = velocity_ * kept;
}

// The pointer stays where the finger came down, so that one box gets all of the scroll.
void TouchGestures::scroll(Vec2d movement) {
  const Vec2d notches = movement * (1 / wheel_step);
  send(WheelEvent{sideways_ ? Vec2d{notches.x, 0} : Vec2d{0, notches.y}});
}

// A release would commit the drag.
void TouchGestures::cancel_drag() {
  if (state_ != State::Dragging) return;
  send(WindowFocusEvent{false});
  send(WindowFocusEvent{true});
}

void TouchGestures::end() {
  state_ = State::Idle;
  send(PointerLeaveEvent{});
}

}  // namespace zui::detail
