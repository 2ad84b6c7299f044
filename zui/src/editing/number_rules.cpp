#include "editing/number_rules.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "editing/decimal.hpp"
#include "os/text.hpp"

namespace zui {
namespace detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// The place of the last digit that shows by default.
constexpr int usual_place = -3;

DoubleDouble half(DoubleDouble value) { return {value.high / 2, value.low / 2}; }

DoubleDouble highest_of(NumberKind kind) {
  if (kind.integer)
    return DoubleDouble(std::ldexp(1, 8 * kind.bytes - (kind.is_signed ? 1 : 0))) - 1;
  return kind.single_precision() ? std::numeric_limits<float>::max()
                                 : std::numeric_limits<double>::max();
}

DoubleDouble lowest_of(NumberKind kind) {
  if (!kind.is_signed) return 0;
  return kind.integer ? -highest_of(kind) - 1 : -highest_of(kind);
}

DoubleDouble limit(NumberValue given, double otherwise, NumberKind kind) {
  const bool counts = kind.slider ? std::isfinite(given) : !std::isnan(given);
  return std::clamp(counts ? exact(given) : otherwise, lowest_of(kind), highest_of(kind));
}

// Rounding twice goes wrong where the double lands just between two floats. An odd one never does.
float nearest_float(DoubleDouble value) {
  const bool even = (std::bit_cast<std::uint64_t>(value.high) & 1U) == 0;
  if (value.low == 0 || !even) return static_cast<float>(value.high);
  return static_cast<float>(std::nextafter(value.high, std::copysign(infinity, value.low)));
}

}  // namespace

NumberRules::NumberRules(const NumberOptions& given, NumberKind type)
    : options(given),
      kind(type),
      min(limit(given.min, type.slider ? 0 : -infinity, type)),
      max(limit(given.max, type.slider ? 1 : infinity, type)) {
  if (kind.integer) {
    min = ceil(min);
    max = floor(max);
  }
  max = std::max(min, max);
}

DoubleDouble NumberRules::clamp_to_range(DoubleDouble value) const {
  value = std::clamp(value, min, max);
  if (kind.integer) return round(value) + 0;
  return kind.single_precision() ? nearest_float(value) : value.high;
}

DoubleDouble NumberRules::written(DoubleDouble value) const {
  return kind.single_precision() ? os::as_written(static_cast<float>(value.high)) : value;
}

DoubleDouble NumberRules::origin(DoubleDouble value) const {
  return std::isfinite(value.high) ? written(value) : 0;
}

DoubleDouble NumberRules::applied(NumberChange::Operation operation, DoubleDouble operand,
                                  DoubleDouble value) const {
  using enum NumberChange::Operation;
  if (operation == Set) return clamp_to_range(operand);
  if (operation == None || !std::isfinite(value.high)) return value;
  if (operand == (operation == Add ? 0 : 1)) return value;
  const DoubleDouble from = written(value);
  if (operation == Add) {
    return clamp_to_range(kind.integer ? from + operand : decimal_sum(from.high, operand.high));
  }
  const DoubleDouble scaled = operation == Multiply ? from * operand : from / operand;
  if (kind.integer) return clamp_to_range(scaled);
  // On paper 0.1 times 3 is 0.3. A short result within a rounding of the true one is that one.
  const double tidy = round_to_digits(scaled.high, 12);
  const bool short_value = round_to_digits(from.high, 12) == from.high;
  const bool close = std::abs(tidy - scaled.high) <= std::abs(tidy) * 0x1p-52;
  return clamp_to_range(short_value && close ? tidy : scaled);
}

DoubleDouble NumberRules::given_step() const {
  const DoubleDouble step = exact(options.step);
  if (!(step.high > 0 && step.high < infinity)) return 0;
  // A step written as 0.1F means 0.1.
  const bool fraction_in_a_float = step.high < 1e6 && static_cast<float>(step.high) == step.high;
  if (!fraction_in_a_float) return step;
  const double plain = os::as_written(static_cast<float>(step.high));
  return round_to_digits(plain, 5) == plain ? plain : step;
}

double NumberRules::half_range() const { return (half(max) - half(min)).high; }

int NumberRules::range_place() const { return first_place(round_to_digits(half_range() / 50, 3)); }

// The caller's decimals count unless the range has no room for them.
int NumberRules::slider_place() const {
  if (kind.integer) return 0;
  if (options.decimals < 0) return std::min(usual_place, range_place());
  return -options.decimals <= range_place() + 2 ? -options.decimals : range_place();
}

DoubleDouble NumberRules::step_at(DoubleDouble value) const {
  if (const DoubleDouble step = given_step(); step > 0) return step;
  if (kind.slider) {
    const int place = slider_place();
    const double hundredth = round_to_digits(half_range() / 50, 3);
    return std::max(power_of_ten(place), kind.integer ? std::round(hundredth) : hundredth);
  }
  if (kind.integer) return 1;
  const double size = std::abs(origin(value).high);
  int place = options.decimals < 0 ? usual_place : -options.decimals;
  // Where the value would show as zero with the decimals asked for, it has others.
  const bool tiny = size > 0 && first_place(size) < (options.decimals < 0 ? place + 1 : place);
  if (place <= usual_place) ++place;
  if (half_range() > 0 && (options.decimals < 0 || place > range_place() + 2)) {
    place = std::min(place, range_place());
  }
  if (tiny) place = std::min(place, first_place(size) - 1);
  if (size == 0) return power_of_ten(place);
  // The type has only so many digits, and an exponent shows four.
  const int digits = size >= 1e16 ? 4 : kind.single_precision() ? 6 : 15;
  return power_of_ten(std::max(place, first_place(size) - digits + 1));
}

DoubleDouble NumberRules::moved(DoubleDouble value, double steps, DoubleDouble step) const {
  const DoubleDouble change = step * std::round(steps * 10) / 10;
  if (kind.integer) return clamp_to_range(value + round(change));
  // Tenths of the very largest steps would overflow on the way.
  const double plain = std::isfinite(change.high) ? change.high : step.high * steps;
  return clamp_to_range(
      decimal_sum(origin(value).high, round_at(plain, last_place(step.high) - 1)));
}

DoubleDouble NumberRules::stepped(DoubleDouble value, double steps, DoubleDouble step) const {
  const DoubleDouble to = logarithmic() && given_step() == 0
                              ? value_at(part_of(value) + steps / 100, std::abs(steps) < 1)
                              : moved(value, steps, step);
  if (!std::isfinite(value.high) || (steps > 0 ? to > value : to < value)) return to;
  if (kind.integer) return clamp_to_range(value + std::copysign(1.0, steps));
  const double onward = std::copysign(infinity, steps);
  return clamp_to_range(kind.single_precision() ? std::nextafter(static_cast<float>(value.high),
                                                                 static_cast<float>(onward))
                                                : std::nextafter(value.high, onward));
}

double NumberRules::steps_to(DoubleDouble limit, DoubleDouble value, DoubleDouble step) const {
  return (limit - origin(value)).high / step.high;
}

double NumberRules::linear_zone() const {
  if (min > 0 || max < 0) return 0;
  const double size = std::max(-min.high, max.high);
  if (kind.integer) return 1;
  const int place = options.decimals < 0 ? usual_place : -options.decimals;
  return power_of_ten(std::clamp(place, first_place(size) - 300, first_place(size) - 3));
}

double NumberRules::to_scale(double value) const {
  if (const double zone = linear_zone(); zone > 0) return std::asinh(value / zone);
  return value > 0 ? std::log(value) : -std::log(-value);
}

double NumberRules::part_of(DoubleDouble value) const {
  if (!(value > min) || min == max) return 0;
  if (value >= max) return 1;
  if (logarithmic()) {
    const double start = to_scale(min.high);
    const double length = to_scale(max.high) - start;
    if (length > 0) return (to_scale(value.high) - start) / length;
  }
  return (half(value) - half(min)).high / half_range();
}

DoubleDouble NumberRules::logarithmic_value_at(double part, bool fine) const {
  const double scaled = std::lerp(to_scale(min.high), to_scale(max.high), part);
  const double zone = linear_zone();
  const double away_from_zero = min > 0 ? std::exp(scaled) : -std::exp(-scaled);
  const double value = zone > 0 ? std::sinh(scaled) * zone : away_from_zero;
  int place = std::min(first_place(value) - 2, range_place()) - (fine ? 1 : 0);
  if (zone > 0) place = std::max(place, first_place(zone) - (std::abs(value) < zone ? 0 : 2));
  // The caller's decimals count wherever the value shows with them.
  if (options.decimals >= 0 && first_place(value) >= -options.decimals) {
    place = std::max(place, slider_place());
  }
  return round_at(value, place);
}

DoubleDouble NumberRules::value_at(double part, bool fine) const {
  if (part <= 0 || part >= 1) return clamp_to_range(part <= 0 ? min : max);
  const DoubleDouble half_way = (half(max) - half(min)) * part;
  const DoubleDouble at =
      logarithmic() ? logarithmic_value_at(part, fine) : min + half_way + half_way;
  if (const DoubleDouble step = given_step(); step > 0) {
    const DoubleDouble steps = round((at - min) / step);
    if (!std::isfinite(steps.high)) return clamp_to_range(at);
    if (kind.integer) return clamp_to_range(min + steps * step);
    const double along = round_at((steps * step).high, last_place(step.high));
    return clamp_to_range(decimal_sum(written(min).high, along));
  }
  if (kind.integer || logarithmic()) return clamp_to_range(at);
  return clamp_to_range(round_at(at.high, slider_place() - (fine && options.decimals < 0 ? 1 : 0)));
}

}  // namespace detail

NumberValue NumberChange::apply(NumberValue before, detail::NumberKind kind) const {
  const NumberOptions limits{.min = min, .max = max};
  const detail::DoubleDouble after =
      detail::NumberRules(limits, kind)
          .applied(operation, detail::exact(operand), detail::exact(before));
  return {after.high, after.low};
}

}  // namespace zui
