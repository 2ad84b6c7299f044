#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <zui/ui/widgets/fields.hpp>

#include "tree/number.hpp"

namespace zui::detail {

inline constexpr std::size_t max_suffix_bytes = 64;

inline constexpr int usual_decimals = 3;
inline constexpr int max_decimals = 17;

/// Enough to tell one step from the next, and a hundred values in the range from each other.
int automatic_decimals(const NumberOptions& options, NumberKind kind);

/// All that a field's options say about its digits.
struct NumberFormat {
  NumberKind kind{};
  std::int16_t decimals = 0;
  bool automatic = false;
  bool hex = false;
};

[[gnu::always_inline]] inline NumberFormat format_of(const NumberOptions& options,
                                                     NumberKind kind) {
  int decimals = std::min(options.decimals, max_decimals);
  if (decimals < 0) {
    const bool usual =
        kind.integer || (!kind.slider && !(options.step > 0) && options.max - options.min > 0.1);
    decimals = usual ? usual_decimals : automatic_decimals(options, kind);
  }
  return {kind, static_cast<std::int16_t>(decimals), options.decimals < 0, options.hex};
}

/// What follows the digits.
inline std::string_view unit_of(const NumberOptions& options) {
  if (!options.suffix.empty()) return options.suffix.substr(0, max_suffix_bytes);
  if (options.unit == Unit::Degrees) return "°";
  return options.unit == Unit::Percent ? "%" : "";
}

/// A number as a field shows it, with its unit. Only zero reads as zero, and never as "-0.000".
class NumberText {
 public:
  NumberText(NumberValue value, const NumberOptions& options, NumberKind kind);

  /// For StoredNumber::offer, with a NumberFormat. No text has digits cut off.
  static void offer(const StoredNumber& number, std::string_view unit, NumberTaker take);

  std::string_view view() const { return {bytes_.data() + begin_, end_ - begin_}; }
  std::string_view without_unit() const { return {bytes_.data() + begin_, digits_end_ - begin_}; }

 private:
  NumberText() = default;
  NumberText(NumberValue value, NumberFormat format, std::string_view unit);
  void shorten(double real, NumberFormat format, NumberTaker fits) const;
  void write(NumberValue value, NumberFormat format);
  void write_integer(NumberValue value, NumberKind kind, bool hex);
  void write_small(double value, int decimals, bool automatic);
  void write_fixed(double value, int decimals);
  /// Up to eight digits, of which fewer than eight are decimals. Returns whether it could.
  bool write_quickly(double value, std::size_t decimals);
  void write_slowly(double value, int decimals);
  void write_exponential(double value, int decimals);
  void append(std::string_view text);

  std::array<char, 48 + max_suffix_bytes> bytes_;
  std::size_t begin_ = 0;
  std::size_t digits_end_ = 0;
  std::size_t end_ = 0;
};

/// A number as it is offered for editing: the fewest digits that read back as it, and no unit.
std::string editable_text(NumberValue value, const NumberOptions& options, NumberKind kind);

}  // namespace zui::detail
