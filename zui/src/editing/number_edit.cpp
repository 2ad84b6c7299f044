#include "editing/number_edit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/base/detail/number_parser.hpp>

#include "editing/number_text.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

using Operation = NumberChange::Operation;

constexpr double fine_factor = 0.1;
constexpr Seconds error_time{4};
/// A value that has changed this often by itself is being animated, not swapped for another.
constexpr int changes_of_a_live_value = 3;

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

/// Keeps the key whose text is about to start a number from firing a shortcut as well.
void take_number_key(Ui& ui) {
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.ctrl || chord->modifiers.alt || chord->modifiers.super) return;
  const Key key = chord->key;
  if ((key >= Key::Digit0 && key <= Key::Digit9) || (key >= Key::Minus && key <= Key::Slash)) {
    take_key(ui, *chord);
  }
}

bool starts_a_number(std::string_view typed) {
  return !typed.empty() &&
         std::string_view("0123456789+-*/.,(=").find(numbers::normalised(typed)[0]) !=
             std::string_view::npos;
}

Operation operation_of(char sign) {
  if (sign == '=') return Operation::Set;
  if (sign == '*') return Operation::Multiply;
  return sign == '/' ? Operation::Divide : Operation::Add;
}

/// A signed field shows its bits in hexadecimal, so it reads those of a negative number back.
DoubleDouble from_bits(DoubleDouble typed, const NumberRules& rules) {
  const double span = std::ldexp(1, 8 * rules.kind.bytes);
  return rules.min < 0 && typed >= span / 2 && typed < span ? typed - span : typed;
}

}  // namespace

struct NumberEdit::Pass {
  Ui& ui;
  Response& response;
  const NumberRules& rules;
  DoubleDouble value;
  /// Whether the values behind the field still differ.
  bool mixed;
  Operation operation = Operation::Set;
  DoubleDouble operand{};

  /// A whole edit in one go. One that changes nothing is not reported at all.
  void set(DoubleDouble to) {
    operation = Operation::Set;
    if (same_number(to, value) && !mixed) return;
    value = to;
    mixed = false;
    response.began = response.changed = response.committed = true;
  }
};

void NumberEdit::begin_typing(const Pass& pass) {
  typing_ = true;
  edited_ = false;
  error_.clear();
  value_seen_ = pass.value;
  text_ = pass.mixed ? std::string()
                     : editable_text({pass.value.high, pass.value.low}, pass.rules.options,
                                     pass.rules.kind);
  editor_.rewind();
  editor_.input.begin(pass.ui, text_);
}

// A value that is swapped under typed text belongs to another object, which must not get that text.
void NumberEdit::follow_owner(const Pass& pass) {
  if (same_number(pass.value, value_seen_)) return;
  outside_changes_ = std::min(outside_changes_ + 1, changes_of_a_live_value);
  if (outside_changes_ < changes_of_a_live_value) begin_typing(pass);
}

/// Returns false when the text is refused.
bool NumberEdit::apply_text(Pass& pass) {
  if (!edited_) return true;
  const NumberRules& rules = pass.rules;
  const NumberOptions& options = rules.options;
  const auto refuse = [&](std::string_view why) {
    error_ = why;
    error_until_ = pass.ui.now() + error_time;
    return false;
  };
  const bool hex = options.hex && rules.kind.integer;
  const Result<numbers::Entry> entry =
      numbers::parse_entry(text_, {options.unit, options.suffix, rules.kind.integer, hex});
  if (!entry) return refuse(entry.error().message);
  const Operation operation = operation_of(entry->operation);
  if (operation == Operation::Set) {
    pass.set(rules.clamp_to_range(hex ? from_bits(entry->value, rules) : entry->value));
    return true;
  }
  if (pass.mixed && options.change == nullptr) {
    return refuse("These values differ, and can only be set to one number");
  }
  if (!pass.mixed && !std::isfinite(pass.value.high)) return refuse("There is no value to change");
  const bool mixed = pass.mixed;
  pass.operand = entry->operation == '-' ? -entry->value : entry->value;
  pass.set(rules.applied(operation, pass.operand, pass.value));
  pass.operation = operation;
  pass.mixed = mixed;
  return true;
}

void NumberEdit::step(Pass& pass, double steps) {
  const bool goes_on =
      stepping_ && stepping_->reached == pass.value && pass.rules.options.step <= 0;
  const DoubleDouble size = goes_on ? stepping_->step : pass.rules.step_at(pass.value);
  pass.set(pass.rules.stepped(pass.value, steps, size));
  stepping_ = {size, pass.value};
}

void NumberEdit::type(Pass& pass) {
  Ui& ui = pass.ui;
  follow_owner(pass);
  if (editor_.input.take_keys(ui, text_)) {
    edited_ = true;
    error_.clear();
  }
  if (pass.response.should_commit || !pass.response.focused) {
    apply_text(pass);
    typing_ = false;
  } else if (take_first_press(ui, "enter")) {
    typing_ = !apply_text(pass);
    if (typing_) editor_.input.begin(ui, text_);
  } else if (take_key(ui, "escape")) {
    typing_ = false;
    error_.clear();
  } else if (const double steps = take_step_key(ui, false); steps != 0) {
    if (!apply_text(pass)) return;
    // A step would make one of the values that were just changed each by itself.
    if (!pass.mixed || !pass.response.changed) step(pass, steps);
    begin_typing(pass);
  }
}

void NumberEdit::take_resting_keys(Pass& pass) {
  const NumberRules& rules = pass.rules;
  if (const double steps = take_step_key(pass.ui, true); steps != 0) {
    step(pass, steps);
  } else if (rules.kind.slider && take_key(pass.ui, "home")) {
    pass.set(rules.clamp_to_range(rules.min));
  } else if (rules.kind.slider && take_key(pass.ui, "end")) {
    pass.set(rules.clamp_to_range(rules.max));
  } else {
    take_number_key(pass.ui);
  }
}

/// Returns whether assistive software has given a whole value, which ends any typing.
bool NumberEdit::take_action(Pass& pass) {
  const ActionEvent* asked = pending_action(pass.ui);
  if (asked == nullptr || drag_.held()) return false;
  if (asked->action == ActionEvent::Action::SetValue) {
    error_.clear();
    // It knows the value only as a double, and giving that back is no change.
    const bool as_read = asked->value == pass.value.high;
    pass.set(pass.rules.clamp_to_range(as_read ? pass.value : asked->value));
  } else if (asked->action == ActionEvent::Action::SetText) {
    error_.clear();
    text_ = asked->text;
    edited_ = true;
    apply_text(pass);
  } else {
    return false;
  }
  typing_ = false;
  return true;
}

void NumberEdit::take_input(Pass& pass) {
  Ui& ui = pass.ui;
  Response& response = pass.response;
  const bool activated = std::exchange(response.clicked, false) && !response.released;
  if (take_action(pass)) return drag_.commit_click(response);
  if (!typing_) outside_changes_ = 0;
  if (response.focus_gained) stepping_.reset();
  const bool has_key = pending_key(ui) || !typed_text(ui).empty();
  if (!typing_ && drag_.update(ui, response, pass.value, pass.rules)) begin_typing(pass);
  const bool began = response.began;
  if (!typing_ && !drag_.held() && response.focused) {
    const bool tabbed_to = response.focus_gained && focus_visible(ui) && !pass.rules.kind.slider;
    const bool ended = response.committed;
    if (activated || tabbed_to || take_first_press(ui, "enter") ||
        starts_a_number(typed_text(ui))) {
      begin_typing(pass);
    } else {
      take_resting_keys(pass);
    }
    // A key ends the wait for a double-click, and what it changed goes with the click's edit.
    if (has_key || typing_) drag_.commit_click(response);
    if (ended || began) response.began = began;
  }
  if (!typing_) return;
  const EditPhases clicked = response;
  type(pass);
  // What is typed and committed in the pass that ends a click goes with that edit too.
  if (clicked.committed) response.began = clicked.began;
}

// An owner that edits a copy may keep it only on `committed`, so that pass must have the result.
void NumberEdit::restate_on_commit(Pass& pass, DoubleDouble given) {
  Response& response = pass.response;
  if (response.began) began_with_ = written_ = given;
  if (response.changed) written_ = pass.value;
  if (!response.committed || response.changed || !same_number(given, began_with_)) return;
  response.changed = !same_number(given, written_);
  pass.value = written_;
}

void NumberEdit::update(Ui& ui, Response& response, NumberValue& value, const NumberRules& rules) {
  Pass pass{ui, response, rules, exact(value), rules.options.mixed};
  // A slider has text only while it is typed in.
  const bool has_menu = (typing_ || !rules.kind.slider) && editor_.input.menu.update(ui, response);
  if (has_menu && !typing_) begin_typing(pass);
  if (has_menu) editor_.input.show_menu(ui, text_, true);
  take_input(pass);
  restate_on_commit(pass, exact(value));
  if (response.changed) value = {pass.value.high, pass.value.low};
  if (NumberChange* change = rules.options.change; change != nullptr && response.changed) {
    const DoubleDouble operand = pass.operation == Operation::Set ? pass.value : pass.operand;
    *change = {response.cancelled ? Operation::None : pass.operation,
               {operand.high, operand.low},
               {rules.min.high, rules.min.low},
               {rules.max.high, rules.max.low}};
  }
  if (typing_ || error_.empty()) return;
  if (ui.now() >= error_until_) return error_.clear();
  ui.wake_at(error_until_);
}

}  // namespace zui::detail
