#include "editing/number_text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include <zui/base/detail/number_parser.hpp>

#include "os/text.hpp"

zui::Result<double> zui::parse_number(std::string_view text, Unit unit) {
  return detail::numbers::parse(text, unit);
}

namespace zui::detail {
namespace {

constexpr std::array<double, 10> powers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
constexpr int max_decimals = 9;
/// Past this, fixed notation is mostly digits that the number does not have.
constexpr double largest_fixed = 1e16;
constexpr int exact_digits = 15;
constexpr std::size_t digits_end = 40;

/// The eight digits of `number`, a byte each, with the first in the lowest. Each step halves every
/// group of digits at once, dividing by a multiplication that is exact over the group's range.
std::uint64_t spread_digits(std::uint32_t number) {
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x7F'0000'007F;
  const std::uint64_t twos = (fours - 100 * hundreds) << 16U | hundreds;
  const std::uint64_t tens = (twos * 103 >> 10U) & 0x000F'000F'000F'000F;
  return (twos - 10 * tens) << 8U | tens;
}

}  // namespace

NumberText::NumberText(double value, int decimals, Unit unit) {
  decimals = std::clamp(decimals, 0, max_decimals);
  const double scaled = std::abs(value) * powers[static_cast<std::size_t>(decimals)] + 0.5;
  const auto digits = scaled < 1e8 ? static_cast<std::uint32_t>(scaled) : 0;
  // The product is itself rounded, so next to a tie only the exact conversion can be trusted.
  if (const double past = scaled - digits; past > 1e-5 && past < 1 - 1e-5 && decimals < 8) {
    write_digits(digits, static_cast<std::size_t>(decimals), value < 0 && digits != 0);
  } else {
    write_slowly(value, decimals);
  }
  if (unit != Unit::None) append(unit);
}

void NumberText::write_digits(std::uint32_t digits, std::size_t decimals, bool negative) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t spread = spread_digits(digits);
  const std::uint64_t text = spread | 0x3030'3030'3030'3030;
  const std::size_t whole = 8 - decimals;
  const std::uint64_t fraction = text >> 8 * (whole - 1);
  char* const first = bytes_.data() + 1;
  std::memcpy(first, &text, sizeof text);
  std::memcpy(first + whole, &fraction, sizeof fraction);
  first[whole] = '.';
  const auto zeros = std::min(static_cast<std::size_t>(std::countr_zero(spread)) / 8, whole - 1);
  bytes_[zeros] = '-';
  begin_ = negative ? zeros : zeros + 1;
  end_ = decimals == 0 ? 9 : 10;
}

NumberText NumberText::compact(double value, int decimals, Unit unit) {
  NumberText text;
  text.write_exponential(value, decimals);
  text.append(unit);
  return text;
}

void NumberText::append(std::string_view text) {
  for (const char c : text) bytes_[end_++] = c;
}

void NumberText::append(Unit unit) {
  if (unit == Unit::Degrees) append("°");
  if (unit == Unit::Percent) append("%");
}

void NumberText::write_slowly(double value, int decimals) {
  if (!(std::abs(value) < largest_fixed)) return write_exponential(value, std::max(decimals, 3));
  char* const first = bytes_.data();
  const auto written =
      std::to_chars(first, first + digits_end, value, std::chars_format::fixed, decimals);
  end_ = static_cast<std::size_t>(written.ptr - first);
  if (view().find_first_not_of("-0.") == std::string_view::npos && *first == '-') begin_ = 1;
}

void NumberText::write_exponential(double value, int decimals) {
  if (std::isnan(value)) return append("NaN");
  if (std::isinf(value)) return append(value < 0 ? "-∞" : "∞");
  std::array<char, digits_end> bytes{};
  const std::string_view text(bytes.data(), std::to_chars(bytes.begin(), bytes.end(), value,
                                                          std::chars_format::scientific, decimals)
                                                .ptr);
  const std::size_t sign = text.find('e') + 1;
  append(text.substr(0, text[sign] == '-' ? sign + 1 : sign));
  append(text.substr(text[sign + 1] == '0' ? sign + 2 : sign + 1));
}

// Files hold floats and sums round, so a long tail of digits is noise. A short one was typed.
std::string editable_text(double value, int decimals) {
  constexpr int float_digits = 7;
  constexpr int typed_digits = 12;
  const auto with_digits = [&](int digits) {
    std::array<char, 48> bytes{};
    const auto written =
        std::to_chars(bytes.begin(), bytes.end(), value + 0.0, std::chars_format::general, digits);
    return std::string(bytes.data(), written.ptr);
  };
  const double size = std::abs(value);
  const bool plain = size >= 1e-4 && size < largest_fixed;
  const int shown = plain ? static_cast<int>(std::floor(std::log10(size))) + 1 + decimals : 0;
  std::string text = with_digits(std::clamp(shown, typed_digits, 17));
  return os::read_number(text) == value ? text : with_digits(std::clamp(shown, float_digits, 17));
}

double round_to(double value, int decimals) {
  const double power = std::pow(10.0, decimals);
  return std::abs(value) * power < 1e15 ? std::round(value * power) / power + 0.0 : value;
}

double decimal_sum(double a, double b) {
  const double size = std::max(std::abs(a), std::abs(b));
  const double decimals = exact_digits - 2 - std::floor(std::log10(size));
  // No greater power of ten is a double.
  return decimals >= 0 && decimals <= 22 ? round_to(a + b, static_cast<int>(decimals)) : a + b;
}

}  // namespace zui::detail
