#pragma once

// Round numbers and exact decimals, for ticks and readouts.

#include <cstdint>
#include <limits>

#include <zui/ui/widgets/axis.hpp>

namespace zui::detail {

/// Ranges are held within this of zero, so that the difference of any two values is finite.
inline constexpr double axis_reach = 1e300;
/// Forgives the rounding in a quotient that should be whole, such as 0.3 / 0.1.
inline constexpr double quotient_slack = 1e-6;
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The number `digits` times ten to the `exponent`. Ticks are counted and written in these, so
/// their text owes nothing to binary rounding.
struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;

  /// The nearest double to this times `factor`.
  double times(double factor) const;
};

/// The exponent of the first digit of a positive number.
int magnitude(double value);
std::int64_t whole_power(int exponent);
/// The distance from the largest value in `range` to the next double.
double precision_of(const AxisRange& range);
/// A range that can be divided by: a single value gets room round it, and nothing becomes 0 to 1.
AxisRange widened(const AxisOptions& options, AxisRange range);
/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
Decimal round_step(double least);
/// AxisOptions::per_second, or 1 if that is not a usable number.
double per_second_of(const AxisOptions& options);
/// The scale that values up to `size` are written in. Linear serves where a calendar cannot.
AxisScale text_scale(const AxisOptions& options, double size);
/// The round distance of at least `least` between ticks, in the data's unit.
double tick_step(const AxisOptions& options, const AxisRange& range, double least);
/// Ticks at least `spacing` pixels apart, not yet measured.
AxisTicks spaced_ticks(const AxisOptions& options, const AxisMap& map, double spacing);

/// With all its decimals, or with an exponent where that is much shorter.
AxisText decimal_text(Decimal number);
/// Without trailing zeros, and with k, M, G or T for thousands.
AxisText compact_text(Decimal number);
/// A time below a minute is written in the unit of `size`, in seconds.
AxisText duration_text(Decimal seconds, double size);

/// A moment on the calendar.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
  int second_of_day = 0;
  Decimal fraction{};
};

Date date_of(Decimal seconds);
std::int64_t seconds_of(int year, int month, int day);
AxisText day_text(const Date& date);     ///< "2026-02-03"
AxisText minute_text(const Date& date);  ///< "14:30"
AxisText second_text(const Date& date);  ///< ":05.250"

inline std::int64_t floor_divide(std::int64_t value, std::int64_t by) {
  return value / by - (value % by < 0 ? 1 : 0);
}

}  // namespace zui::detail
