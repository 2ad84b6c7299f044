#pragma once

#include <concepts>
#include <string>

namespace zui::detail {

/// A count as "1,200".
std::string grouped_digits(std::integral auto count) {
  std::string digits = std::to_string(count);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

}  // namespace zui::detail
