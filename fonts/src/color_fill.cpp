#include "color_fill.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace zui::detail {
namespace {

constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();

float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// From the index into the palette at `at`, and the alpha that follows it.
Rgba color_of(FT_Face face, TableReader table, std::size_t at) {
  // The text's own colour is not known here, and grey shows in any theme.
  FT_Color color{128, 128, 128, 255};
  const std::uint32_t index = table.whole(at, 2);
  FT_Palette_Data palettes{};
  FT_Color* palette = nullptr;
  if (FT_Palette_Data_Get(face, &palettes) == 0 && index < palettes.num_palette_entries &&
      FT_Palette_Select(face, 0, &palette) == 0) {
    color = palette[index];
  }
  const auto part = [](FT_Byte value) { return static_cast<float>(value) / 255; };
  const float alpha = part(color.alpha) * std::clamp(table.fraction(at + 2), 0.0F, 1.0F);
  return {part(color.red) * alpha, part(color.green) * alpha, part(color.blue) * alpha, alpha};
}

/// Lines of one colour run parallel to the one from its first point to its third.
float linear_offset(TableReader gradient, Vec2 point) {
  const Vec2 start = gradient.point(4);
  const Vec2 level = gradient.point(12) - start;
  return cross(level, point - start) / cross(level, gradient.point(8) - start);
}

/// The last circle through the point, of those that grow from the first to the second.
float radial_offset(TableReader gradient, Vec2 point) {
  const Vec2 from = point - gradient.point(4);
  const Vec2 travel = gradient.point(10) - gradient.point(4);
  const auto radius = static_cast<float>(gradient.whole(8, 2));
  const float growth = static_cast<float>(gradient.whole(14, 2)) - radius;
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
float sweep_offset(TableReader gradient, Vec2 point) {
  const Vec2 from = point - gradient.point(4);
  const float angle = std::atan2(from.y, from.x) / std::numbers::pi_v<float>;
  const float start = gradient.fraction(8) + 1;
  return ((angle < 0 ? angle + 2 : angle) - start) / (gradient.fraction(10) + 1 - start);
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

ColorFill::ColorFill(FT_Face face, TableReader paint) : paint_(paint) {
  if (format_of(paint) == PaintFormat::Solid) {
    stops_ = {{0, color_of(face, paint, 1)}};
    return;
  }
  const TableReader line = paint.child(1);
  if (line.whole(0, 1) <= 2) extend_ = static_cast<Extend>(line.whole(0, 1));
  const std::size_t stop_size = paint.whole(0, 1) % 2 == 0 ? 6 : 10;
  constexpr std::uint32_t most_stops = 256;
  for (std::size_t stop = 0; stop < std::min(line.whole(1, 2), most_stops); ++stop) {
    const std::size_t at = 3 + stop * stop_size;
    stops_.push_back({line.fraction(at), color_of(face, line, at + 2)});
  }
  std::ranges::stable_sort(stops_, {}, &Stop::offset);
}

Rgba ColorFill::at(Vec2 point) const {
  switch (format_of(paint_)) {
    case PaintFormat::Linear: return along(linear_offset(paint_, point));
    case PaintFormat::Radial: return along(radial_offset(paint_, point));
    case PaintFormat::Sweep: return along(sweep_offset(paint_, point));
    default: return stops_.front().color;
  }
}

Rgba ColorFill::along(float offset) const {
  if (stops_.empty() || !std::isfinite(offset)) return {};
  const float first = stops_.front().offset;
  if (const float span = stops_.back().offset - first; extend_ != Extend::Pad && span > 0) {
    const float laps = (offset - first) / span;
    const bool reflects = extend_ == Extend::Reflect;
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
