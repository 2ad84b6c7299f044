#pragma once

#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {

/// The colour of the probe's swatch, which runs from 40 to 80 logical pixels down.
inline constexpr std::uint32_t swatch = 0x20C040;

/// Skips the test unless Vulkan and its validation layer are installed.
inline bool needs_vulkan() {
  static const std::string errors =
      run_program({ZUI_PROBE, "--headless", "--size", "16x16", "--validate"}).errors;
  const bool absent = contains(errors, "no Vulkan");
  if (absent) skip(errors);
  return !absent;
}

}  // namespace zui::test
