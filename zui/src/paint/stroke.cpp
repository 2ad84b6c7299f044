#include <algorithm>
#include <cmath>

#include "paint/paint_context.hpp"
#include "paint/quad_writer.hpp"

namespace zui {
namespace {

using detail::QuadWriter;

/// The anti-aliased fringe, and the least length of a quad along a slanting line, in pixels.
constexpr float fringe = 1;
constexpr double least_band = 24;
/// Points nearer than this give no direction, and count as one.
constexpr float least_step = 0.01F;

float length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
bool finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Covers a segment with a staircase of quads that share one shape, instead of its whole box.
void add_segment(QuadWriter& writer, const Shape& shape, Color color) {
  const bool steep = std::abs(shape.a[3] - shape.a[1]) > std::abs(shape.a[2] - shape.a[0]);
  // Here X is whichever axis the segment runs along.
  const auto turned = [steep](double x, double y) { return steep ? Vec2d{y, x} : Vec2d{x, y}; };
  Vec2d from = turned(shape.a[0], shape.a[1]);
  Vec2d to = turned(shape.a[2], shape.a[3]);
  if (from.x > to.x) std::swap(from, to);
  const double reach = shape.stroke / 2 + fringe;
  const double slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
  const auto y_at = [&](double x) {
    return from.y + slope * (std::clamp(x, from.x, to.x) - from.x);
  };
  const PixelRect& clip = writer.clip;
  const double end = std::min(std::ceil(to.x + reach), turned(clip.right(), clip.bottom()).x);
  const double band = std::ceil(std::max(least_band, 4 * reach) / std::max(std::abs(slope), 1e-4));
  const std::uint32_t shapes = writer.shape_count();
  double x = std::max(std::floor(from.x - reach), turned(clip.x, clip.y).x);
  while (x < end) {
    const double next = std::min(end, x + band);
    const auto [low, high] = std::minmax({y_at(x - reach), y_at(next + reach)});
    const Vec2d origin = turned(x, low - reach);
    const Vec2d size = turned(next - x, high - low + 2 * reach);
    const Rect bounds = Rectd{origin.x, origin.y, size.x, size.y}.as<float>();
    if (writer.shape_count() == shapes) {
      writer.shape(shape, bounds, color);
    } else {
      writer.extend_shape(bounds);
    }
    x = next;
  }
}

/// The normal of the line that halves the joint at `at`, along which the two segments can share out
/// its pixels; or zero where a turn is so sharp that the shorter could not cover its share.
Vec2 joint_normal(Vec2 before, Vec2 at, Vec2 after, float reach) {
  const float in_length = length(at - before);
  const float out_length = length(after - at);
  const Vec2 in = (at - before) * (1 / in_length);
  const Vec2 out = (after - at) * (1 / out_length);
  const float along = length(in + out);
  if (!(along > 1e-3F)) return {};
  const float overlap = reach * length(in - out) / along;
  const auto [shorter, longer] = std::minmax(in_length, out_length);
  return shorter + 0.25F >= std::min(overlap, longer) ? (in + out) * (1 / along) : Vec2{};
}

/// `points` are finite and apart, and they and the stroke are in physical pixels.
void stroke_run(QuadWriter& writer, std::span<const Vec2> points, bool closed,
                const Stroke& stroke) {
  const std::size_t count = points.size();
  if (count < 2) return;
  const auto normal_at = [&](std::size_t at) {
    if (!closed && (at == 0 || at + 1 == count)) return Vec2{};
    return joint_normal(points[(at + count - 1) % count], points[at], points[(at + 1) % count],
                        stroke.width / 2 + 0.5F);
  };
  const Vec2 first_normal = normal_at(0);
  Vec2 start_normal = first_normal;
  double travelled = 0;
  for (std::size_t at = 1; at < count + (closed ? 1 : 0); ++at) {
    const Vec2 from = points[at - 1];
    const Vec2 to = points[at % count];
    Shape shape{
        .a = {from.x, from.y, to.x, to.y}, .kind = Shape::Kind::Segment, .stroke = stroke.width};
    if (stroke.dash > 0) {
      const auto phase = static_cast<float>(std::fmod(travelled, 2.0 * stroke.dash));
      shape.b = {stroke.dash, stroke.dash, phase};
      travelled += length(to - from);
    } else {
      const Vec2 end_normal = at == count ? first_normal : normal_at(at);
      shape.b = {start_normal.x, start_normal.y, end_normal.x, end_normal.y};
      shape.flags = (start_normal != Vec2{} ? 1U : 0U) | (end_normal != Vec2{} ? 2U : 0U);
      start_normal = end_normal;
    }
    add_segment(writer, shape, stroke.color);
  }
}

/// Strokes `points`, which are in physical pixels, with a gap at each one that is not finite.
void stroke_points(QuadWriter& writer, std::vector<Vec2>& points, bool closed,
                   const Stroke& logical, float scale) {
  const Stroke stroke{logical.color, logical.width * scale, logical.dash * scale};
  if (stroke.color.a == 0 || !(stroke.width > 0) || !std::isfinite(stroke.width)) return;
  std::size_t kept = 0;
  bool repeated = false;
  const auto flush = [&](bool loop) {
    if (loop && kept > 1 && length(points[kept - 1] - points[0]) < least_step) --kept;
    stroke_run(writer, std::span(points).first(kept), loop && kept > 2, stroke);
    // A line of no length is a dot.
    if (kept == 1 && repeated) {
      const Vec2 at = points[0];
      add_segment(
          writer,
          {.a = {at.x, at.y, at.x, at.y}, .kind = Shape::Kind::Segment, .stroke = stroke.width},
          stroke.color);
    }
    kept = 0;
    repeated = false;
  };
  for (const Vec2 point : points) {
    if (!finite(point)) {
      flush(false);
      closed = false;
    } else if (kept == 0 || length(point - points[kept - 1]) >= least_step) {
      points[kept++] = point;
    } else {
      repeated = true;
    }
  }
  flush(closed);
}

}  // namespace

void Painter::line(Vec2 from, Vec2 to, const Stroke& stroke) {
  polyline(std::array{from, to}, stroke);
}

void Painter::polyline(std::span<const Vec2> points, const Stroke& stroke) {
  std::vector<Vec2>& physical = context_.paths.points;
  physical.clear();
  for (const Vec2 point : points) physical.push_back(point * scale());
  stroke_points(writer(), physical, false, stroke, scale());
}

void Painter::curve(Vec2 from, Vec2 first_control, Vec2 second_control, Vec2 to,
                    const Stroke& stroke) {
  std::vector<Vec2>& physical = context_.paths.points;
  physical.assign(1, from * scale());
  detail::flatten_cubic(physical, from * scale(), first_control * scale(), second_control * scale(),
                        to * scale());
  stroke_points(writer(), physical, false, stroke, scale());
}

void Painter::stroke(const Path& path, const Stroke& stroke, const PathPlacement& placement) {
  std::vector<Vec2>& physical = context_.paths.points;
  detail::for_each_contour(path, placement, scale(), physical, [&](bool closed) {
    stroke_points(writer(), physical, closed, stroke, scale());
  });
}

}  // namespace zui
