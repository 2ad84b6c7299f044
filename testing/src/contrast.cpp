#include "contrast.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <zui/testing/audit.hpp>

namespace zui::testing {
namespace {

double luminance(Color color) {
  const auto linear = [](std::uint8_t stored) {
    const double level = stored / 255.0;
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
}

Color blend_over(Color top, Color bottom) {
  return mix(bottom, {top.r, top.g, top.b, 255}, static_cast<float>(top.a) / 255);
}

Rect area_of(const Quad& quad) {
  return PixelRect{quad.x, quad.y, quad.width, quad.height}.as<float>();
}

Color gradient_at(const Shape& shape, Color from, Vec2 point) {
  const auto [x0, y0, x1, y1] = shape.gradient;
  const Vec2 run{x1 - x0, y1 - y0};
  if (run == Vec2{}) return from;
  const float along = (point.x - x0) * run.x + (point.y - y0) * run.y;
  return mix(from, shape.end_color, along / (run.x * run.x + run.y * run.y));
}

/// What a quad lays over a point within it. Outlines, strokes and glyphs count as transparent.
std::optional<Color> fill_at(const DrawList& list, const Quad& quad, Vec2 point) {
  if (quad.kind() == Quad::Kind::Box) return quad.data < Quad::box(0, 1) ? quad.color : Color{};
  if (quad.kind() != Quad::Kind::Shape) return Color{};
  const Shape& shape = list.shapes[quad.data - Quad::shape(0)];
  if (shape.kind == Shape::Kind::Image) return std::nullopt;
  if (shape.stroke > 0 || shape.blur > 0) return Color{};
  if (shape.kind != Shape::Kind::Box) return std::nullopt;
  return gradient_at(shape, quad.color, point);
}

std::optional<Color> backdrop_at(const DrawList& list, std::span<const Quad> under, Vec2 point) {
  std::optional<Color> backdrop = list.background;
  for (const Quad& quad : under) {
    if (!area_of(quad).contains(point)) continue;
    const std::optional<Color> fill = fill_at(list, quad, point);
    if (!fill || fill->a == 255) {
      backdrop = fill;
    } else if (backdrop) {
      backdrop = blend_over(*fill, *backdrop);
    }
  }
  return backdrop;
}

}  // namespace

double contrast_ratio(Color a, Color b) {
  const auto [darker, lighter] = std::minmax({luminance(a), luminance(b)});
  return (lighter + 0.05) / (darker + 0.05);
}

std::optional<detail::Contrast> detail::least_contrast(const DrawList& list,
                                                       const TracedText& text) {
  if (text.quad_count == 0) return std::nullopt;
  const std::span quads(list.quads);
  std::vector<Quad> under;
  for (const Quad& quad : quads.first(text.first_quad)) {
    if (!area_of(quad).intersect(text.ink.as<float>()).empty()) under.push_back(quad);
  }
  std::optional<Contrast> least;
  for (const Quad& glyph : quads.subspan(text.first_quad, text.quad_count)) {
    const std::optional<Color> backdrop = backdrop_at(list, under, area_of(glyph).center());
    if (!backdrop || glyph.kind() != Quad::Kind::Glyph) continue;
    const Color seen = blend_over(glyph.color, *backdrop);
    const double ratio = contrast_ratio(seen, *backdrop);
    if (!least || ratio < least->ratio) least = {ratio, seen, *backdrop};
  }
  return least;
}

}  // namespace zui::testing
