#pragma once

#include <cmath>
#include <compare>

namespace zui::detail {

/// A number as the sum of two doubles, with about 106 bits of precision. It holds every 64-bit
/// integer and every double exactly, on any compiler. What overflows is infinite, as a double is.
struct DoubleDouble {
  double high = 0;  ///< The nearest double.
  double low = 0;   ///< What `high` leaves out.

  constexpr DoubleDouble(double nearest = 0, double rest = 0) : high(nearest), low(rest) {}

  friend constexpr auto operator<=>(const DoubleDouble&, const DoubleDouble&) = default;

  /// Knuth's sum, which keeps the rounding error.
  static DoubleDouble sum(double a, double b) {
    const double nearest = a + b;
    const double of_b = nearest - a;
    const double rest = (a - (nearest - of_b)) + (b - of_b);
    return {nearest, std::isfinite(rest) ? rest : 0};
  }

  friend constexpr DoubleDouble operator-(DoubleDouble a) { return {-a.high, -a.low}; }

  friend DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = sum(a.high, b.high);
    const DoubleDouble lows = sum(a.low, b.low);
    const DoubleDouble most = sum(highs.high, highs.low + lows.high);
    return sum(most.high, most.low + lows.low);
  }

  friend DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

  friend DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double nearest = a.high * b.high;
    if (!std::isfinite(nearest)) return nearest;
    return sum(nearest, std::fma(a.high, b.high, -nearest) + (a.high * b.low + a.low * b.high));
  }

  friend DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double nearest = a.high / b.high;
    const double rest = (a - b * nearest).high / b.high;
    return std::isfinite(rest) ? sum(nearest, rest) : nearest;
  }
};

inline DoubleDouble floor(DoubleDouble a) {
  const double whole = std::floor(a.high);
  return whole == a.high ? DoubleDouble::sum(whole, std::floor(a.low)) : whole;
}

inline DoubleDouble ceil(DoubleDouble a) { return -floor(-a); }

/// Halves go away from zero.
inline DoubleDouble round(DoubleDouble a) { return a.high < 0 ? ceil(a - 0.5) : floor(a + 0.5); }

/// A power with a small whole exponent keeps the full precision. Others have a double's.
inline DoubleDouble pow(DoubleDouble base, double exponent) {
  const double nearest = std::pow(base.high, exponent);
  const bool whole = exponent == std::floor(exponent) && std::abs(exponent) <= 1000;
  if (!whole || !(std::abs(nearest) > 1e-290 && std::abs(nearest) < 1e290)) return nearest;
  DoubleDouble power = 1;
  for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits >>= 1U) {
    if ((bits & 1U) != 0) power = power * base;
    base = base * base;
  }
  return exponent < 0 ? 1 / power : power;
}

}  // namespace zui::detail
