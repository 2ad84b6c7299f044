#pragma once

// The values that NumberOptions is made of. <zui/ui/widgets/fields.hpp> includes this.

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace zui {

/// Any arithmetic type except bool.
template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

/// Holds any float, double or integer of up to 64 bits exactly. It converts from each of them, and
/// to the nearest double.
///
///     const NumberValue last = std::numeric_limits<std::uint64_t>::max();
class NumberValue {
 public:
  constexpr NumberValue() = default;
  /// The sum of the nearest double and what that leaves out.
  constexpr NumberValue(double nearest, double rest) : nearest_(nearest), rest_(rest) {}

  template <class T>
    requires(!std::same_as<T, NumberValue> && std::convertible_to<const T&, double>)
  constexpr NumberValue(const T& value) : nearest_(static_cast<double>(value)) {
    if constexpr (std::integral<T> && sizeof(T) == 8) {
      const std::uint64_t rest = static_cast<std::uint64_t>(value) - wrapped(nearest_);
      rest_ = static_cast<double>(static_cast<std::int64_t>(rest));
    }
  }

  constexpr operator double() const { return nearest_; }
  /// What the conversion to double leaves out.
  constexpr double rest() const { return rest_; }

  /// Returns the value as a T, which must be able to hold it.
  template <Number T>
  constexpr T as() const {
    if constexpr (std::integral<T>) {
      return static_cast<T>(wrapped(nearest_) + wrapped(rest_));
    } else {
      return static_cast<T>(nearest_);
    }
  }

 private:
  /// Modulo 2^64. It goes by halves, since the largest integers round to just outside their type.
  static constexpr std::uint64_t wrapped(double whole) {
    const auto upper = static_cast<std::int64_t>(whole / 0x1p32);
    const auto lower = static_cast<std::int64_t>(whole - static_cast<double>(upper) * 0x1p32);
    return (static_cast<std::uint64_t>(upper) << 32U) + static_cast<std::uint64_t>(lower);
  }

  double nearest_ = 0;
  double rest_ = 0;
};

namespace detail {

struct NumberKind {
  bool slider = false;
  bool integer = false;
  bool is_signed = false;
  std::uint8_t bytes = 8;

  constexpr bool single_precision() const { return !integer && bytes == sizeof(float); }
};

template <Number T>
constexpr NumberKind number_kind(bool slider = false) {
  return {slider, std::integral<T>, std::is_signed_v<T>, sizeof(T)};
}

}  // namespace detail

/// What the user did to a number field, in a form that applies to each of several values. Typing
/// `+=1` adds to each, and anything else sets them all. See NumberOptions::change.
///
///     NumberChange change;
///     if (number_field(ui, "Width", width, {.mixed = true, .change = &change}).changed) {
///       for (auto& each : xyz) each = change.applied_to(each);
///     }
struct NumberChange {
  /// What is done with `operand`. None comes with a cancelled drag.
  enum class Operation : std::uint8_t { None, Set, Add, Multiply, Divide };

  Operation operation = Operation::None;  ///< Default: every value stays as it is.
  NumberValue operand{};                  ///< The new value, the amount or the factor.
  NumberValue min{};                      ///< The field's lowest value.
  NumberValue max{};                      ///< The field's highest value.

  /// Returns what becomes of a value that was `before` when the edit began.
  template <Number T>
  T applied_to(T before) const {
    if (operation == Operation::None) return before;
    return apply(before, detail::number_kind<T>()).template as<T>();
  }

 private:
  NumberValue apply(NumberValue before, detail::NumberKind kind) const;
};

}  // namespace zui
