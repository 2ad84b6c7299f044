#pragma once

// Scenes hold linear colours, and fields show sRGB.

#include <algorithm>
#include <cmath>

#include <zui/base/color.hpp>
#include <zui/base/trs.hpp>

namespace zui::detail {

inline Color from_linear(const glm::dvec3& color, double alpha = 1) {
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255));
  };
  const auto encode = [&](double value) {
    return byte(value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
  };
  return {encode(color.r), encode(color.g), encode(color.b), byte(alpha)};
}

/// `color` in linear terms. A channel in which `before` already shows as that keeps every bit.
inline glm::dvec3 to_linear(Color color, const glm::dvec3& before) {
  const auto decode = [](std::uint8_t byte) {
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  const Color shown = from_linear(before);
  return {color.r == shown.r ? before.r : decode(color.r),
          color.g == shown.g ? before.g : decode(color.g),
          color.b == shown.b ? before.b : decode(color.b)};
}

}  // namespace zui::detail
