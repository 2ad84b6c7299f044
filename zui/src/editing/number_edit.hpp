#pragma once

#include <optional>
#include <string>

#include <zui/ui/widgets/fields.hpp>

#include "editing/line_editor.hpp"

namespace zui::detail {

/// What a number field's options come to, for the type that it edits.
struct NumberRules {
  NumberRules(const NumberOptions& options, const NumberKind& kind);

  /// Within the limits, and a value that the type can hold.
  double clamp_to_range(double value) const;
  /// Without the digits that come only from widening a float.
  double written(double value) const;

  double min;
  double max;
  double step;
  int decimals;
  Unit unit;
  bool slider;
  bool integer;
  bool single_precision;
  /// Whether a dragged slider stops only at whole steps.
  bool snaps;
  bool mixed;
};

/// The behaviour of a number field that is in use: dragging, stepping and typing.
class NumberEdit {
 public:
  /// Applies the current box's input to `value`, and adds the edit phases to `response`.
  void update(Ui& ui, Response& response, double& value, const NumberRules& rules);

  bool typing() const { return typing_; }
  const std::string& text() const { return text_; }
  LineEditor& editor() { return editor_; }
  /// Why the last text was refused, for as long as that should show.
  const std::string& error() const { return error_; }

 private:
  struct Drag {
    double before = 0;
    double last_x = 0;
    /// In steps, with travel under Shift counting a tenth.
    double travel = 0;
    bool moving = false;
    bool fine = false;
  };

  void begin_typing(Ui& ui, double value, const NumberRules& rules);
  void type(Ui& ui, Response& response, double& value, const NumberRules& rules);
  void follow_owner(Ui& ui, double value, const NumberRules& rules);
  void take_resting_keys(Ui& ui, Response& response, double& value, const NumberRules& rules);
  bool take_action(Ui& ui, Response& response, double& value, const NumberRules& rules);
  bool apply_text(Ui& ui, Response& response, double& value, const NumberRules& rules);
  void drag(Ui& ui, Response& response, double& value, const NumberRules& rules);
  double dragged_value(Ui& ui, const PointerInput& pointer, const NumberRules& rules);

  std::optional<Drag> drag_;
  bool typing_ = false;
  bool edited_ = false;
  /// The value under the text, and how often its owner has changed it since the press or Tab.
  double value_seen_ = 0;
  int outside_changes_ = 0;
  std::string text_;
  LineEditor editor_;
  std::string error_;
  Seconds error_until_{};
};

}  // namespace zui::detail
