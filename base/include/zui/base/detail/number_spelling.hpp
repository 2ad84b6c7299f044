#pragma once

// The ways in which people write digits, signs and the marks between them.

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <zui/base/detail/double_double.hpp>
#include <zui/base/text.hpp>

namespace zui::detail::numbers {

/// What word processors and other keyboards give for the signs of arithmetic.
inline constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\u2212", "-"},     {"\u2013", "-"},      {"\u00D7", "*"},    {"\u00B7", "*"},
    {"\u00F7", "/"},     {"\u00A0", " "},      {"\u2009", " "},    {"\u202F", " "},
    {"\u2019", "'"},     {"\t", " "},          {"\n", " "},        {"\r", " "},
    {"\u00B0", " deg "}, {"\u00BA", " deg "},  {"\u03C0", " pi "}, {"\u066B", "."},
    {"\u066C", "'"},     {"\uFF0E", "."},      {"\uFF0C", ","},    {"\uFF0D", "-"},
    {"\uFF0B", "+"},     {"\u03BC", "\u00B5"},
});

/// The zeros of the Arabic, Persian, Devanagari, Thai and full-width digits.
inline constexpr auto zeros =
    std::to_array<std::string_view>({"\u0660", "\u06F0", "\u0966", "\u0E50", "\uFF10"});

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

/// Takes a digit of another script from the start of `text`.
inline std::optional<char> take_native_digit(std::string_view& text) {
  for (const std::string_view zero : zeros) {
    const std::size_t last = zero.size() - 1;
    if (text.size() <= last || !text.starts_with(zero.substr(0, last))) continue;
    if (const int digit = text[last] - zero[last]; digit >= 0 && digit <= 9) {
      text.remove_prefix(zero.size());
      return static_cast<char>('0' + digit);
    }
  }
  return std::nullopt;
}

inline std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto known =
        std::ranges::find_if(spellings, [&](const auto& s) { return text.starts_with(s.first); });
    if (known != spellings.end()) {
      plain += known->second;
      text.remove_prefix(known->first.size());
    } else if (const auto digit = take_native_digit(text)) {
      plain += *digit;
    } else {
      plain += lower_case(text.front());
      text.remove_prefix(1);
    }
  }
  return plain;
}

/// Whether the digits are split by one kind of mark, in threes or as in India, or not split at all.
inline bool well_grouped(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of("0123456789");
  if (first == std::string_view::npos) return true;
  if (first == 0 || whole[0] == '0' || whole.size() < first + 4) return false;
  const auto in_groups_of = [&](std::size_t size) {
    const std::size_t last = whole.size() - 4;
    if (first > size || (last - first) % (size + 1) != 0) return false;
    for (std::size_t at = first; at < whole.size(); ++at) {
      const bool mark = at <= last && (at - first) % (size + 1) == 0;
      if (mark ? whole[at] != whole[first] : !is_digit(whole[at])) return false;
    }
    return true;
  };
  return in_groups_of(3) || in_groups_of(2);
}

/// Whether the only mark in `token` is a `mark` that could end the thousands or start the decimals.
inline bool has_two_readings(std::string_view token, char mark) {
  const std::size_t first = token.find_first_not_of("0123456789");
  return first < token.size() && first + 4 == token.size() && token[first] == mark &&
         well_grouped(token);
}

/// Digits with marks between them, as plain digits and one point. The last comma or point is the
/// decimal mark, unless that mark comes more than once.
inline std::optional<std::string> plain_digits(std::string_view token) {
  std::size_t mark = token.find_last_of(".,");
  if (mark != std::string_view::npos && token.find(token[mark]) != mark)
    mark = std::string_view::npos;
  const std::string_view whole = token.substr(0, mark);
  const std::string_view fraction = mark == std::string_view::npos ? "" : token.substr(mark + 1);
  if (!well_grouped(whole) || (whole.empty() && fraction.empty())) return std::nullopt;
  std::string digits = "0";
  std::ranges::copy_if(whole, std::back_inserter(digits), is_digit);
  digits += '.';
  for (std::size_t at = 0; at < fraction.size(); ++at) {
    if (is_digit(fraction[at])) {
      digits += fraction[at];
    } else if (at % 4 != 3 || fraction[at] == '.' || fraction[at] == ',') {
      return std::nullopt;
    }
  }
  return digits + '0';
}

/// The value of plain_digits() times a power of ten, if a double can hold it.
inline std::optional<DoubleDouble> decimal_value(const std::string& digits, int exponent) {
  std::istringstream plain(digits + 'e' + std::to_string(exponent));
  plain.imbue(std::locale::classic());
  double nearest = 0;
  const bool is_zero = digits.find_first_not_of("0.") == std::string::npos;
  if (!(plain >> nearest) || (nearest == 0) != is_zero) return std::nullopt;
  if (nearest < 1e-200 || nearest > 1e200) return nearest;

  const std::size_t point = digits.find('.');
  const std::size_t end = std::max(point, digits.find_last_not_of('0') + 1);
  DoubleDouble whole;
  exponent += static_cast<int>(point);
  for (std::size_t at = 0; at < end && whole.high < 1e30; ++at) {
    if (at == point) continue;
    whole = whole * 10 + (digits[at] - '0');
    --exponent;
  }
  const DoubleDouble scale = pow(DoubleDouble(10), std::abs(exponent));
  return DoubleDouble(nearest, ((exponent < 0 ? whole / scale : whole * scale) - nearest).high);
}

}  // namespace zui::detail::numbers
