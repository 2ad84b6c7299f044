#include "widgets/spreadsheet.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace zui::detail {
namespace {

/// Removes one of `characters` from the front, if one is there.
bool skip_one(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::size_t skip_digits(std::string_view& text) {
  const std::size_t count = std::min(text.size(), text.find_first_not_of("0123456789"));
  text.remove_prefix(count);
  return count;
}

/// Whether `text` is a number such as -5, +.5, -1,234.5, -1e-3 or -12%.
bool is_number(std::string_view text) {
  skip_one(text, "+-");
  std::size_t digits = skip_digits(text);
  for (bool first = true; skip_one(text, ".,"); first = false) {
    const std::size_t group = skip_digits(text);
    if (group == 0 && !(first && text.empty())) return false;
    digits += group;
  }
  if (skip_one(text, "eE")) {
    skip_one(text, "+-");
    if (skip_digits(text) == 0) return false;
  }
  skip_one(text, "%");
  return digits > 0 && text.empty();
}

// An import may trim blanks first, and East Asian versions also take the full-width signs.
bool could_be_formula(std::string_view cell) {
  constexpr std::array<std::string_view, 8> signs{"=",      "+",      "-",      "@",
                                                  "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
  cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of(" \t\r\n")));
  return std::ranges::any_of(signs,
                             [&](std::string_view sign) { return cell.starts_with(sign); }) &&
         !is_number(cell);
}

}  // namespace

void SpreadsheetText::add_text(std::string_view cell) {
  too_large_ = too_large_ || rows_ == max_rows || cell.size() > max_bytes - text_.size();
  if (too_large_) return;
  if (std::exchange(in_row_, true)) text_ += '\t';
  const bool quoted = std::ranges::any_of(
      cell, [](char c) { return c == '\t' || c == '\n' || c == '\r' || c == '"'; });
  if (quoted) text_ += '"';
  if (could_be_formula(cell)) text_ += '\'';
  for (const char c : cell) {
    if (c == '"') text_ += '"';
    if (c != '\0') {
      text_ += c;
    } else {
      // The system's clipboard would end there.
      text_ += "\uFFFD";
    }
  }
  if (quoted) text_ += '"';
  too_large_ = text_.size() > max_bytes;
}

void SpreadsheetText::add_number(double value) {
  if (std::isnan(value)) return add_text({});
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= 1e-5 && size < 1e21);
  std::array<char, 32> digits{};
  const auto written =
      std::to_chars(digits.data(), &digits.back(), value,
                    plain ? std::chars_format::fixed : std::chars_format::scientific);
  add_text({digits.data(), written.ptr});
}

void SpreadsheetText::end_row() {
  too_large_ = too_large_ || rows_ == max_rows || text_.size() == max_bytes;
  if (too_large_) return;
  text_ += '\n';
  in_row_ = false;
  ++rows_;
}

}  // namespace zui::detail
