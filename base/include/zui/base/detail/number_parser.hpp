#pragma once

// parse_number() itself, here because the toolkit and the gizmo's core share no other library.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <zui/base/detail/double_double.hpp>
#include <zui/base/detail/number_spelling.hpp>
#include <zui/base/number.hpp>

namespace zui::detail::numbers {

inline constexpr std::size_t max_length = 1000;
inline constexpr int max_depth = 64;

/// In tenths of a millimetre, so that each is a whole number.
inline constexpr auto lengths = std::to_array<std::pair<std::string_view, double>>(
    {{"m", 1e4}, {"km", 1e7}, {"cm", 100}, {"mm", 10}, {"in", 254}, {"ft", 3048}});

/// What a field knows about the number that is typed into it.
struct Notation {
  Unit unit = Unit::None;
  /// A unit of the caller's, which may follow a number and leaves it as it is.
  std::string_view suffix{};
  /// A comma before three digits ends the thousands.
  bool integer = false;
  /// Digits are hexadecimal, with or without "0x".
  bool hex = false;
};

/// A value, or with one of `+ - * /` as `operation`, what stands after "+=" and the like.
struct Entry {
  DoubleDouble value{};
  char operation = '=';
};

/// Recursive descent. After the first error every rule gives up at once.
class Parser {
 public:
  /// Both `text` and the notation's suffix are normalised().
  Parser(std::string_view text, const Notation& notation) : rest_(text), notation_(notation) {}

  Result<Entry> parse() {
    if (at_end()) return fail("Type a number");
    const char operation = take_operation();
    scales_ = operation == '*' || operation == '/';
    const Value value = sum();
    if (!at_end()) refuse(quoted(rest_) + " was not expected");
    if (!std::isfinite(value.high))
      refuse(std::isnan(value.high) ? "That has no value" : "That is too large");
    if (operation == '/' && value == 0) refuse("Cannot divide by zero");
    if (!error_.empty()) return fail(error_);
    return Entry{{value.high + 0.0, value.low}, operation};
  }

 private:
  using Value = DoubleDouble;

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

  char take_operation() {
    const std::string_view before = rest_;
    for (const char sign : {'+', '-', '*', '/'}) {
      if (take(sign) && take('=')) return sign;
      rest_ = before;
    }
    take('=');
    return '=';
  }

  Value sum() {
    for (Value value = product();;) {
      const bool subtracts = take('-');
      if (!subtracts && !take('+')) return value;
      const Value term = product();
      value = subtracts ? value - term : value + term;
      // Decimals that cancel on paper leave only their own rounding.
      if (std::abs(value.high) < std::abs(term.high) * 1e-29) value = 0;
    }
  }

  // The first unit applies to all before it, so that "1/2 in" is half an inch.
  Value product() {
    Value value = signed_power();
    for (bool has_unit = take_unit(value);;) {
      const bool divides = take('/');
      if (!divides && !take('*')) return value;
      const bool scaled = std::exchange(scales_, true);
      Value factor = signed_power();
      scales_ = scaled;
      if (has_unit) take_unit(factor);
      if (divides && factor == 0) return refuse("Cannot divide by zero");
      value = divides ? value / factor : value * factor;
      has_unit = has_unit || take_unit(value);
    }
  }

  Value signed_power() {
    if (++depth_ > max_depth) return refuse("That is nested too deeply");
    Value value;
    if (take('-')) {
      value = -signed_power();
    } else if (take('+')) {
      value = signed_power();
    } else {
      value = operand();
      if (!at_suffix() && take("pi")) value = value * std::numbers::pi;
      if (!at_suffix() && take('%') && notation_.unit != Unit::Percent) value = value / 100;
      if (take('^')) value = pow(value, signed_power().high);
    }
    --depth_;
    return value;
  }

  Value operand() {
    if (at_end()) return refuse("A number is missing at the end");
    if (take('(')) {
      const Value value = sum();
      return take(')') ? value : refuse("A closing bracket is missing");
    }
    if (rest_.starts_with("0x") && is_digit_at(2, 16)) return in_base(16, 2);
    if (notation_.hex && rest_.starts_with('#') && is_digit_at(1, 16)) return in_base(16, 1);
    if (notation_.hex && is_digit_at(0, 16)) return in_base(16, 0);
    if (rest_.starts_with("0b") && is_digit_at(2, 2)) return in_base(2, 2);
    if (is_digit_at(0) || is_one_of(0, ".,")) return decimal();
    const std::string_view word = take_word();
    if (word == "pi") return std::numbers::pi;
    return refuse(quoted(word.empty() ? rest_ : word) + " is not a number");
  }

  static constexpr std::string_view all_digits = "0123456789abcdef";

  bool is_one_of(std::size_t at, std::string_view signs) const {
    return at < rest_.size() && signs.find(rest_[at]) != std::string_view::npos;
  }

  bool is_digit_at(std::size_t at, std::size_t base = 10) const {
    return is_one_of(at, all_digits.substr(0, base));
  }

  Value in_base(std::size_t base, std::size_t prefix) {
    Value value;
    for (rest_.remove_prefix(prefix); is_digit_at(0, base);) {
      value = value * static_cast<double>(base) + static_cast<double>(all_digits.find(rest_[0]));
      rest_.remove_prefix(is_one_of(1, "_'") && is_digit_at(2, base) ? 2 : 1);
    }
    return value;
  }

  Value decimal() {
    std::size_t end = 0;
    while (is_digit_at(end) || is_one_of(end, ".,") ||
           (is_one_of(end, " '_") && is_digit_at(end + 1))) {
      ++end;
    }
    std::string token(rest_.substr(0, end));
    rest_.remove_prefix(end);
    const int exponent = take_exponent();
    // A factor, or the digits before an exponent, may have a fraction in any field.
    const bool whole = notation_.integer && !scales_ && exponent == 0;
    if (has_two_readings(token, ',')) {
      if (!whole) return refuse_ambiguous(token);
      std::erase(token, ',');
    }
    if (whole && at_end() && has_two_readings(token, '.')) return refuse_ambiguous(token);
    const auto digits = plain_digits(token);
    if (!digits) return refuse(quoted(token) + " is not a number");
    const auto value = decimal_value(*digits, exponent);
    return value ? *value : refuse("That is out of range");
  }

  int take_exponent() {
    const std::size_t first = is_one_of(1, "+-") ? 2 : 1;
    if (!is_one_of(0, "e") || !is_digit_at(first)) return 0;
    const int sign = rest_[1] == '-' ? -1 : 1;
    int size = 0;
    for (rest_.remove_prefix(first); is_digit_at(0); rest_.remove_prefix(1)) {
      size = std::min(size * 10 + (rest_[0] - '0'), 100'000);
    }
    return sign * size;
  }

  double refuse_ambiguous(const std::string& token) {
    const std::string before = token.substr(0, token.size() - 4);
    const std::string after = token.substr(token.size() - 3);
    std::string fraction = after.substr(0, after.find_last_not_of('0') + 1);
    if (notation_.integer && fraction.size() == 3) fraction += '0';
    return refuse(quoted(token) + " is ambiguous. Type " + before + after + " or " + before +
                  (fraction.empty() ? "" : '.' + fraction));
  }

  bool at_suffix() {
    const std::string_view suffix = notation_.suffix;
    if (suffix.empty() || at_end() || !rest_.starts_with(suffix)) return false;
    const std::size_t next = rest_.find_first_not_of(' ', suffix.size());
    // A suffix such as "×" is also a sign, and then only counts at the end.
    return next == std::string_view::npos || (!is_one_of(0, "+-*/") && is_one_of(next, "+-*/)"));
  }

  bool take_unit(Value& value) {
    if (at_suffix()) {
      rest_.remove_prefix(notation_.suffix.size());
      return true;
    }
    const std::string_view word = take_word();
    if (!word.empty()) value = converted(value, word);
    return !word.empty();
  }

  Value converted(Value value, std::string_view word) {
    const Unit unit = notation_.unit;
    const bool any_unit = unit == Unit::None && notation_.suffix.empty();
    if (word == "deg" && (unit == Unit::Degrees || any_unit)) return value;
    if (word == "rad" && unit == Unit::Degrees) return value / std::numbers::pi * 180;
    const auto length = std::ranges::find(lengths, word, [](const auto& l) { return l.first; });
    if (length == lengths.end() || (unit != Unit::Metres && !any_unit)) {
      return refuse(quoted(word) + " is not a unit of this field");
    }
    return value * length->second / 10'000;
  }

  std::string_view rest_;
  Notation notation_;
  int depth_ = 0;
  /// Whether what is being read multiplies or divides.
  bool scales_ = false;
  std::string error_;
};

inline Result<Entry> parse_entry(std::string_view text, Notation notation) {
  if (text.size() > max_length) return fail("That is too long for a number");
  std::string suffix = normalised(notation.suffix);
  suffix.erase(suffix.find_last_not_of(' ') + 1).erase(0, suffix.find_first_not_of(' '));
  notation.suffix = suffix;
  std::string plain = normalised(text);
  // A suffix such as "1/s" would be read as more digits.
  if (!suffix.empty() && is_digit(suffix[0]) && plain.ends_with(' ' + suffix)) {
    plain.resize(plain.size() - suffix.size());
  }
  return Parser(plain, notation).parse();
}

inline Result<double> parse(std::string_view text, Unit unit) {
  return parse_entry(text, {unit}).and_then([](const Entry& entry) -> Result<double> {
    if (entry.operation != '=') return fail("There is no value here to change");
    return entry.value.high;
  });
}

}  // namespace zui::detail::numbers
