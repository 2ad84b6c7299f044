#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace zui::test {

/// Gives any bytes to one parser. Refusing them is fine; a crash or an exception is a finding.
void fuzz(std::string_view input);

inline void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error("it is not true that " + promise);
}

}  // namespace zui::test
