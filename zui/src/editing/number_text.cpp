#include "editing/number_text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include <zui/base/detail/number_parser.hpp>

#include "editing/decimal.hpp"
#include "os/text.hpp"

zui::Result<double> zui::parse_number(std::string_view text, Unit unit) {
  return detail::numbers::parse(text, unit);
}

namespace zui::detail {
namespace {

constexpr std::array<double, 8> powers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
/// Past this, fixed notation is mostly digits that the number does not have.
constexpr double largest_fixed = 1e16;
/// Below this, its zeros are hard to count.
constexpr double smallest_fixed = 1e-5;
constexpr std::size_t max_digits_size = 40;

/// The eight digits of `number`, a byte each, with the first in the lowest. Each step halves every
/// group of digits at once, dividing by a multiplication that is exact over the group's range.
[[gnu::always_inline]] inline std::uint64_t spread_digits(std::uint32_t number) {
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x7F'0000'007F;
  const std::uint64_t twos = (fours - 100 * hundreds) << 16U | hundreds;
  const std::uint64_t tens = (twos * 103 >> 10U) & 0x000F'000F'000F'000F;
  return (twos - 10 * tens) << 8U | tens;
}

}  // namespace

int automatic_decimals(const NumberOptions& options, NumberKind kind) {
  const double step = options.step;
  const double max = kind.slider && std::isinf(options.max) ? 1 : double{options.max};
  const double range = max - (kind.slider && std::isinf(options.min) ? 0 : double{options.min});
  int decimals = usual_decimals;
  if (step > 0 && step < 0.1 && std::abs(step * 1000 - std::round(step * 1000)) > step * 1e-3) {
    decimals = std::max(decimals, -last_place(round_to_digits(step, 3)));
  }
  if (range > 0 && range < 0.0999) {
    decimals = std::max(decimals, 2 - first_place(round_to_digits(range, 3)));
  }
  return decimals;
}

[[gnu::always_inline]] inline NumberText::NumberText(NumberValue value, NumberFormat format,
                                                     std::string_view unit) {
  const double real = value;
  const double size = std::abs(real);
  // Most fields end here, where the constant decimals save much of the work.
  const bool usual = !format.kind.integer && format.decimals == usual_decimals &&
                     (size >= 0.1 || size == 0) && size < 8000;
  if (!usual || !write_quickly(real, usual_decimals)) write(value, format);
  digits_end_ = end_;
  append(unit);
}

NumberText::NumberText(NumberValue value, const NumberOptions& options, NumberKind kind)
    : NumberText(value, format_of(options, kind), unit_of(options)) {}

void NumberText::offer(const StoredNumber& number, std::string_view unit, NumberTaker take) {
  const auto format = std::bit_cast<NumberFormat>(number.format);
  const NumberText whole({number.nearest, number.rest}, format, unit);
  if (!take(whole.view())) whole.shorten(number.nearest, format, take);
}

[[gnu::noinline]] void NumberText::write(NumberValue value, NumberFormat format) {
  const auto [kind, decimals, automatic, hex] = format;
  if (kind.integer) return write_integer(value, kind, hex);
  double real = value;
  const double size = std::abs(real);
  // Past seven digits, a float's own show only how it is stored.
  const bool past_a_float =
      decimals > 7 || size * powers[static_cast<std::size_t>(decimals)] > 0x1p23;
  if (past_a_float && kind.single_precision()) real = os::as_written(static_cast<float>(real));
  if (size < (automatic || decimals > 0 ? 0.1 : 1) && size > 0) {
    return write_small(real, decimals, automatic);
  }
  write_fixed(real, automatic && decimals > 8 && size == 0 ? 0 : decimals);
}

void NumberText::write_integer(NumberValue value, NumberKind kind, bool hex) {
  char* const first = bytes_.data();
  char* const last = first + max_digits_size;
  const char* end = nullptr;
  if (hex) {
    append("0x");
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * kind.bytes);
    end = std::to_chars(first + 2, last, value.as<std::uint64_t>() & mask, 16).ptr;
    for (char* digit = first + 2; digit != end; ++digit) {
      if (*digit >= 'a') *digit = static_cast<char>(*digit - 'a' + 'A');
    }
  } else if (kind.is_signed) {
    end = std::to_chars(first, last, value.as<std::int64_t>()).ptr;
  } else {
    end = std::to_chars(first, last, value.as<std::uint64_t>()).ptr;
  }
  end_ = static_cast<std::size_t>(end - first);
}

// With three significant digits, unless the caller chose decimals that show something.
void NumberText::write_small(double value, int decimals, bool automatic) {
  const double size = std::abs(value);
  if (!automatic) {
    write_fixed(value, decimals);
    if (view().find_first_not_of("-0.") != std::string_view::npos) return;
    begin_ = end_ = 0;
  }
  if (size < smallest_fixed) {
    const int asked = automatic ? decimals + first_place(size) : 0;
    const double rounded = round_to_digits(value, std::clamp(asked, 2, max_decimals) + 1);
    return write_exponential(rounded, first_place(rounded) - last_place(rounded));
  }
  std::size_t shown = 3;
  while (shown < 7 && size * powers[shown] < 100) ++shown;
  int trailing = automatic ? static_cast<int>(shown) - decimals : static_cast<int>(shown);
  write_fixed(value, automatic ? std::max(static_cast<int>(shown), decimals) : trailing);
  for (; trailing > 0 && bytes_[end_ - 1] == '0'; --trailing) --end_;
}

void NumberText::write_fixed(double value, int decimals) {
  if (decimals > 7 || !write_quickly(value, static_cast<std::size_t>(decimals))) {
    write_slowly(value, std::min(decimals, max_decimals));
  }
}

[[gnu::always_inline]] inline bool NumberText::write_quickly(double value, std::size_t decimals) {
  const double scaled = std::abs(value) * powers[decimals] + 0.5;
  const auto digits = scaled < 1e8 ? static_cast<std::uint32_t>(scaled) : 0;
  // The product is itself rounded, so next to a tie only the exact conversion can be trusted.
  if (const double past = scaled - digits; !(past > 1e-5 && past < 1 - 1e-5)) return false;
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
  begin_ = value < 0 && digits != 0 ? zeros : zeros + 1;
  end_ = decimals == 0 ? 9 : 10;
  return true;
}

void NumberText::append(std::string_view text) {
  for (const char c : text) bytes_[end_++] = c;
}

void NumberText::write_slowly(double value, int decimals) {
  if (!(std::abs(value) < largest_fixed)) return write_exponential(value, std::max(decimals, 3));
  char* const first = bytes_.data();
  const auto written =
      std::to_chars(first, first + max_digits_size, value, std::chars_format::fixed, decimals);
  end_ = static_cast<std::size_t>(written.ptr - first);
  if (view().find_first_not_of("-0.") == std::string_view::npos && *first == '-') begin_ = 1;
}

void NumberText::write_exponential(double value, int decimals) {
  if (std::isnan(value)) return append("NaN");
  if (std::isinf(value)) return append(value < 0 ? "-∞" : "∞");
  std::array<char, max_digits_size> bytes{};
  const std::string_view text(bytes.data(), std::to_chars(bytes.data(), &bytes.back(), value,
                                                          std::chars_format::scientific, decimals)
                                                .ptr);
  const std::size_t sign = text.find('e') + 1;
  append(text.substr(0, text[sign] == '-' ? sign + 1 : sign));
  append(text.substr(text[sign + 1] == '0' ? sign + 2 : sign + 1));
}

[[gnu::noinline]] void NumberText::shorten(double real, NumberFormat format,
                                           NumberTaker fits) const {
  const std::string_view digits = without_unit();
  const std::string_view unit = view().substr(digits.size());
  const bool integer = format.kind.integer;
  if (integer && format.hex) {
    // The digits that are left out are marked, and the last ones differ most between addresses.
    for (std::size_t kept = digits.size() - 2; kept > 0; --kept) {
      NumberText text;
      text.append(kept == digits.size() - 2 ? "0x" : "0x\u2026");
      text.append(digits.substr(digits.size() - kept));
      if (fits(text.view())) return;
    }
    fits("\u2026");
    return;
  }
  const bool exponential = digits.find('e') != std::string_view::npos;
  const auto point = std::min(digits.find('.'), digits.size() - 1);
  const int decimals = static_cast<int>(std::min(digits.find('e'), digits.size()) - point) - 1;
  const auto suits = [&](NumberText text, bool with_unit) {
    if (real != 0 && text.view().find_first_not_of("-0.") == std::string_view::npos) return false;
    if (with_unit) text.append(unit);
    return fits(text.view());
  };
  const bool has_unit = !unit.empty();
  for (const bool with_unit : {true, false}) {
    if (with_unit && !has_unit) continue;
    if (integer && !with_unit && has_unit && fits(digits)) return;
    for (int kept = decimals; kept >= 0 && !exponential && !integer; --kept) {
      NumberText text;
      text.write_fixed(real, kept);
      // Rounding up to the first digit kept could nearly double the value.
      const bool reaches = real == 0 || std::abs(real) >= std::pow(10.0, -kept) * 0.95;
      if (reaches && suits(text, with_unit)) return;
    }
  }
  for (const bool with_unit : {true, false}) {
    if (with_unit && !has_unit) continue;
    for (int kept = exponential ? std::max(decimals, 0) : 6; kept >= (with_unit ? 1 : 0); --kept) {
      const double rounded = round_to_digits(real, kept + 1);
      NumberText text;
      text.write_exponential(real, std::min(kept, first_place(rounded) - last_place(rounded)));
      if (suits(text, with_unit)) return;
    }
  }
  fits("\u2026");
}

std::string editable_text(NumberValue value, const NumberOptions& options, NumberKind kind) {
  if (kind.integer || !std::isfinite(value)) {
    return std::string(NumberText(value, options, kind).without_unit());
  }
  const double real = value + 0.0;
  const double size = std::abs(real);
  const bool plain = size == 0 || (size >= smallest_fixed && size < largest_fixed);
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 48> bytes{};
  const double fewest = kind.single_precision() ? os::as_written(static_cast<float>(real)) : real;
  const auto written = std::to_chars(bytes.data(), &bytes.back(), fewest, format);
  return {bytes.data(), written.ptr};
}

}  // namespace zui::detail
