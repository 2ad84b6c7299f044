#pragma once

#include <optional>
#include <string>

#include "editing/line_editor.hpp"
#include "editing/number_drag.hpp"
#include "editing/number_rules.hpp"

namespace zui::detail {

/// The behaviour of a number field that is in use: dragging, stepping and typing.
class NumberEdit {
 public:
  /// Applies the current box's input to `value`, and adds the edit phases to `response`.
  void update(Ui& ui, Response& response, NumberValue& value, const NumberRules& rules);

  bool typing() const { return typing_; }
  const std::string& text() const { return text_; }
  LineEditor& editor() { return editor_; }
  /// Why the last text was refused, for as long as that should show.
  const std::string& error() const { return error_; }

 private:
  /// One pass over the field.
  struct Pass;

  void take_input(Pass& pass);
  void begin_typing(const Pass& pass);
  void type(Pass& pass);
  void follow_owner(const Pass& pass);
  void take_resting_keys(Pass& pass);
  bool take_action(Pass& pass);
  bool apply_text(Pass& pass);
  void step(Pass& pass, double steps);
  void restate_on_commit(Pass& pass, DoubleDouble given);

  NumberDrag drag_;
  /// A run of keys keeps its first step, so that it can pass zero and come back the same way.
  struct Stepping {
    DoubleDouble step{};
    DoubleDouble reached{};
  };
  std::optional<Stepping> stepping_;
  /// The value that the open edit began with, and the last that it wrote.
  DoubleDouble began_with_;
  DoubleDouble written_;
  bool typing_ = false;
  bool edited_ = false;
  /// The value under the text, and how often its owner has changed it since the press or Tab.
  DoubleDouble value_seen_;
  int outside_changes_ = 0;
  std::string text_;
  LineEditor editor_;
  std::string error_;
  Seconds error_until_{};
};

}  // namespace zui::detail
