#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <utility>

#include "os/text.hpp"
#include "plots/axis_math.hpp"

namespace zui {
namespace detail {
namespace {

constexpr std::int64_t seconds_in_day = 86400;

AxisText integer_text(std::int64_t value, std::size_t least_digits = 1) {
  std::array<char, 24> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  const auto count = static_cast<std::size_t>(end - digits.data());
  AxisText text;
  for (std::size_t at = count; at < least_digits; ++at) text.append("0");
  return text.append({digits.data(), count});
}

Decimal trimmed(Decimal number) {
  if (number.digits == 0) return {};
  for (; number.digits % 10 == 0; ++number.exponent) number.digits /= 10;
  return number;
}

AxisText plain_text(Decimal number) {
  const auto decimals = static_cast<std::size_t>(std::max(0, -number.exponent));
  const AxisText digits = integer_text(std::abs(number.digits), decimals + 1);
  const std::size_t point = digits.view().size() - decimals;
  AxisText text(number.digits < 0 ? "-" : "");
  text.append(digits.view().substr(0, point));
  if (decimals > 0) text.append(".").append(digits.view().substr(point));
  for (int zero = 0; zero < number.exponent; ++zero) text.append("0");
  return text;
}

int digit_count(std::int64_t value) {
  return static_cast<int>(integer_text(std::abs(value)).view().size());
}

/// `value` rounded to `digits` significant ones, or with zero, the shortest that reads back as it.
Decimal decimal_of(double value, int digits = 0) {
  std::array<char, 32> text{};
  char* const last = text.data() + text.size();
  constexpr auto format = std::chars_format::scientific;
  const char* const end = digits > 0
                              ? std::to_chars(text.data(), last, value, format, digits - 1).ptr
                              : std::to_chars(text.data(), last, value, format).ptr;
  Decimal number{0, 1};
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at >= '0' && *at <= '9') number = {number.digits * 10 + (*at - '0'), number.exponent - 1};
  }
  int power = 0;
  std::from_chars(at + (at[1] == '+' ? 2 : 1), end, power);
  return {value < 0 ? -number.digits : number.digits, number.exponent + power};
}

/// `value` without the digits that `resolution` makes meaningless.
Decimal rounded(double value, double resolution) {
  const Decimal full = decimal_of(value);
  if (!(resolution > 0 && resolution < axis_reach)) return full;
  const int dropped = magnitude(resolution) - full.exponent;
  if (dropped <= 0) return full;
  if (dropped > 17) return {};
  const std::int64_t power = whole_power(dropped);
  return {(full.digits + (value < 0 ? -power : power) / 2) / power, full.exponent + dropped};
}

Decimal in_seconds(double value, double resolution, double per_second) {
  const Decimal unit = decimal_of(per_second);
  if (unit.digits != 1) return rounded(value / per_second, resolution / per_second);
  const Decimal number = rounded(value, resolution);
  return {number.digits, number.exponent - unit.exponent};
}

/// The whole part, rounded down, and the rest.
std::pair<std::int64_t, Decimal> split(Decimal number) {
  if (number.exponent >= 0) return {number.digits * whole_power(number.exponent), {}};
  if (number.exponent < -18) return {};
  const std::int64_t power = whole_power(-number.exponent);
  const std::int64_t whole = floor_divide(number.digits, power);
  return {whole, {number.digits - whole * power, number.exponent}};
}

}  // namespace

AxisText decimal_text(Decimal number) {
  if (number.digits == 0) return {"0"};
  const int first = number.exponent + digit_count(number.digits) - 1;
  if (first < 19 && number.exponent < 13 && first > -6) return plain_text(number);
  number = trimmed(number);
  return plain_text({number.digits, number.exponent - first})
      .append("e")
      .append(integer_text(first).view());
}

AxisText compact_text(Decimal number) {
  number = trimmed(number);
  const int thousands = (number.exponent + digit_count(number.digits) - 1) / 3;
  if (thousands < 1 || thousands > 4) return decimal_text(number);
  return plain_text({number.digits, number.exponent - 3 * thousands})
      .append(std::string_view("kMGT").substr(static_cast<std::size_t>(thousands - 1), 1));
}

AxisText duration_text(Decimal seconds, double size) {
  if (seconds.digits == 0) return {"0"};
  if (std::abs(seconds.times(1)) < 60) {
    constexpr std::array units{" s", " ms", " \u00B5s", " ns"};
    const int unit = std::clamp((2 - magnitude(size)) / 3, 0, 3);
    return decimal_text(trimmed({seconds.digits, seconds.exponent + 3 * unit}))
        .append(units[static_cast<std::size_t>(unit)]);
  }
  auto [whole, fraction] = split({std::abs(seconds.digits), seconds.exponent});
  AxisText text(seconds.digits < 0 ? "-" : "");
  std::string_view space;
  constexpr std::array<std::pair<std::int64_t, std::string_view>, 3> parts{
      {{seconds_in_day, " d"}, {3600, " h"}, {60, " min"}}};
  for (const auto& [length, unit] : parts) {
    if (whole < length) continue;
    text.append(std::exchange(space, " ")).append(integer_text(whole / length).view()).append(unit);
    whole %= length;
  }
  const Decimal rest =
      trimmed({whole * whole_power(-fraction.exponent) + fraction.digits, fraction.exponent});
  if (rest.digits != 0) text.append(space).append(plain_text(rest).view()).append(" s");
  return text;
}

Date date_of(Decimal seconds) {
  const auto [whole, fraction] = split(seconds);
  const std::int64_t days = floor_divide(whole, seconds_in_day);
  const std::chrono::year_month_day day{
      std::chrono::sys_days{std::chrono::days{static_cast<int>(days)}}};
  return {static_cast<int>(day.year()), static_cast<int>(static_cast<unsigned>(day.month())),
          static_cast<int>(static_cast<unsigned>(day.day())),
          static_cast<int>(whole - days * seconds_in_day), fraction};
}

std::int64_t seconds_of(int year, int month, int day) {
  const std::chrono::sys_days days{std::chrono::year{year} / month / day};
  return days.time_since_epoch().count() * seconds_in_day;
}

AxisText day_text(const Date& date) {
  AxisText text = integer_text(date.year);
  text.append("-").append(integer_text(date.month, 2).view());
  return text.append("-").append(integer_text(date.day, 2).view());
}

AxisText minute_text(const Date& date) {
  return integer_text(date.second_of_day / 3600, 2)
      .append(":")
      .append(integer_text(date.second_of_day / 60 % 60, 2).view());
}

AxisText second_text(const Date& date) {
  AxisText text(":");
  text.append(integer_text(date.second_of_day % 60, 2).view());
  return text.append(plain_text(date.fraction).view().substr(1));
}

}  // namespace detail

AxisText& AxisText::append(std::string_view text) {
  std::size_t count = std::min(text.size(), bytes_.size() - size_);
  while (count > 0 && count < text.size() && (text[count] & 0xC0) == 0x80) --count;
  size_ = static_cast<std::uint8_t>(size_ + text.copy(bytes_.data() + size_, count));
  return *this;
}

AxisText axis_text(const AxisOptions& options, double value, double resolution) {
  using namespace detail;
  if (!std::isfinite(value)) return {"\u2014"};
  if (options.text) return {(*options.text)(value)};
  const AxisScale scale = text_scale(options, std::abs(value));
  if (scale == AxisScale::Linear || scale == AxisScale::Log) {
    // The value may be a float, whose further digits show only how it is stored.
    if (std::abs(value) < 1e6 && static_cast<float>(value) == value && resolution > 0) {
      value = os::as_written(static_cast<float>(value));
    }
    return decimal_text(trimmed(rounded(value, resolution))).append(options.unit);
  }
  const double per_second = per_second_of(options);
  if (scale == AxisScale::Duration) {
    return duration_text(in_seconds(value, resolution, per_second), std::abs(value) / per_second);
  }
  const Decimal seconds =
      in_seconds(value, std::clamp(resolution, 1e-9 * per_second, per_second), per_second);
  const auto [whole, fraction] = split(trimmed(seconds));
  Date date = date_of({whole + std::int64_t{60} * options.utc_offset, 0});
  date.fraction = fraction;
  AxisText text = day_text(date);
  const bool has_seconds = date.second_of_day % 60 != 0 || fraction.digits != 0;
  if (date.second_of_day != 0 || has_seconds) text.append(" ").append(minute_text(date).view());
  if (has_seconds) text.append(second_text(date).view());
  return text;
}

AxisText axis_length_text(const AxisOptions& options, double length) {
  const bool time = options.scale == AxisScale::Duration || options.scale == AxisScale::Date;
  const AxisOptions plain{.scale = time ? AxisScale::Duration : AxisScale::Linear,
                          .per_second = options.per_second,
                          .unit = options.unit};
  const double second = time ? detail::per_second_of(options) : 1;
  return axis_text(plain, length, std::min(std::abs(length) / 1000, second));
}

}  // namespace zui
