#include "os/text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include <fast_float/fast_float.h>

namespace zui::os {

Result<std::string_view> utf8_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return fail("it is in UTF-16; save it as UTF-8");
  }
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<double> read_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = read.ptr == text.data() + text.size();
  if (read.ec != std::errc() || !whole || !std::isfinite(number)) return std::nullopt;
  return number;
}

double as_written(float value) {
  std::array<char, 24> text{};
  std::to_chars(text.data(), &text.back(), value);
  return read_number(text.data()).value_or(value);
}

std::string decode_percents(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t value = 0;
    const char* digits = text.data() + i + 1;
    const bool escape = text[i] == '%' && i + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2;
    bytes += escape ? static_cast<char>(value) : text[i];
    if (escape) i += 2;
  }
  return bytes;
}

}  // namespace zui::os
