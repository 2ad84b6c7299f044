#pragma once

// parse_number() itself, here because the toolkit and the gizmo's core share no other library.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numbers>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include <zui/base/number.hpp>
#include <zui/base/text.hpp>

namespace zui::detail::numbers {

inline constexpr std::size_t max_length = 1000;
inline constexpr int max_depth = 64;

/// What word processors and other keyboards give for the signs of arithmetic.
inline constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\u2212", "-"}, {"\u2013", "-"}, {"\u00D7", "*"},     {"\u00B7", "*"},     {"\u00F7", "/"},
    {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "},     {"\u2019", "'"},     {"\t", " "},
    {"\n", " "},     {"\r", " "},     {"\u00B0", " deg "}, {"\u00BA", " deg "}, {"\u03C0", " pi "},
    {"\u066B", "."}, {"\u066C", "'"}, {"\uFF0E", "."},     {"\uFF0C", ","},     {"\uFF0D", "-"},
    {"\uFF0B", "+"},
});

/// The zeros of the Arabic, Persian, Devanagari, Thai and full-width digits.
inline constexpr auto zeros =
    std::to_array<std::string_view>({"\u0660", "\u06F0", "\u0966", "\u0E50", "\uFF10"});

inline constexpr auto lengths = std::to_array<std::pair<std::string_view, double>>(
    {{"m", 1}, {"km", 1000}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}});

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
    const auto* known =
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

/// Whether the digits are split in threes by one kind of mark, or not split at all.
inline bool well_grouped(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of("0123456789");
  if (first == std::string_view::npos) return true;
  if (first == 0 || whole[0] == '0' || first > 3 || (whole.size() - first) % 4 != 0) return false;
  for (std::size_t at = first; at < whole.size(); ++at) {
    if ((at - first) % 4 == 0 ? whole[at] != whole[first] : !is_digit(whole[at])) return false;
  }
  return true;
}

/// Digits with marks between them, as plain digits and at most one point. The last comma or point
/// is the decimal mark, unless that mark comes more than once.
inline std::optional<std::string> plain_digits(std::string_view token) {
  std::size_t mark = token.find_last_of(".,");
  if (mark != std::string_view::npos && token.find(token[mark]) != mark)
    mark = std::string_view::npos;
  const std::string_view whole = token.substr(0, mark);
  const std::string_view fraction = mark == std::string_view::npos ? "" : token.substr(mark + 1);
  if (!well_grouped(whole) || !std::ranges::all_of(fraction, is_digit)) return std::nullopt;
  if (whole.empty() && fraction.empty()) return std::nullopt;
  std::string digits = "0";
  std::ranges::copy_if(whole, std::back_inserter(digits), is_digit);
  return digits + '.' + std::string(fraction) + '0';
}

/// Recursive descent. After the first error every rule gives up at once.
class Parser {
 public:
  Parser(std::string_view text, Unit unit) : rest_(text), unit_(unit) {}

  Result<double> parse() {
    if (at_end()) return fail("Type a number");
    take('=');
    const double value = sum();
    if (!at_end()) refuse(quoted(rest_) + " was not expected");
    if (!std::isfinite(value))
      refuse(std::isnan(value) ? "That has no value" : "That is too large");
    if (!error_.empty()) return fail(error_);
    return value + 0.0;
  }

 private:
  static std::string quoted(std::string_view text) {
    return "\u201C" + std::string(text) + "\u201D";
  }

  double refuse(std::string why) {
    if (error_.empty()) error_ = std::move(why);
    rest_ = {};
    return 0;
  }

  bool at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    return rest_.empty();
  }

  bool take(char sign) {
    if (at_end() || rest_.front() != sign) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take(std::string_view word) {
    const std::string_view before = rest_;
    if (take_word() == word) return true;
    rest_ = before;
    return false;
  }

  std::string_view take_word() {
    if (at_end()) return {};
    const auto size =
        static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
    const std::string_view word = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return word;
  }

  double sum() {
    for (double value = product();;) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  // The first unit applies to all before it, so that "1/2 in" is half an inch.
  double product() {
    double value = signed_power();
    for (bool has_unit = take_unit(value);;) {
      const bool divides = take('/');
      if (!divides && !take('*')) return value;
      double factor = signed_power();
      if (has_unit) take_unit(factor);
      if (divides && factor == 0) return refuse("Cannot divide by zero");
      value = divides ? value / factor : value * factor;
      has_unit = has_unit || take_unit(value);
    }
  }

  double signed_power() {
    if (++depth_ > max_depth) return refuse("That is nested too deeply");
    double value = 0;
    if (take('-')) {
      value = -signed_power();
    } else if (take('+')) {
      value = signed_power();
    } else {
      value = operand();
      if (take("pi")) value *= std::numbers::pi;
      if (take('%') && unit_ != Unit::Percent) value /= 100;
      if (take('^')) value = std::pow(value, signed_power());
    }
    --depth_;
    return value;
  }

  double operand() {
    if (at_end()) return refuse("A number is missing at the end");
    if (take('(')) {
      const double value = sum();
      return take(')') ? value : refuse("A closing bracket is missing");
    }
    if (is_digit(rest_.front()) || rest_.front() == '.' || rest_.front() == ',') return number();
    const std::string_view word = take_word();
    if (word == "pi") return std::numbers::pi;
    return refuse(quoted(word.empty() ? rest_ : word) + " is not a number");
  }

  double number() {
    const auto digit_at = [&](std::size_t at) { return at < rest_.size() && is_digit(rest_[at]); };
    const auto is_one_of = [&](std::size_t at, std::string_view signs) {
      return at < rest_.size() && signs.find(rest_[at]) != std::string_view::npos;
    };
    std::size_t end = 0;
    while (digit_at(end) || is_one_of(end, ".,") || (is_one_of(end, " '") && digit_at(end + 1)))
      ++end;
    const auto digits = plain_digits(rest_.substr(0, end));
    if (!digits) return refuse(quoted(rest_.substr(0, end)) + " is not a number");

    const std::size_t exponent = end;
    if (const std::size_t first = end + (is_one_of(end + 1, "+-") ? 2 : 1);
        is_one_of(end, "e") && digit_at(first)) {
      for (end = first; digit_at(end);) ++end;
    }
    std::istringstream plain(*digits + std::string(rest_.substr(exponent, end - exponent)));
    plain.imbue(std::locale::classic());
    rest_.remove_prefix(end);
    double value = 0;
    const bool is_zero = digits->find_first_not_of("0.") == std::string::npos;
    return plain >> value && (value == 0) == is_zero ? value : refuse("That is out of range");
  }

  bool take_unit(double& value) {
    const std::string_view word = take_word();
    if (!word.empty()) value = converted(value, word);
    return !word.empty();
  }

  double converted(double value, std::string_view word) {
    if (word == "deg" && (unit_ == Unit::Degrees || unit_ == Unit::None)) return value;
    if (word == "rad" && unit_ == Unit::Degrees) return value / std::numbers::pi * 180;
    const auto* length = std::ranges::find(lengths, word, [](const auto& l) { return l.first; });
    if (length == lengths.end() || (unit_ != Unit::Metres && unit_ != Unit::None)) {
      return refuse(quoted(word) + " is not a unit of this field");
    }
    // Dividing by 100 gives the same double as typing the metres; multiplying by 0.01 may not.
    const double per_metre = std::round(1 / length->second);
    return per_metre * length->second == 1 ? value / per_metre : value * length->second;
  }

  std::string_view rest_;
  Unit unit_;
  int depth_ = 0;
  std::string error_;
};

inline Result<double> parse(std::string_view text, Unit unit) {
  if (text.size() > max_length) return fail("That is too long for a number");
  const std::string plain = normalised(text);
  return Parser(plain, unit).parse();
}

}  // namespace zui::detail::numbers
