#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace zui::gizmo::detail {

/// A number that is typed a key at a time, with no caret.
class TypedNumber {
 public:
  /// Takes digits, one point or comma, a minus anywhere to change the sign, and '\b'.
  void type(std::string_view text) {
    constexpr std::string_view minus_sign = "\xE2\x88\x92";
    for (; !text.empty(); text.remove_prefix(1)) {
      const char key = text.front() == ',' ? '.' : text.front();
      const bool fits = (key >= '0' && key <= '9') ||
                        (key == '.' && digits().find('.') == std::string_view::npos);
      if (key == '-' || text.starts_with(minus_sign)) {
        negative_ = !negative_;
      } else if (key == '\b') {
        erase();
      } else if (fits && size_ < digits_.size()) {
        digits_[size_++] = key;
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
