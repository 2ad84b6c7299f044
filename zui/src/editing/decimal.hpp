#pragma once

// Doubles as they are on paper. A place is a power of ten: -2 for hundredths.

namespace zui::detail {

/// The place of the first digit. `value` is finite, and zero gives 0.
int first_place(double value);
/// The place of the last of the fewest digits that read back as `value`.
int last_place(double value);
/// The double nearest to ten to the power of `place`.
double power_of_ten(int place);

/// The nearest number with no digit below `place`.
double round_at(double value, int place);
double round_to_digits(double value, int digits);

/// `a + b`, so that 0.1 + 0.2 is 0.3, and with every digit that either has.
double decimal_sum(double a, double b);

}  // namespace zui::detail
