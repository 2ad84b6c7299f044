#include "editing/number_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace zui::detail {
namespace {

constexpr std::array<double, 11> powers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};
constexpr int max_decimals = 9;
/// Past this, fixed notation is mostly digits that the number does not have.
constexpr double largest_fixed = 1e15;
constexpr std::size_t digits_end = 40;

}  // namespace

NumberText::NumberText(double value, int decimals, Unit unit) {
  decimals = std::clamp(decimals, 0, max_decimals);
  const double scaled = std::abs(value) * powers[static_cast<std::size_t>(decimals)] + 0.5;
  auto digits = scaled < 4e9 ? static_cast<std::uint32_t>(scaled) : 0;
  // The product is itself rounded, so next to a tie only the exact conversion can be trusted.
  if (const double past = scaled - digits; past > 1e-5 && past < 1 - 1e-5) {
    const bool negative = value < 0 && digits != 0;
    begin_ = end_ = digits_end;
    for (int place = 0; place <= decimals || digits != 0; ++place, digits /= 10) {
      if (place == decimals && place != 0) bytes_[--begin_] = '.';
      bytes_[--begin_] = static_cast<char>('0' + digits % 10);
    }
    bytes_[begin_ - 1] = '-';
    begin_ -= negative ? 1 : 0;
  } else {
    write_slowly(value, decimals);
  }
  if (unit == Unit::Degrees || unit == Unit::Percent) {
    for (const char c : std::string_view(unit == Unit::Degrees ? "°" : "%")) bytes_[end_++] = c;
  }
}

void NumberText::write_slowly(double value, int decimals) {
  char* const first = bytes_.data();
  const auto format =
      std::abs(value) < largest_fixed ? std::chars_format::fixed : std::chars_format::scientific;
  end_ = static_cast<std::size_t>(
      std::to_chars(first, first + digits_end, value, format, decimals).ptr - first);
  if (view().find_first_not_of("-0.") == std::string_view::npos && *first == '-') begin_ = 1;
}

// Files hold floats, so the digits past a float's precision are usually noise.
std::string editable_text(double value, int decimals) {
  constexpr int float_digits = 7;
  const double size = std::abs(value);
  const bool plain = size >= 1e-4 && size < largest_fixed;
  const int whole_digits = plain ? static_cast<int>(std::floor(std::log10(size))) + 1 : 0;
  const int digits = std::clamp(whole_digits + decimals, float_digits, 17);
  std::array<char, 48> bytes{};
  const auto written = std::to_chars(bytes.data(), bytes.data() + bytes.size(), value + 0.0,
                                     std::chars_format::general, digits);
  return {bytes.data(), written.ptr};
}

double round_to(double value, int decimals) {
  const double power = powers[static_cast<std::size_t>(std::clamp(decimals, 0, max_decimals + 1))];
  return std::abs(value) * power < largest_fixed ? std::round(value * power) / power + 0.0 : value;
}

}  // namespace zui::detail
