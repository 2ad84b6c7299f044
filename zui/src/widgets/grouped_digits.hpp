#pragma once

#include <concepts>
#include <string>

namespace zui::detail {

/// A count as "1,200".
std::string grouped_digits(std::integral auto count) {
  const std::string digits = std::to_string(count);
  std::string grouped;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if (at > 0 && (digits.size() - at) % 3 == 0) grouped += ',';
    grouped += digits[at];
  }
  return grouped;
}

}  // namespace zui::detail
