#include "editing/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>

#include "os/text.hpp"

namespace zui::detail {
namespace {

constexpr int max_digits = 17;

struct Places {
  int first = 0;
  int last = 0;
};

Places places_of(double value) {
  if (!std::isfinite(value)) return {};
  std::array<char, 32> bytes{};
  char* const end =
      std::to_chars(bytes.data(), &bytes.back(), std::abs(value), std::chars_format::scientific)
          .ptr;
  const char* const e = std::find(bytes.data(), end, 'e');
  int first = 0;
  std::from_chars(e + (e[1] == '+' ? 2 : 1), end, first);
  return {first, first - std::max(0, static_cast<int>(e - bytes.data()) - 2)};
}

}  // namespace

int first_place(double value) { return places_of(value).first; }
int last_place(double value) { return places_of(value).last; }

double power_of_ten(int place) {
  const double power = os::read_number("1e" + std::to_string(std::min(place, 308))).value_or(0);
  return std::max(power, std::numeric_limits<double>::denorm_min());
}

double round_to_digits(double value, int digits) {
  if (digits >= max_digits) return value;
  std::array<char, 32> bytes{};
  const auto written =
      std::to_chars(bytes.data(), &bytes.back(), value, std::chars_format::scientific, digits - 1);
  return os::read_number({bytes.data(), written.ptr}).value_or(value);
}

double round_at(double value, int place) {
  const int digits = first_place(value) - place + 1;
  if (digits > 0 || !std::isfinite(value)) return round_to_digits(value, std::max(digits, 1)) + 0.0;
  const double unit = power_of_ten(place);
  return std::abs(value) * 2 >= unit ? std::copysign(unit, value) : 0;
}

double decimal_sum(double a, double b) {
  return round_at(a + b, std::min(last_place(a), last_place(b)));
}

}  // namespace zui::detail
