#include "editing/number_edit.hpp"

#include <algorithm>
#include <cmath>

#include "editing/number_text.hpp"
#include "frame/widget_support.hpp"
#include "os/text.hpp"

namespace zui::detail {
namespace {

constexpr double drag_threshold = 3;
constexpr double fine_factor = 0.1;
constexpr Seconds error_time{4};
/// A value that has changed this often by itself is being animated, not swapped for another.
constexpr int changes_of_a_live_value = 3;

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

double default_step(const NumberRules& rules) {
  const double last_place = std::pow(10.0, -rules.decimals);
  if (rules.slider) return std::max(last_place, (rules.max - rules.min) / 100);
  return rules.decimals >= 3 ? last_place * 10 : last_place;
}

/// A whole edit in one go. One that changes nothing is not reported at all.
void set_in_one_edit(Response& response, double& value, double to, const NumberRules& rules) {
  if (to == value && !rules.mixed) return;
  value = to;
  response.began = response.changed = response.committed = true;
}

/// How many steps the pending key asks for, which it then takes.
double take_step_key(Ui& ui, bool sideways) {
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.ctrl || chord->modifiers.alt || chord->modifiers.super) return 0;
  double steps = 0;
  if (chord->key == Key::Up || (sideways && chord->key == Key::Right)) steps = 1;
  if (chord->key == Key::Down || (sideways && chord->key == Key::Left)) steps = -1;
  if (chord->key == Key::PageUp) steps = 10;
  if (chord->key == Key::PageDown) steps = -10;
  if (steps != 0) take_key(ui, *chord);
  return chord->modifiers.shift ? steps * fine_factor : steps;
}

double origin(double value, const NumberRules& rules) {
  return std::isfinite(value) ? rules.written(value) : 0;
}

double stepped(double value, double steps, const NumberRules& rules) {
  double change = steps * rules.step;
  if (rules.integer) change = std::copysign(std::max(1.0, std::abs(change)), steps);
  return rules.clamp_to_range(decimal_sum(origin(value, rules), change));
}

/// Keeps the key whose text is about to start a number from firing a shortcut as well.
void take_number_key(Ui& ui) {
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.ctrl || chord->modifiers.alt || chord->modifiers.super) return;
  const Key key = chord->key;
  if ((key >= Key::Digit0 && key <= Key::Digit9) || (key >= Key::Minus && key <= Key::Period)) {
    take_key(ui, *chord);
  }
}

bool starts_a_number(std::string_view typed) {
  return !typed.empty() &&
         std::string_view("0123456789+-.,(=").find(typed[0]) != std::string_view::npos;
}

}  // namespace

NumberRules::NumberRules(const NumberOptions& options, const NumberKind& kind)
    : min(std::fmax(kind.slider && !std::isfinite(options.min) ? 0 : options.min, kind.lowest)),
      max(std::max(min, std::fmin(kind.slider && !std::isfinite(options.max) ? 1 : options.max,
                                  kind.highest))),
      step(options.step),
      decimals(kind.integer ? 0 : std::clamp(options.decimals, 0, 9)),
      unit(options.unit),
      slider(kind.slider),
      integer(kind.integer),
      single_precision(kind.single_precision),
      snaps(options.step > 0),
      mixed(options.mixed) {
  if (!(step > 0)) step = default_step(*this);
}

double NumberRules::clamp_to_range(double value) const {
  if (integer) return std::min(std::max(std::round(value), std::ceil(min)), std::floor(max)) + 0.0;
  value = std::clamp(value, min, max);
  return single_precision ? static_cast<float>(value) : value;
}

double NumberRules::written(double value) const {
  return single_precision ? os::as_written(static_cast<float>(value)) : value;
}

void NumberEdit::begin_typing(Ui& ui, double value, const NumberRules& rules) {
  typing_ = true;
  edited_ = false;
  error_.clear();
  value_seen_ = value;
  text_ = rules.mixed ? std::string() : editable_text(rules.written(value), rules.decimals);
  editor_.rewind();
  editor_.input.begin(ui, text_);
}

// A value that is swapped under typed text belongs to another object, which must not get that text.
void NumberEdit::follow_owner(Ui& ui, double value, const NumberRules& rules) {
  if (same(value, value_seen_)) return;
  outside_changes_ = std::min(outside_changes_ + 1, changes_of_a_live_value);
  if (outside_changes_ < changes_of_a_live_value) begin_typing(ui, value, rules);
}

/// Returns false when the text is no number.
bool NumberEdit::apply_text(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  if (!edited_) return true;
  const Result<double> parsed = parse_number(text_, rules.unit);
  if (!parsed) {
    error_ = parsed.error().message;
    error_until_ = ui.now() + error_time;
    return false;
  }
  set_in_one_edit(response, value, rules.clamp_to_range(*parsed), rules);
  return true;
}

void NumberEdit::type(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  follow_owner(ui, value, rules);
  if (editor_.input.take_keys(ui, text_)) {
    edited_ = true;
    error_.clear();
  }
  if (response.should_commit || !response.focused) {
    apply_text(ui, response, value, rules);
    typing_ = false;
  } else if (take_first_press(ui, "enter")) {
    typing_ = !apply_text(ui, response, value, rules);
    if (typing_) editor_.input.begin(ui, text_);
  } else if (take_key(ui, "escape")) {
    typing_ = false;
    error_.clear();
  } else if (const double steps = take_step_key(ui, false); steps != 0) {
    if (!apply_text(ui, response, value, rules)) return;
    set_in_one_edit(response, value, stepped(value, steps, rules), rules);
    NumberRules now_equal = rules;
    now_equal.mixed = false;
    begin_typing(ui, value, now_equal);
  }
}

double NumberEdit::dragged_value(Ui& ui, const PointerInput& pointer, const NumberRules& rules) {
  Drag& drag = *drag_;
  if (rules.slider) {
    const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
    const double part = rect.width > 0 ? (pointer.position.x - rect.x) / rect.width : 0;
    if (part <= 0 || part >= 1) return rules.clamp_to_range(part <= 0 ? rules.min : rules.max);
    const double at = std::lerp(rules.min, rules.max, part);
    if (!rules.snaps) return rules.clamp_to_range(round_to(at, rules.decimals));
    return rules.clamp_to_range(
        decimal_sum(rules.min, std::round((at - rules.min) / rules.step) * rules.step));
  }
  // Travel past a limit is forgotten, so the value answers as soon as the pointer turns back.
  const double from = origin(drag.before, rules);
  const double least = std::min(0.0, std::floor((rules.min - from) / rules.step));
  const double most = std::max(0.0, std::ceil((rules.max - from) / rules.step));
  for (const PointerSample& sample : pointer.path) {
    drag.fine = drag.fine || sample.modifiers.shift;
    drag.travel += (sample.position.x - drag.last_x) * (sample.modifiers.shift ? fine_factor : 1);
    drag.travel = std::clamp(drag.travel, least, most);
    drag.last_x = sample.position.x;
  }
  const double steps = round_to(drag.travel, drag.fine ? 1 : 0);
  // Back at the press, the value is back bit for bit.
  return steps == 0 ? drag.before : rules.clamp_to_range(decimal_sum(from, steps * rules.step));
}

void NumberEdit::drag(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  const PointerInput pointer = pointer_input(ui);
  if (response.pressed) {
    const bool types = rules.slider && (response.double_clicked || modifiers(ui).ctrl);
    if (types) return begin_typing(ui, value, rules);
    drag_ = Drag{.before = value, .last_x = pointer.position.x};
  }
  if (!drag_) return;
  const bool moves = response.pressed || !pointer.path.empty();
  const bool far = std::ranges::any_of(pointer.path, [&](const PointerSample& sample) {
    return std::abs(sample.position.x - pointer.press_position.x) > drag_threshold;
  });
  if (!drag_->moving && (rules.slider || far)) response.began = drag_->moving = true;

  double to = value;
  if (response.interrupted) {
    to = drag_->before;
  } else if (drag_->moving && moves) {
    to = dragged_value(ui, pointer, rules);
  }
  // Of several values that differ, only one is here: the others change even if this one does not.
  response.changed = drag_->moving && (!same(to, value) || (response.began && rules.mixed));
  if (response.changed) value = to;
  if (response.held) return;
  response.committed = drag_->moving && response.released;
  response.cancelled = drag_->moving && !response.released;
  if (!drag_->moving && response.released) begin_typing(ui, value, rules);
  drag_.reset();
}

void NumberEdit::take_resting_keys(Ui& ui, Response& response, double& value,
                                   const NumberRules& rules) {
  if (const double steps = take_step_key(ui, true); steps != 0) {
    set_in_one_edit(response, value, stepped(value, steps, rules), rules);
  } else if (rules.slider && take_key(ui, "home")) {
    set_in_one_edit(response, value, rules.clamp_to_range(rules.min), rules);
  } else if (rules.slider && take_key(ui, "end")) {
    set_in_one_edit(response, value, rules.clamp_to_range(rules.max), rules);
  } else {
    take_number_key(ui);
  }
}

/// Returns whether assistive software has given a whole value, which ends any typing.
bool NumberEdit::take_action(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  const ActionEvent* asked = pending_action(ui);
  if (asked == nullptr) return false;
  if (asked->action == ActionEvent::Action::SetValue) {
    error_.clear();
    set_in_one_edit(response, value, rules.clamp_to_range(asked->value), rules);
  } else if (asked->action == ActionEvent::Action::SetText) {
    error_.clear();
    text_ = asked->text;
    edited_ = true;
    apply_text(ui, response, value, rules);
  } else {
    return false;
  }
  typing_ = false;
  return true;
}

void NumberEdit::update(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  const bool activated = std::exchange(response.clicked, false) && !response.released;
  if (take_action(ui, response, value, rules)) return;
  if (!typing_) outside_changes_ = 0;
  if (!typing_) drag(ui, response, value, rules);
  if (!typing_ && !drag_ && response.focused) {
    const bool tabbed_to = response.focus_gained && focus_visible(ui) && !rules.slider;
    if (activated || tabbed_to || take_first_press(ui, "enter") ||
        starts_a_number(typed_text(ui))) {
      begin_typing(ui, value, rules);
    } else {
      take_resting_keys(ui, response, value, rules);
    }
  }
  if (typing_) type(ui, response, value, rules);
  if (typing_ || error_.empty()) return;
  if (ui.now() >= error_until_) return error_.clear();
  ui.wake_at(error_until_);
}

}  // namespace zui::detail
