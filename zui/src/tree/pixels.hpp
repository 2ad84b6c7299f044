#pragma once

#include <bit>
#include <cstdint>

#include <zui/base/rect.hpp>

namespace zui::detail {

using Floats4 = float __attribute__((vector_size(16)));
using Ints4 = std::int32_t __attribute__((vector_size(16)));

/// The nearest whole pixels, halves upward. Far-off and NaN values land far off the window.
inline Ints4 round_to_pixels(Floats4 physical) {
  constexpr float limit = 1 << 24;
  constexpr Floats4 high{limit, limit, limit, limit};
  physical = physical > -high ? physical : -high;
  physical = (physical < high ? physical : high) + 0.5F;
  const Ints4 truncated = __builtin_convertvector(physical, Ints4);
  // A true comparison is -1, which turns truncation into rounding down.
  return truncated + (__builtin_convertvector(truncated, Floats4) > physical);
}

inline std::int32_t to_pixel(float physical) { return round_to_pixels(Floats4{physical})[0]; }

inline PixelVec to_pixel(Vec2 physical) {
  const Ints4 pixel = round_to_pixels(Floats4{physical.x, physical.y});
  return {pixel[0], pixel[1]};
}

/// Edges are snapped rather than sizes, so boxes that touch still touch.
inline PixelRect to_pixels(const Rect& rect, float scale) {
  const auto lanes = std::bit_cast<Floats4>(rect);
  const Ints4 edges = round_to_pixels((lanes + Floats4{0, 0, lanes[0], lanes[1]}) * scale);
  return std::bit_cast<PixelRect>(edges - Ints4{0, 0, edges[0], edges[1]});
}

}  // namespace zui::detail
