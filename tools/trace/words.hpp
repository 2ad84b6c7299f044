#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace trace {

/// "1,234,567".
inline std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

/// "1 span", "2 spans".
inline std::string counted(std::uint64_t count, std::string_view unit) {
  return grouped(count).append(" ").append(unit).append(count == 1 ? "" : "s");
}

/// At most `most` bytes of whole characters, and an ellipsis for any more.
inline std::string shortened(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && (text[most] & 0xC0) == 0x80) --most;
  return std::string(text.substr(0, most)) + "…";
}

}  // namespace trace
