#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <zui/base/rect.hpp>

namespace zui::detail {

/// Far-off and NaN positions land this many pixels off the window.
inline constexpr float farthest_pixel = 1 << 24;

/// The nearest whole pixel, halves upward.
inline std::int32_t to_pixel(float physical) {
  physical = physical > -farthest_pixel ? physical : -farthest_pixel;
  physical = (physical < farthest_pixel ? physical : farthest_pixel) + 0.5F;
  const auto truncated = static_cast<std::int32_t>(physical);
  return static_cast<float>(truncated) > physical ? truncated - 1 : truncated;
}

#ifdef __SSE2__

/// to_pixel() in each lane.
inline __m128i round_lanes(__m128 physical) {
  physical = _mm_max_ps(physical, _mm_set1_ps(-farthest_pixel));
  physical = _mm_add_ps(_mm_min_ps(physical, _mm_set1_ps(farthest_pixel)), _mm_set1_ps(0.5F));
  const __m128i truncated = _mm_cvttps_epi32(physical);
  // A true comparison is -1, which turns truncation into rounding down.
  const __m128 too_high = _mm_cmpgt_ps(_mm_cvtepi32_ps(truncated), physical);
  return _mm_add_epi32(truncated, _mm_castps_si128(too_high));
}

/// In halves, since a Rect is passed in two registers, and reading both back from memory at once
/// would stall.
inline __m128 lanes_of(const Rect& rect) {
  return _mm_castpd_ps(
      _mm_setr_pd(std::bit_cast<double>(rect.origin()), std::bit_cast<double>(rect.size())));
}

/// From x, y, width and height to left, top, right and bottom.
inline __m128 edge_lanes(__m128 rect) {
  return _mm_add_ps(rect, _mm_movelh_ps(_mm_setzero_ps(), rect));
}

/// The other way.
inline __m128i rect_lanes(__m128i edges) { return _mm_sub_epi32(edges, _mm_slli_si128(edges, 8)); }

#endif

inline PixelVec to_pixel(Vec2 physical) {
#ifdef __SSE2__
  const auto lanes =
      std::bit_cast<PixelRect>(round_lanes(_mm_setr_ps(physical.x, physical.y, 0, 0)));
  return lanes.origin();
#else
  return {to_pixel(physical.x), to_pixel(physical.y)};
#endif
}

/// Edges are snapped rather than sizes, so boxes that touch still touch.
inline PixelRect to_pixels(const Rect& rect, float scale) {
#ifdef __SSE2__
  const __m128 edges = _mm_mul_ps(edge_lanes(lanes_of(rect)), _mm_set1_ps(scale));
  return std::bit_cast<PixelRect>(rect_lanes(round_lanes(edges)));
#else
  const PixelVec start = to_pixel(rect.origin() * scale);
  const PixelVec end = to_pixel(Vec2{rect.right(), rect.bottom()} * scale);
  return {start.x, start.y, end.x - start.x, end.y - start.y};
#endif
}

/// All the pixels that a rectangle in physical pixels reaches into.
inline PixelRect pixels_touched(const Rect& physical) {
#ifdef __SSE2__
  __m128 edges = _mm_max_ps(edge_lanes(lanes_of(physical)), _mm_set1_ps(-farthest_pixel));
  edges = _mm_min_ps(edges, _mm_set1_ps(farthest_pixel));
  const __m128i truncated = _mm_cvttps_epi32(edges);
  const __m128 whole = _mm_cvtepi32_ps(truncated);
  const __m128i down = _mm_add_epi32(truncated, _mm_castps_si128(_mm_cmpgt_ps(whole, edges)));
  const __m128i up = _mm_sub_epi32(truncated, _mm_castps_si128(_mm_cmplt_ps(whole, edges)));
  return std::bit_cast<PixelRect>(rect_lanes(_mm_unpacklo_epi64(down, _mm_srli_si128(up, 8))));
#else
  const std::int32_t left = to_pixel(std::floor(physical.x));
  const std::int32_t top = to_pixel(std::floor(physical.y));
  return {left, top, to_pixel(std::ceil(physical.right())) - left,
          to_pixel(std::ceil(physical.bottom())) - top};
#endif
}

}  // namespace zui::detail
