#pragma once

#include <string>

#include "support/catch.hpp"

namespace zui::test {

/// Matches text that holds `part`. Catch2's own matcher for this has another name in each version.
inline auto says(const std::string& part) {
  return Catch::Matchers::Predicate<std::string>(
      [part](const std::string& text) { return contains(text, part); }, "contains " + part);
}

}  // namespace zui::test
