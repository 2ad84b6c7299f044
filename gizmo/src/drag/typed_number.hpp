#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace zui::gizmo::detail {

/// A number that is typed a key at a time, with no caret.
class TypedNumber {
 public:
  /// Takes digits, one point or comma, an exponent, '\b', and a minus anywhere else to change the
  /// sign.
  void type(std::string_view text) {
    constexpr std::string_view minus_sign = "\xE2\x88\x92";
    for (; !text.empty(); text.remove_prefix(1)) {
      const char key = text.starts_with(minus_sign) ? '-' : text.front();
      if (key == '\b') {
        erase();
      } else if (key == '-' && !digits().ends_with('e')) {
        negative_ = !negative_;
      } else if (key == '-' || (key >= '0' && key <= '9')) {
        append(key);
      } else if (key == '.' || key == ',') {
        if (digits().find_first_of(".e") == std::string_view::npos) append('.');
      } else if (key == 'e' || key == 'E') {
        if (value() && digits().find('e') == std::string_view::npos) append('e');
      }
    }
  }

  /// Nothing until there is a digit.
  std::optional<double> value() const {
    double number = 0;
    if (std::from_chars(digits_.data(), digits_.data() + size_, number).ec != std::errc{}) {
      return std::nullopt;
    }
    return negative_ ? -number : number;
  }

  std::string text() const { return std::string(negative_ ? "-" : "").append(digits()); }

 private:
  std::string_view digits() const { return {digits_.data(), size_}; }
  /// Ignores a key that would make the number too long, too large or too small to hold.
  void append(char key) {
    if (size_ == digits_.size()) return;
    const bool had_value = value().has_value();
    digits_[size_++] = key;
    const std::optional<double> number = value();
    if (number ? std::abs(*number) > 1e20 : had_value) --size_;
  }
  void erase() {
    if (size_ == 0) {
      negative_ = false;
    } else {
      --size_;
    }
  }

  std::array<char, 20> digits_{};
  std::size_t size_ = 0;
  bool negative_ = false;
};

}  // namespace zui::gizmo::detail
