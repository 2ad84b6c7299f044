#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <zui/base/result.hpp>
#include <zui/gizmo/settings.hpp>

namespace zui::gizmo::detail {

/// A distance, angle or ratio that is typed a key at a time, with no caret.
class TypedNumber {
 public:
  explicit TypedNumber(Motion motion) : motion_(motion) {}

  /// Appends `text`, in which '\b' erases a character. Letters and spaces cannot come first.
  void type(std::string_view text);

  const std::string& text() const { return text_; }
  /// Nothing while there is no text, or there is a fault.
  std::optional<double> value() const { return value_; }
  /// Why the text gives no value, as a sentence for the user. Otherwise empty.
  const std::string& fault() const { return fault_; }

 private:
  Result<double> read() const;

  Motion motion_;
  std::string text_{};
  std::optional<double> value_{};
  std::string fault_{};
};

/// Why a drag cannot be set to `value`, if it cannot.
Result<> check_number(Motion motion, double value);

}  // namespace zui::gizmo::detail
