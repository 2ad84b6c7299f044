#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui::detail {

inline constexpr std::size_t max_suffix_bytes = 64;

/// A number as a field shows it, with its unit. Only zero reads as zero, and never as "-0.000".
class NumberText {
 public:
  NumberText(NumberValue value, const NumberOptions& options, NumberKind kind);

  /// Offers ever shorter texts for the value, until `fits` takes one. None has digits cut off.
  static void shorten(NumberValue value, const NumberOptions& options, NumberKind kind,
                      FunctionRef<bool(std::string_view)> fits);

  std::string_view view() const { return {bytes_.data() + begin_, end_ - begin_}; }
  std::string_view without_unit() const { return {bytes_.data() + begin_, digits_end_ - begin_}; }

 private:
  NumberText() = default;
  void write(NumberValue value, const NumberOptions& options, NumberKind kind);
  void write_integer(NumberValue value, NumberKind kind, bool hex);
  void write_small(double value, int decimals, bool automatic);
  void write_fixed(double value, int decimals);
  /// Up to eight digits, of which fewer than eight are decimals. Returns whether it could.
  bool write_quickly(double value, std::size_t decimals);
  void write_slowly(double value, int decimals);
  void write_exponential(double value, int decimals);
  void append(std::string_view text);
  void append_unit(const NumberOptions& options);
  void append_sign(const NumberOptions& options);

  std::array<char, 48 + max_suffix_bytes> bytes_;
  std::size_t begin_ = 0;
  std::size_t digits_end_ = 0;
  std::size_t end_ = 0;
};

/// A number as it is offered for editing: the fewest digits that read back as it, and no unit.
std::string editable_text(NumberValue value, const NumberOptions& options, NumberKind kind);

}  // namespace zui::detail
