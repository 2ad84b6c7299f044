#include "triangles/figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace zui::triangles {
namespace {

// A NaN gives zero.
float saturate(float x) { return x > 0 ? std::min(x, 1.0F) : 0; }
float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
float length(Vec2 v) { return std::sqrt(dot(v, v)); }
Vec2 first(const std::array<float, 4>& pair) { return {pair[0], pair[1]}; }
Vec2 second(const std::array<float, 4>& pair) { return {pair[2], pair[3]}; }

/// The centres of the four outermost pixels.
std::array<Vec2, 4> corner_pixels(const PixelRect& cell) {
  return {pixel_center(cell.x, cell.y), pixel_center(cell.right() - 1, cell.y),
          pixel_center(cell.x, cell.bottom() - 1),
          pixel_center(cell.right() - 1, cell.bottom() - 1)};
}

/// No pixel's centre is further from the cell's, so no distance differs by more.
float spread_of(const PixelRect& cell) {
  return length((cell.size() - PixelVec{1, 1}).as<float>()) / 2;
}

}  // namespace

bool drawable(const Shape& shape) {
  const auto finite = [](const auto& numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
  };
  return shape.kind <= Shape::Kind::Image && finite(shape.a) && finite(shape.b) &&
         finite(shape.gradient) && finite(std::array{shape.stroke, shape.blur});
}

Figure::Figure(const Shape& shape, Color color) : shape_(shape), color_(color) {
  if (const Vec2 run = second(shape.gradient) - first(shape.gradient); run != Vec2{}) {
    ramp_ = run * (1 / dot(run, run));
  }
  if (shape.kind == Shape::Kind::Arc) {
    const float middle = shape.b[0] + shape.b[1] / 2;
    const float half_sweep = std::abs(shape.b[1]) / 2;
    arc_middle_ = {std::cos(middle), std::sin(middle)};
    arc_end_ =
        half_sweep > 3.1415F ? Vec2{-1, 0} : Vec2{std::cos(half_sweep), std::sin(half_sweep)};
  } else if (shape.kind == Shape::Kind::Image) {
    shape_.kind = Shape::Kind::Box;
    shape_.b.fill(shape.stroke);
    shape_.stroke = shape_.blur = 0;
  }
}

float Figure::box_distance(Vec2 p) const {
  const Vec2 half = (second(shape_.a) - first(shape_.a)) * 0.5F;
  p = p - (first(shape_.a) + half);
  const auto& [top_left, top_right, bottom_right, bottom_left] = shape_.b;
  const Vec2 side = p.y < 0 ? Vec2{top_left, top_right} : Vec2{bottom_left, bottom_right};
  const float radius = std::min(p.x < 0 ? side.x : side.y, std::min(half.x, half.y));
  const Vec2 q{std::abs(p.x) - half.x + radius, std::abs(p.y) - half.y + radius};
  return (q.x > 0 && q.y > 0 ? length(q) : std::max(q.x, q.y)) - radius;
}

float Figure::box_reach() const { return std::max(shape_.blur, 0.5F); }

float Figure::box_edge(float distance) const {
  const float t = saturate(0.5F - distance / (2 * box_reach()));
  return shape_.blur > 0 ? t * t * (3 - 2 * t) : t;
}

float Figure::stroke_coverage(float distance) const {
  return saturate(std::min(0.5F + shape_.stroke / 2 - distance, shape_.stroke));
}

float Figure::segment_distance(Vec2 p, float* along) const {
  const Vec2 run = second(shape_.a) - first(shape_.a);
  const float size = length(run);
  const Vec2 direction = run * (1 / std::max(size, 1e-6F));
  p = p - first(shape_.a);
  const float nearest = std::clamp(dot(p, direction), 0.0F, size);
  if (along != nullptr) *along = nearest;
  return length(p - direction * nearest);
}

float Figure::segment_coverage(Vec2 p) const {
  const auto before = [p](Vec2 end, Vec2 normal) {
    return (p.x - end.x) * normal.x < -(p.y - end.y) * normal.y;
  };
  if ((shape_.flags & 1U) != 0 && before(first(shape_.a), first(shape_.b))) return 0;
  if ((shape_.flags & 2U) != 0 && !before(second(shape_.a), second(shape_.b))) return 0;
  float along = 0;
  const float coverage = stroke_coverage(segment_distance(p, &along));
  const auto [dash, gap] = first(shape_.b);
  if (shape_.flags != 0 || dash <= 0 || gap <= 0) return coverage;
  const float period = dash + gap;
  const float from_dash =
      std::fmod(std::max(along + shape_.b[2], 0.5F) + gap / 2, period) - period / 2;
  return coverage * saturate(0.5F + dash / 2 - std::abs(from_dash));
}

// For a stroke it is from the centre line, and for a sector it is negative inside.
float Figure::arc_distance(Vec2 p) const {
  p = p - first(shape_.a);
  p = {dot(p, arc_middle_), std::abs(cross(arc_middle_, p))};
  const float radius = shape_.a[2];
  const float from_rim = length(p) - radius;
  const bool beyond = cross(arc_end_, p) > 0;
  if (shape_.stroke > 0) return beyond ? length(p - arc_end_ * radius) : std::abs(from_rim);
  if (arc_end_ == Vec2{-1, 0}) return from_rim;
  const float from_side = length(p - arc_end_ * std::min(std::max(dot(p, arc_end_), 0.0F), radius));
  return std::max(from_rim, beyond ? from_side : -from_side);
}

float Figure::side_coverage(Vec2 p, std::size_t side) const {
  const std::array corners{first(shape_.a), second(shape_.a), first(shape_.b)};
  const Vec2 from = corners[side];
  const Vec2 to = corners[(side + 1) % 3];
  // Both triangles at a shared edge take its ends in one order, so they round and break ties alike.
  const bool swap = from.x > to.x || (from.x == to.x && from.y > to.y);
  const Vec2 start = swap ? to : from;
  const Vec2 run = (swap ? from : to) - start;
  const float across = cross(run, p - start);
  const float inward = cross(run, corners[(side + 2) % 3] - start);
  if (inward == 0) return 0;
  if ((shape_.flags >> side & 1U) != 0) return (across >= 0) == (inward > 0) ? 1 : 0;
  return saturate(0.5F + (inward > 0 ? across : -across) / length(run));
}

float Figure::coverage(Vec2 p) const {
  switch (shape_.kind) {
    case Shape::Kind::Segment: return segment_coverage(p);
    case Shape::Kind::Arc:
      return shape_.stroke > 0 ? stroke_coverage(arc_distance(p))
                               : saturate(0.5F - arc_distance(p));
    case Shape::Kind::Triangle:
      return side_coverage(p, 0) * side_coverage(p, 1) * side_coverage(p, 2);
    default: break;
  }
  const float distance = box_distance(p);
  const float hole = shape_.stroke > 0 ? box_edge(distance + shape_.stroke) : 0;
  return saturate(box_edge(distance) - hole);
}

// What lies between the corners of a cell lies in any convex region that holds them.
bool Figure::misses(const PixelRect& cell) const {
  const std::array corners = corner_pixels(cell);
  const Vec2 middle = cell.as<float>().center();
  const float reach = 0.5F + std::max(shape_.stroke, 0.0F) / 2;
  switch (shape_.kind) {
    case Shape::Kind::Segment: return !(segment_distance(middle) - spread_of(cell) < reach);
    case Shape::Kind::Arc: return !(arc_distance(middle) - spread_of(cell) < reach);
    case Shape::Kind::Triangle:
      return std::ranges::any_of(std::array<std::size_t, 3>{0, 1, 2}, [&](std::size_t side) {
        return std::ranges::all_of(corners, [&](Vec2 p) { return side_coverage(p, side) == 0; });
      });
    default: break;
  }
  const auto in_hole = [&](Vec2 p) { return box_distance(p) + shape_.stroke <= -box_reach(); };
  return !(box_distance(middle) - spread_of(cell) < box_reach()) ||
         (shape_.stroke > 0 && std::ranges::all_of(corners, in_hole));
}

bool Figure::fills(const PixelRect& cell) const {
  const Vec2 middle = cell.as<float>().center();
  if (shape_.kind == Shape::Kind::Arc) {
    return arc_distance(middle) + spread_of(cell) <= std::max(shape_.stroke, 0.0F) / 2 - 0.5F;
  }
  if (shape_.kind == Shape::Kind::Segment && shape_.flags == 0 && shape_.b[0] > 0) return false;
  if (shape_.kind == Shape::Kind::Box && shape_.stroke > 0 &&
      box_distance(middle) - spread_of(cell) + shape_.stroke < box_reach()) {
    return false;
  }
  return std::ranges::all_of(corner_pixels(cell), [&](Vec2 p) { return coverage(p) == 1; });
}

float Figure::progress(Vec2 p) const { return dot(ramp_, p - first(shape_.gradient)); }

// Colours mix premultiplied, so a transparent end lends none of its own.
Color Figure::color_at(Vec2 p) const {
  if (!has_gradient()) return color_;
  const Color end = shape_.end_color;
  const float t = saturate(progress(p));
  const float alpha = std::lerp(static_cast<float>(color_.a), static_cast<float>(end.a), t);
  const float share = alpha > 0 ? t * static_cast<float>(end.a) / alpha : (end.a > 0 ? 1.0F : 0.0F);
  const auto channel = [share](float from, float to) {
    return to_byte(from + (to - from) * share);
  };
  return {channel(color_.r, end.r), channel(color_.g, end.g), channel(color_.b, end.b),
          to_byte(alpha)};
}

bool Figure::interpolates(const PixelRect& cell) const {
  if (!has_gradient()) return true;
  const Rect edges = cell.as<float>();
  const Vec2 least{ramp_.x > 0 ? edges.x : edges.right(), ramp_.y > 0 ? edges.y : edges.bottom()};
  const Vec2 most = edges.center() * 2 - least;
  constexpr float slack = 1e-3F;
  if (progress(most) <= slack || progress(least) >= 1 - slack) return true;
  if (progress(least) < -slack || progress(most) > 1 + slack) return false;
  // A rasteriser mixes straight colours. Halfway, that is off by a quarter of this product.
  const Color from = color_at(least);
  const Color to = color_at(most);
  const int change =
      std::max({std::abs(to.r - from.r), std::abs(to.g - from.g), std::abs(to.b - from.b)});
  return change * std::abs(to.a - from.a) <= 2 * 255;
}

}  // namespace zui::triangles
