#include "editing/number_edit.hpp"

#include <algorithm>
#include <cmath>

#include "editing/number_text.hpp"

namespace zui::detail {
namespace {

constexpr double drag_threshold = 3;
constexpr double fine_factor = 0.1;
constexpr Seconds error_time{4};

double default_step(const NumberRules& rules) {
  const double last_place = std::pow(10.0, -rules.decimals);
  if (rules.slider) return std::max(last_place, (rules.max - rules.min) / 100);
  return rules.decimals >= 3 ? last_place * 10 : last_place;
}

/// A whole edit in one go. One that changes nothing is not reported at all.
void set_at_once(Response& response, double& value, double to, const NumberRules& rules) {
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

double stepped(double value, double steps, const NumberRules& rules) {
  double change = steps * rules.step;
  if (rules.integer) change = std::copysign(std::max(1.0, std::abs(change)), steps);
  return rules.admit(round_to((std::isfinite(value) ? value : 0) + change, 10));
}

bool starts_a_number(std::string_view typed) {
  return !typed.empty() &&
         std::string_view("0123456789+-.,(=").find(typed[0]) != std::string_view::npos;
}

}  // namespace

NumberRules::NumberRules(const NumberOptions& options, const NumberKind& kind)
    : min(std::max(kind.slider && std::isinf(options.min) ? 0 : options.min, kind.lowest)),
      max(std::max(
          min, std::min(kind.slider && std::isinf(options.max) ? 1 : options.max, kind.highest))),
      step(options.step),
      decimals(kind.integer ? 0 : std::clamp(options.decimals, 0, 9)),
      unit(options.unit),
      slider(kind.slider),
      integer(kind.integer),
      mixed(options.mixed) {
  if (!(step > 0)) step = default_step(*this);
}

double NumberRules::admit(double value) const {
  if (!integer) return std::clamp(value, min, max);
  return std::min(std::max(std::round(value), std::ceil(min)), std::floor(max));
}

void NumberEdit::begin_typing(Ui& ui, double value, const NumberRules& rules) {
  typing_ = true;
  edited_ = false;
  error_.clear();
  text_ = rules.mixed ? std::string() : editable_text(value, rules.decimals);
  editor_.begin(ui, text_);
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
  set_at_once(response, value, rules.admit(*parsed), rules);
  return true;
}

void NumberEdit::type(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  if (editor_.take_keys(ui, text_)) {
    edited_ = true;
    error_.clear();
  }
  if (response.should_commit || !response.focused) {
    apply_text(ui, response, value, rules);
    typing_ = false;
  } else if (take_key(ui, "enter")) {
    typing_ = !apply_text(ui, response, value, rules);
    if (typing_) editor_.begin(ui, text_);
  } else if (take_key(ui, "escape")) {
    typing_ = false;
    error_.clear();
  } else if (const double steps = take_step_key(ui, false); steps != 0) {
    if (!apply_text(ui, response, value, rules)) return;
    set_at_once(response, value, stepped(value, steps, rules), rules);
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
    return rules.admit(
        round_to(std::lerp(rules.min, rules.max, std::clamp(part, 0.0, 1.0)), rules.decimals));
  }
  for (const PointerSample& sample : pointer.path) {
    drag.fine = drag.fine || sample.modifiers.shift;
    drag.travel += (sample.position.x - drag.last_x) * (sample.modifiers.shift ? fine_factor : 1);
    drag.last_x = sample.position.x;
  }
  const double steps = round_to(drag.travel, drag.fine ? 1 : 0);
  // Back at the press, the value is back bit for bit.
  return steps == 0 ? drag.before : stepped(drag.before, steps, rules);
}

void NumberEdit::drag(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  const PointerInput pointer = pointer_input(ui);
  if (response.pressed) {
    if (rules.slider && response.double_clicked) return begin_typing(ui, value, rules);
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
  response.changed = drag_->moving && to != value && !std::isnan(to);
  if (response.changed) value = to;
  if (response.held) return;
  response.committed = drag_->moving && response.released;
  response.cancelled = drag_->moving && !response.released;
  if (!drag_->moving && response.released) begin_typing(ui, value, rules);
  drag_.reset();
}

void NumberEdit::update(Ui& ui, Response& response, double& value, const NumberRules& rules) {
  const bool activated = std::exchange(response.clicked, false) && !response.released;
  if (!typing_) drag(ui, response, value, rules);
  if (!typing_ && !drag_ && response.focused) {
    const bool tabbed_to = response.focus_gained && focus_visible(ui) && !rules.slider;
    if (activated || tabbed_to || take_key(ui, "enter") || starts_a_number(typed_text(ui))) {
      begin_typing(ui, value, rules);
    } else if (const double steps = take_step_key(ui, true); steps != 0) {
      set_at_once(response, value, stepped(value, steps, rules), rules);
    } else if (rules.slider && take_key(ui, "home")) {
      set_at_once(response, value, rules.admit(rules.min), rules);
    } else if (rules.slider && take_key(ui, "end")) {
      set_at_once(response, value, rules.admit(rules.max), rules);
    }
  }
  if (typing_) type(ui, response, value, rules);
  if (typing_ || error_.empty()) return;
  if (ui.now() >= error_until_) return error_.clear();
  ui.wake_at(error_until_);
}

}  // namespace zui::detail
