#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>

#include "paint/paint_context.hpp"
#include "paint/quad_writer.hpp"
#include "tree/text.hpp"

namespace zui {
namespace {

using detail::to_pixel;
using detail::to_pixels;

/// The anti-aliased fringe, in physical pixels.
constexpr float fringe = 1;

std::array<float, 4> edges_of(const Rect& rect) {
  return {rect.x, rect.y, rect.right(), rect.bottom()};
}

Shape box_shape(const Rect& pixels, const Corners& corners, float scale) {
  Shape shape{.a = edges_of(pixels)};
  const float limit = std::max(0.0F, std::min(pixels.width, pixels.height) / 2);
  std::ranges::transform(corners.radii, shape.b.begin(),
                         [&](float radius) { return std::clamp(radius * scale, 0.0F, limit); });
  return shape;
}

bool uniform(const Corners& corners) {
  const auto& [first, second, third, fourth] = corners.radii;
  return first == second && first == third && first == fourth;
}

Rect around(std::initializer_list<Vec2> points, float margin) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  return Rect{left.x, top.y, right.x - left.x, bottom.y - top.y}.inset(-margin);
}

float whole_pixels(float width, float scale) {
  return std::max(1.0F, std::floor(width * scale + 0.25F));
}

}  // namespace

PixelRect snap_to_pixels(const Rect& rect, float scale) { return to_pixels(rect, scale); }

Painter::Painter(const detail::PaintContext& context, detail::QuadWriter& writer, const Rect& rect,
                 float scale, const Theme& theme)
    : context_(context),
      theme_(theme),
      writer_(writer),
      queue_(writer.queue),
      rect_(rect),
      scale_(scale) {}

void Painter::flush() { writer_.flush(scale_); }

detail::QuadWriter& Painter::writer() {
  flush();
  return writer_;
}

void Painter::fill_rects(std::span<const ColoredRect> rects, Vec2 offset) {
  writer().rects(rects, offset, scale());
}

void Painter::fill_rects(std::span<const Rect> rects, Color color, Vec2 offset) {
  writer().rects(rects, color, offset, scale());
}

void Painter::fill(Rect rect, Color color, const Corners& corners) {
  const PixelRect pixels = to_pixels(rect, scale());
  if (uniform(corners)) return writer().box(pixels, color, corners.radii[0] * scale());
  writer().shape(box_shape(pixels.as<float>(), corners, scale()), pixels.as<float>(), color);
}

void Painter::fill(const Rect& rect, const Gradient& gradient, const Corners& corners) {
  const Rect pixels = to_pixels(rect, scale()).as<float>();
  Shape shape = box_shape(pixels, corners, scale());
  const Vec2 from = gradient.from * scale();
  const Vec2 to = gradient.to * scale();
  shape.gradient = {from.x, from.y, to.x, to.y};
  shape.end_color = gradient.to_color;
  writer().shape(shape, pixels, gradient.from_color);
}

void Painter::outline(Rect rect, const Stroke& stroke, const Corners& corners) {
  const PixelRect pixels = to_pixels(rect, scale());
  const float width = whole_pixels(stroke.width, scale());
  if (uniform(corners))
    return writer().box(pixels, stroke.color, corners.radii[0] * scale(), width);
  Shape shape = box_shape(pixels.as<float>(), corners, scale());
  shape.stroke = width;
  writer().shape(shape, pixels.as<float>(), stroke.color);
}

void Painter::shadow(const Rect& rect, Color color, float radius, float blur) {
  const Rect pixels = to_pixels(rect, scale()).as<float>();
  Shape shape = box_shape(pixels, radius, scale());
  shape.blur = blur * scale();
  writer().shape(shape, pixels.inset(-shape.blur), color);
}

void Painter::circle(Vec2 center, float radius, Color color) {
  const Rect pixels = around({center * scale()}, radius * scale());
  writer().shape(box_shape(pixels, radius, scale()), pixels.inset(-fringe), color);
}

void Painter::arc(Vec2 center, float radius, float start, float sweep, const Stroke& stroke) {
  const Vec2 at = center * scale();
  const float width = stroke.width * scale();
  writer().shape({.a = {at.x, at.y, radius * scale()},
                  .b = {std::min(start, start + sweep), std::abs(sweep)},
                  .kind = Shape::Kind::Arc,
                  .stroke = width},
                 around({at}, radius * scale() + width / 2 + fringe), stroke.color);
}

void Painter::sector(Vec2 center, float radius, float start, float sweep, Color color) {
  arc(center, radius, start, sweep, {.color = color, .width = 0});
}

// A fan whose inner edges are hard, so a translucent polygon shows no seams.
void Painter::polygon(std::span<const Vec2> corners, Color color) {
  for (std::size_t at = 2; at < corners.size(); ++at) {
    const Vec2 a = corners[0] * scale();
    const Vec2 b = corners[at - 1] * scale();
    const Vec2 c = corners[at] * scale();
    const std::uint32_t hard = (at > 2 ? 1U : 0U) | (at + 1 < corners.size() ? 4U : 0U);
    writer().shape(
        {.a = {a.x, a.y, b.x, b.y}, .b = {c.x, c.y}, .kind = Shape::Kind::Triangle, .flags = hard},
        around({a, b, c}, fringe), color);
  }
}

void Painter::text(Vec2 position, std::string_view text, const TextStyle& style, Vec2 pivot) {
  const TextLine& shaped =
      context_.text.shape(text, detail::sized_font(theme_, style.font, style.size, scale_));
  const auto height = static_cast<float>(shaped.metrics.line_height);
  writer().glyphs(shaped,
                  {to_pixel(position.x * scale() - shaped.width * pivot.x),
                   to_pixel(position.y * scale() - height * pivot.y)},
                  style.color == Color{} ? theme().text : style.color);
}

void Painter::piece(Vec2 position, std::string_view text, const TextPiece& part, Color color) {
  writer().glyphs(context_.text.shape_piece(text, part),
                  {to_pixel(position.x * scale()), to_pixel(position.y * scale())}, color);
}

void Painter::icon(Vec2 center, Icon icon, Color color, float size) {
  text(center, detail::IconText(icon).view(),
       {color, size > 0 ? size : theme().icon_size, FontId::Icons}, {0.5F, 0.5F});
}

void Painter::image(const Rect& rect, TextureId texture, float radius, const Rect& uv, Color tint) {
  if (texture == TextureId::None) return;
  const Rect pixels = to_pixels(rect, scale()).as<float>();
  writer().shape({.a = edges_of(pixels),
                  .b = edges_of(uv),
                  .kind = Shape::Kind::Image,
                  .stroke = radius * scale()},
                 pixels, tint, texture);
}

void Painter::clip(const Rect& rect, FunctionRef<void()> body) {
  const PixelRect outer = writer().clip;
  writer().clip = outer.intersect(to_pixels(rect, scale()));
  body();
  writer().clip = outer;
}

}  // namespace zui
