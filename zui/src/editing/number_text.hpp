#pragma once

#include <array>
#include <string>
#include <string_view>

#include <zui/ui/widgets/fields.hpp>

namespace zui::detail {

/// A number as a field shows it, with its unit's sign. It never reads "-0.000".
class NumberText {
 public:
  NumberText(double value, int decimals, Unit unit);
  /// As in "1.2e9", for a field that is too narrow for the whole digits.
  static NumberText compact(double value, int decimals, Unit unit);

  std::string_view view() const { return {bytes_.data() + begin_, end_ - begin_}; }

 private:
  NumberText() = default;
  /// Up to eight digits, of which fewer than eight are decimals.
  void write_digits(std::uint32_t digits, std::size_t decimals, bool negative);
  void write_slowly(double value, int decimals);
  void write_exponential(double value, int decimals);
  void append(std::string_view text);
  void append(Unit unit);

  std::array<char, 48> bytes_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

/// A number as it is offered for editing: with the digits that matter, and no unit.
std::string editable_text(double value, int decimals);

/// The nearest number with that many decimals, or `value` if it has no fraction to lose.
double round_to(double value, int decimals);

/// `a + b` as it comes out on paper, so that 0.1 + 0.2 is 0.3.
double decimal_sum(double a, double b);

}  // namespace zui::detail
