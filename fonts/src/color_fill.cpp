#include "color_fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace zui::detail {
namespace {

constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();

Vec2 to_point(FT_Vector vector) { return {from_fixed(vector.x), from_fixed(vector.y)}; }
float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

Rgba color_of(FT_Face face, FT_ColorIndex index) {
  // The text's own colour is not known here, and grey shows in any theme.
  FT_Color color{128, 128, 128, 255};
  FT_Palette_Data palettes{};
  FT_Color* palette = nullptr;
  if (FT_Palette_Data_Get(face, &palettes) == 0 &&
      index.palette_index < palettes.num_palette_entries &&
      FT_Palette_Select(face, 0, &palette) == 0) {
    color = palette[index.palette_index];
  }
  const auto part = [](FT_Byte value) { return static_cast<float>(value) / 255; };
  const float alpha =
      part(color.alpha) * std::clamp(static_cast<float>(index.alpha) / 16384, 0.0F, 1.0F);
  return {part(color.red) * alpha, part(color.green) * alpha, part(color.blue) * alpha, alpha};
}

/// Lines of one colour run parallel to the one from p0 to p2.
float offset_in(const FT_PaintLinearGradient& gradient, Vec2 point) {
  const Vec2 start = to_point(gradient.p0);
  const Vec2 level = to_point(gradient.p2) - start;
  return cross(level, point - start) / cross(level, to_point(gradient.p1) - start);
}

/// The last circle through the point, of those that grow from the first to the second.
float offset_in(const FT_PaintRadialGradient& gradient, Vec2 point) {
  const Vec2 from = point - to_point(gradient.c0);
  const Vec2 travel = to_point(gradient.c1) - to_point(gradient.c0);
  const float radius = from_fixed(gradient.r0);
  const float growth = from_fixed(gradient.r1) - radius;
  const float a = dot(travel, travel) - growth * growth;
  const float b = dot(from, travel) + radius * growth;
  const float c = dot(from, from) - radius * radius;
  const float root = std::sqrt(b * b - a * c);
  // In this form one of the two stays exact as `a` goes to zero.
  const float q = b + std::copysign(root, b);
  float best = nowhere;
  for (const float offset : {q / a, c / q}) {
    if (std::isfinite(offset) && radius + offset * growth >= 0) best = std::fmax(best, offset);
  }
  return best;
}

/// Its angles are in half turns, less one.
float offset_in(const FT_PaintSweepGradient& gradient, Vec2 point) {
  const Vec2 from = point - to_point(gradient.center);
  const float angle = std::atan2(from.y, from.x) / std::numbers::pi_v<float>;
  const float start = from_fixed(gradient.start_angle) + 1;
  return ((angle < 0 ? angle + 2 : angle) - start) / (from_fixed(gradient.end_angle) + 1 - start);
}

/// The shares of the source and of the backdrop, given their alphas.
std::pair<float, float> porter_duff(FT_Composite_Mode mode, float source, float backdrop) {
  switch (mode) {
    case FT_COLR_COMPOSITE_CLEAR: return {0, 0};
    case FT_COLR_COMPOSITE_SRC: return {1, 0};
    case FT_COLR_COMPOSITE_DEST: return {0, 1};
    case FT_COLR_COMPOSITE_DEST_OVER: return {1 - backdrop, 1};
    case FT_COLR_COMPOSITE_SRC_IN: return {backdrop, 0};
    case FT_COLR_COMPOSITE_DEST_IN: return {0, source};
    case FT_COLR_COMPOSITE_SRC_OUT: return {1 - backdrop, 0};
    case FT_COLR_COMPOSITE_DEST_OUT: return {0, 1 - source};
    case FT_COLR_COMPOSITE_SRC_ATOP: return {backdrop, 1 - source};
    case FT_COLR_COMPOSITE_DEST_ATOP: return {1 - backdrop, source};
    case FT_COLR_COMPOSITE_XOR: return {1 - backdrop, 1 - source};
    case FT_COLR_COMPOSITE_PLUS: return {1, 1};
    default: return {1, 1 - source};
  }
}

/// One channel of a source and a backdrop, neither premultiplied.
float blend(FT_Composite_Mode mode, float s, float b) {
  switch (mode) {
    case FT_COLR_COMPOSITE_SCREEN: return s + b - s * b;
    case FT_COLR_COMPOSITE_OVERLAY: return blend(FT_COLR_COMPOSITE_HARD_LIGHT, b, s);
    case FT_COLR_COMPOSITE_DARKEN: return std::min(s, b);
    case FT_COLR_COMPOSITE_LIGHTEN: return std::max(s, b);
    case FT_COLR_COMPOSITE_COLOR_DODGE: return b == 0 ? 0 : b >= 1 - s ? 1 : b / (1 - s);
    case FT_COLR_COMPOSITE_COLOR_BURN: return b >= 1 ? 1 : 1 - b >= s ? 0 : 1 - (1 - b) / s;
    case FT_COLR_COMPOSITE_HARD_LIGHT: return s <= 0.5F ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b);
    case FT_COLR_COMPOSITE_SOFT_LIGHT: {
      const float lifted = b <= 0.25F ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
      return b + (2 * s - 1) * (s <= 0.5F ? b * (1 - b) : lifted - b);
    }
    case FT_COLR_COMPOSITE_DIFFERENCE: return std::abs(s - b);
    case FT_COLR_COMPOSITE_EXCLUSION: return s + b - 2 * s * b;
    case FT_COLR_COMPOSITE_MULTIPLY: return s * b;
    default: return s;
  }
}

}  // namespace

ColorFill::ColorFill(FT_Face face, const FT_COLR_Paint& paint) : paint_(paint) {
  if (paint.format == FT_COLR_PAINTFORMAT_SOLID) {
    stops_ = {{0, color_of(face, paint.u.solid.color)}};
    return;
  }
  // Each kind of gradient starts with this member.
  FT_ColorLine line = paint.u.linear_gradient.colorline;
  extend_ = line.extend;
  // FreeType 2.13 widened an offset from 2.14 bits to 16.16.
  constexpr float one = sizeof(FT_ColorStop::stop_offset) == 2 ? 16384 : 65536;
  constexpr std::size_t most_stops = 256;
  for (FT_ColorStop stop{}; stops_.size() < most_stops &&
                            FT_Get_Colorline_Stops(face, &stop, &line.color_stop_iterator) != 0;) {
    stops_.push_back({static_cast<float>(stop.stop_offset) / one, color_of(face, stop.color)});
  }
  std::ranges::stable_sort(stops_, {}, &Stop::offset);
}

Rgba ColorFill::at(Vec2 point) const {
  switch (paint_.format) {
    case FT_COLR_PAINTFORMAT_LINEAR_GRADIENT:
      return along(offset_in(paint_.u.linear_gradient, point));
    case FT_COLR_PAINTFORMAT_RADIAL_GRADIENT:
      return along(offset_in(paint_.u.radial_gradient, point));
    case FT_COLR_PAINTFORMAT_SWEEP_GRADIENT:
      return along(offset_in(paint_.u.sweep_gradient, point));
    default: return stops_.front().color;
  }
}

Rgba ColorFill::along(float offset) const {
  if (stops_.empty() || !std::isfinite(offset)) return {};
  const float first = stops_.front().offset;
  if (const float span = stops_.back().offset - first;
      extend_ != FT_COLR_PAINT_EXTEND_PAD && span > 0) {
    const float laps = (offset - first) / span;
    const bool reflects = extend_ == FT_COLR_PAINT_EXTEND_REFLECT;
    offset =
        first + span * (reflects ? std::abs(std::remainder(laps, 2.0F)) : laps - std::floor(laps));
  }
  const auto after = std::ranges::upper_bound(stops_, offset, {}, &Stop::offset);
  if (after == stops_.begin()) return after->color;
  const Stop& before = after[-1];
  if (after == stops_.end()) return before.color;
  const float part = (offset - before.offset) / (after->offset - before.offset);
  Rgba color{};
  for (std::size_t c = 0; c < 4; ++c) color[c] = std::lerp(before.color[c], after->color[c], part);
  return color;
}

Rgba composite(FT_Composite_Mode mode, const Rgba& source, const Rgba& backdrop) {
  const float both = source[3] * backdrop[3];
  const auto [of_source, of_backdrop] = porter_duff(mode, source[3], backdrop[3]);
  Rgba color{};
  for (std::size_t c = 0; c < 4; ++c) {
    color[c] = source[c] * of_source + backdrop[c] * of_backdrop;
    if (c < 3 && mode > FT_COLR_COMPOSITE_PLUS && both > 0) {
      const float straight = source[c] / source[3];
      color[c] += both * (blend(mode, straight, backdrop[c] / backdrop[3]) - straight);
    }
    color[c] = std::clamp(color[c], 0.0F, 1.0F);
  }
  return color;
}

}  // namespace zui::detail
