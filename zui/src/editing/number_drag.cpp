#include "editing/number_drag.hpp"

#include <algorithm>
#include <cmath>

#include "frame/core.hpp"
#include "input/double_click.hpp"

namespace zui::detail {
namespace {

constexpr double drag_threshold = 3;
constexpr double fine_factor = 0.1;

bool out_of_reach(Ui& ui, Vec2d a, Vec2d b) {
  // Positions are in the units of a zoomed canvas, if the slider is on one.
  return distance(a, b) * core(ui).current().zoom > click_reach;
}

}  // namespace

bool same_number(DoubleDouble a, DoubleDouble b) {
  return a == b || (std::isnan(a.high) && std::isnan(b.high));
}

DoubleDouble NumberDrag::scrubbed(const PointerInput& pointer, const NumberRules& rules) {
  Press& press = *press_;
  // Travel past a limit is forgotten, so the value answers as soon as the pointer turns back.
  const double least =
      std::min(0.0, std::floor(rules.steps_to(rules.min, press.before, press.step)));
  const double most = std::max(0.0, std::ceil(rules.steps_to(rules.max, press.before, press.step)));
  for (const PointerSample& sample : pointer.path) {
    press.fine = press.fine || sample.modifiers.shift;
    press.travel += (sample.position.x - press.last_x) * (sample.modifiers.shift ? fine_factor : 1);
    press.travel = std::clamp(press.travel, least, most);
    press.last_x = sample.position.x;
  }
  const double steps = press.fine ? std::round(press.travel * 10) / 10 : std::round(press.travel);
  // Back at the press, the value is back bit for bit.
  return steps == 0 ? press.before : rules.moved(press.before, steps, press.step);
}

DoubleDouble NumberDrag::slid(Ui& ui, const PointerInput& pointer, const NumberRules& rules) {
  Press& press = *press_;
  const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
  if (!(rect.width > 0)) return press.before;
  for (const PointerSample& sample : pointer.path) {
    const double part = (sample.position.x - press.last_x) / rect.width;
    press.last_x = sample.position.x;
    press.resting = press.resting && part == 0;
    press.fine = press.fine || sample.modifiers.shift;
    if (sample.modifiers.shift) {
      press.travel = std::clamp(std::clamp(press.travel, 0.0, 1.0) + part * fine_factor, 0.0, 1.0);
    } else {
      // After Shift the value goes on from where it is, rather than jumping to the pointer.
      press.travel = press.fine ? press.travel + part : (sample.position.x - rect.x) / rect.width;
    }
  }
  return press.resting ? press.before : rules.value_at(press.travel, press.fine);
}

void NumberDrag::press(Ui& ui, DoubleDouble value, const NumberRules& rules) {
  const Vec2d at = pointer_input(ui).press_position;
  press_ = {.before = value,
            .step = rules.step_at(value),
            .time = ui.now(),
            .position = at,
            .last_x = at.x,
            .mixed = rules.options.mixed};
  if (!rules.kind.slider) return;
  const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
  press_->resting = press_->fine = modifiers(ui).shift;
  press_->travel = press_->fine ? rules.part_of(value) : (at.x - rect.x) / rect.width;
}

void NumberDrag::follow(Ui& ui, Response& response, DoubleDouble& value, const NumberRules& rules) {
  Press& press = *press_;
  PointerInput pointer = pointer_input(ui);
  // What led up to the press is no part of the drag.
  if (response.pressed) pointer.path = {};
  bool far = rules.kind.slider;
  for (const PointerSample& sample : pointer.path) {
    far = far || std::abs(sample.position.x - press.position.x) > drag_threshold;
    press.strayed = press.strayed || out_of_reach(ui, sample.position, press.position);
  }
  if (!press.began && far) response.began = press.began = true;
  if (!press.began) return;
  if (!rules.kind.slider) endless_drag(ui);

  DoubleDouble to = value;
  if (!response.held && !response.released) {
    to = press.before;
  } else if (response.began || !pointer.path.empty()) {
    to = rules.kind.slider ? slid(ui, pointer, rules) : scrubbed(pointer, rules);
  }
  // Of several values that differ, only one is here: the others change even if this one does not.
  const bool starts_or_cancels = response.began || (!response.held && !response.released);
  response.changed = !same_number(to, value) || (starts_or_cancels && press.mixed);
  if (response.changed) value = to;
}

void NumberDrag::commit_click(Response& response) {
  if (!press_ || !press_->released) return;
  response.committed = true;
  response.began = false;
  press_.reset();
}

// A click moves a slider, but if it is the first half of a double-click, it was not meant to.
bool NumberDrag::wait_for_second_click(Ui& ui, Response& response, DoubleDouble& value,
                                       const NumberRules& rules) {
  if (response.double_clicked) {
    response.cancelled = true;
    response.changed = !same_number(value, press_->before) || press_->mixed;
    value = press_->before;
    press_.reset();
    return true;
  }
  const Seconds deadline = press_->time + double_click_time;
  if (ui.now() < deadline && response.focused && !response.should_commit && !response.pressed &&
      !out_of_reach(ui, pointer_input(ui).position, press_->position)) {
    ui.wake_at(deadline);
    return false;
  }
  commit_click(response);
  if (!response.pressed) return false;
  if (modifiers(ui).ctrl) return true;
  // A pass reports one edit, so this press begins its own in the next.
  press(ui, value, rules);
  ui.request_pass();
  return false;
}

bool NumberDrag::update(Ui& ui, Response& response, DoubleDouble& value, const NumberRules& rules) {
  if (press_ && press_->released) return wait_for_second_click(ui, response, value, rules);
  if (response.pressed) {
    if (rules.kind.slider && (response.double_clicked || modifiers(ui).ctrl)) return true;
    press(ui, value, rules);
  }
  if (!press_) return false;
  follow(ui, response, value, rules);
  if (response.held) return false;
  const Seconds deadline = press_->time + double_click_time;
  if (rules.kind.slider && response.released && !press_->strayed && ui.now() < deadline) {
    press_->released = true;
    ui.wake_at(deadline);
    return false;
  }
  const bool began = press_->began;
  response.committed = began && response.released;
  response.cancelled = began && !response.released;
  press_.reset();
  return !began && response.released;
}

}  // namespace zui::detail
