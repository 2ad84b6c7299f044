#pragma once

#include <zui/base/detail/double_double.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui::detail {

inline DoubleDouble exact(NumberValue value) { return {value, value.rest()}; }

/// The arithmetic of a number field: what its options come to for the type that it edits.
class NumberRules {
 public:
  NumberRules(const NumberOptions& given, NumberKind type);

  /// Within the limits, and a value that the type can hold.
  DoubleDouble clamp_to_range(DoubleDouble value) const;
  /// Without the digits that come only from widening a float.
  DoubleDouble written(DoubleDouble value) const;
  DoubleDouble applied(NumberChange::Operation operation, DoubleDouble operand,
                       DoubleDouble value) const;

  /// The caller's step, or one that suits `value`.
  DoubleDouble step_at(DoubleDouble value) const;
  /// `value` moved by a number of steps, which may have tenths.
  DoubleDouble moved(DoubleDouble value, double steps, DoubleDouble step) const;
  /// The same for a key, which always reaches another value short of a limit.
  DoubleDouble stepped(DoubleDouble value, double steps, DoubleDouble step) const;
  /// How many steps lie from `value` to `limit`.
  double steps_to(DoubleDouble limit, DoubleDouble value, DoubleDouble step) const;

  /// Where `value` lies on a slider, from 0 to 1.
  double part_of(DoubleDouble value) const;
  /// The value at `part` of a slider, with no more digits than the pointer can choose.
  DoubleDouble value_at(double part, bool fine) const;

  const NumberOptions& options;
  NumberKind kind;
  DoubleDouble min;
  DoubleDouble max;

 private:
  DoubleDouble origin(DoubleDouble value) const;
  DoubleDouble given_step() const;
  /// Half, since the whole may be more than a double holds.
  double half_range() const;
  /// The place of the last digit that gives the range a hundred values or more.
  int range_place() const;
  int slider_place() const;
  bool logarithmic() const { return kind.slider && options.logarithmic; }
  /// The size below which a logarithmic scale is linear, or zero if the range leaves out zero.
  double linear_zone() const;
  double to_scale(double value) const;
  DoubleDouble logarithmic_value_at(double part, bool fine) const;
};

}  // namespace zui::detail
