#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "triangles/edges.hpp"
#include "triangles/figure.hpp"
#include "triangles/polygon.hpp"

namespace zui::triangles {
namespace {

/// How far a straight edge may stray from the circle that it stands for, in pixels.
constexpr double tolerance = 0.008;

bool dashed(const Shape& shape) { return shape.flags == 0 && shape.b[0] > 0 && shape.b[1] > 0; }

struct End {
  Vec2d at{};
  /// Along the segment, away from it.
  Vec2d outward{};
  /// At a joint, what is this segment's to draw.
  std::optional<HalfPlane> cut{};
  /// The joint is so nearly straight that the body, drawn up to the cut, serves for the cap.
  bool mitred = false;
};

struct Segment {
  explicit Segment(const Shape& shape) : radius(shape.stroke / 2.0 + 0.5) {
    ends[0].at = {shape.a[0], shape.a[1]};
    ends[1].at = {shape.a[2], shape.a[3]};
    size = length(ends[1].at - ends[0].at);
    direction = size > 0 ? (ends[1].at - ends[0].at) * (1 / size) : Vec2d{1, 0};
    for (std::size_t index = 0; index < 2; ++index) {
      End& end = ends[index];
      const double forward = index == 0 ? -1 : 1;
      end.outward = direction * forward;
      if ((shape.flags >> index & 1U) == 0) continue;
      const Vec2d normal{shape.b[2 * index], shape.b[2 * index + 1]};
      end.cut = HalfPlane{end.at, normal * (-forward / length(normal))};
      end.mitred = -dot(end.cut->normal, end.outward) * (radius + tolerance) > radius;
    }
  }

  /// Where the body's edge along the cut at one end stops, on the inner side of the turn.
  Vec2d last_on_cut(std::size_t index) const {
    const End& end = ends[index];
    const End& other = ends[1 - index];
    Vec2d along = perpendicular(end.cut->normal);
    if (dot(along, end.outward) > 0) along = along * -1;
    double reach = radius / std::abs(dot(along, perpendicular(direction)));
    const auto stop_at = [&](const HalfPlane& plane) {
      const double approach = -dot(along, plane.normal);
      if (approach > 0) reach = std::min(reach, plane.depth(end.at) / approach);
    };
    if (other.cut) stop_at(*other.cut);
    if (!other.mitred) stop_at({other.at, end.outward});
    return end.at + along * reach;
  }

  /// From the centre line to where the coverage ends.
  double radius;
  double size = 0;
  Vec2d direction{};
  std::array<End, 2> ends{};
};

class SegmentDrawer {
 public:
  SegmentDrawer(MeshWriter& mesh, const Shape& shape, const PixelRect& clip, Color color)
      : mesh_(mesh),
        shape_(shape),
        segment_(shape),
        clip_(clip.as<double>()),
        color_(color),
        peak_(std::min(shape.stroke, 1.0F)) {}

  /// Notes the vertex that a neighbour has on the cut at one end.
  void meet(const Shape& neighbor, std::size_t end) {
    const std::size_t theirs = 1 - end;
    if (neighbor.kind != Shape::Kind::Segment || (neighbor.flags >> theirs & 1U) == 0) return;
    const End& ours = segment_.ends[end];
    if (!ours.cut || ours.mitred ||
        ours.at != Vec2d{neighbor.a[2 * theirs], neighbor.a[2 * theirs + 1]})
      return;
    shared_[end] = Segment(neighbor).last_on_cut(theirs);
  }

  void draw() {
    mesh_.use_any_page();
    const auto& [start, end] = segment_.ends;
    if (dashed(shape_)) {
      dashes();
    } else {
      body(start.mitred ? -segment_.radius : 0, segment_.size + (end.mitred ? segment_.radius : 0));
    }
    cap(start, end, dash_at(0));
    cap(end, start, dash_at(segment_.size));
  }

 private:
  /// `distance` is from the centre line.
  TriangleVertex vertex(Vec2d at, double distance, double dash) const {
    return {at.as<float>(), Atlas::ramp((segment_.radius - distance) / peak_),
            covered(color_, peak_ * static_cast<float>(dash))};
  }

  double dash_at(double along) const {
    if (!dashed(shape_)) return 1;
    const double dash = shape_.b[0];
    const double period = dash + shape_.b[1];
    const double from_dash =
        std::fmod(std::max(along + shape_.b[2], 0.5) + shape_.b[1] / 2, period) - period / 2;
    return std::clamp(0.5 + dash / 2 - std::abs(from_dash), 0.0, 1.0);
  }

  // The coverage is linear between the places half a pixel to either side of each dash's ends.
  void dashes() {
    const double middle = dot(clip_.center() - segment_.ends[0].at, segment_.direction);
    const double in_view = length(clip_.size());
    const double from = std::max(0.0, middle - in_view / 2);
    const double to = std::min(segment_.size, middle + in_view / 2);
    const double dash = shape_.b[0];
    const double period = dash + shape_.b[1];
    const double first = std::floor((from + shape_.b[2]) / period) * period - shape_.b[2];
    const auto periods = static_cast<int>(in_view / period) + 3;
    double reached = from;
    for (int count = 0; count < periods && reached < to; ++count) {
      for (const double bend : {-0.5, 0.5, dash - 0.5, dash + 0.5}) {
        const double next = std::min(to, first + count * period + bend);
        if (next <= reached) continue;
        if (dash_at((reached + next) / 2) > 0) body(reached, next);
        reached = next;
      }
    }
  }

  /// The part between two distances from the start, as a half to either side of the centre line.
  void body(double from, double to) {
    if (from == to) return;
    const auto& [start, end] = segment_.ends;
    const Vec2d direction = segment_.direction;
    const Vec2d first = start.at + direction * from;
    const Vec2d last = end.at + direction * (to - segment_.size);
    for (const Vec2d side : {perpendicular(direction), perpendicular(direction) * -1}) {
      const Vec2d out = side * segment_.radius;
      Polygon half{first, last, last + out, first + out};
      if (start.cut) half.clip(*start.cut);
      if (end.cut) half.clip(*end.cut);
      half.clip(clip_);
      for (const std::optional<Vec2d>& point : shared_) {
        if (point) half.split_edge_at(*point);
      }
      half.draw(mesh_, [&](Vec2d at) {
        const Vec2d offset = at - segment_.ends[0].at;
        return vertex(at, dot(offset, side), dash_at(dot(offset, direction)));
      });
    }
  }

  /// Half a disc, or at a joint the wedge from the body to the cut.
  void cap(const End& end, const End& other, double dash) {
    if (end.mitred || dash == 0) return;
    Vec2d side = perpendicular(segment_.direction);
    double sweep = std::numbers::pi;
    if (end.cut) {
      if (dot(side, end.cut->normal) < 0) side = side * -1;
      sweep = std::atan2(dot(side, end.cut->normal), -dot(end.outward, end.cut->normal));
    }
    const double radius = segment_.radius;
    const double steps = std::max(1.0, std::ceil(sweep / std::sqrt(8 * tolerance / radius)));
    const Vec2d turn{std::cos(sweep / steps), std::sin(sweep / steps)};
    // A chord lies inside its circle, and this is its mean distance from the centre.
    const double rim_distance = radius * (1 + 2 * std::cos(sweep / steps / 2)) / 3;
    const auto for_each_spoke = [&](auto visit) {
      Vec2d spoke{radius, 0};
      for (int step = 0; step <= static_cast<int>(steps); ++step) {
        visit(side * spoke.x + end.outward * spoke.y);
        spoke = spoke * turn.x + perpendicular(spoke) * turn.y;
      }
    };

    const auto kept = [&](Vec2d at) {
      return clip_.contains(at) && (!other.cut || other.cut->depth(at) >= 0);
    };
    bool whole = kept(end.at);
    for_each_spoke([&](Vec2d spoke) { whole = whole && kept(end.at + spoke); });
    if (whole) {
      TriangleVertex* out = mesh_.fan(static_cast<std::size_t>(steps) + 2);
      *out++ = vertex(end.at, 0, dash);
      const TriangleVertex rim = vertex(end.at, rim_distance, dash);
      return for_each_spoke(
          [&](Vec2d spoke) { *out++ = {(end.at + spoke).as<float>(), rim.uv, rim.color}; });
    }
    std::optional<Vec2d> last;
    for_each_spoke([&](Vec2d spoke) {
      const std::optional<Vec2d> before = std::exchange(last, spoke);
      if (!before) return;
      Polygon slice{end.at, end.at + *before, end.at + spoke};
      if (other.cut) slice.clip(*other.cut);
      slice.clip(clip_);
      const Vec2d outward = (*before + spoke) * (rim_distance / dot(*before + spoke, spoke));
      slice.draw(mesh_, [&](Vec2d at) { return vertex(at, dot(at - end.at, outward), dash); });
    });
  }

  MeshWriter& mesh_;
  const Shape& shape_;
  Segment segment_;
  Rectd clip_;
  Color color_;
  /// A line under a pixel wide never covers more than this.
  float peak_;
  std::array<std::optional<Vec2d>, 2> shared_{};
};

}  // namespace

bool is_plain_segment(const Shape& shape) {
  if (dashed(shape) && (shape.b[0] < 1 || shape.b[1] < 1 || shape.b[2] < 0)) return false;
  const auto faces_forward = [&](std::size_t end) {
    const Vec2d run = Vec2d{shape.a[2], shape.a[3]} - Vec2d{shape.a[0], shape.a[1]};
    return (shape.flags >> end & 1U) == 0 || dot(run, {shape.b[2 * end], shape.b[2 * end + 1]}) > 0;
  };
  return shape.stroke > 0 && faces_forward(0) && faces_forward(1) &&
         (shape.stroke / 2 + 0.5F) / std::min(shape.stroke, 1.0F) <= Atlas::longest_ramp;
}

void draw_segment(MeshWriter& mesh, std::span<const Shape> shapes, std::size_t index,
                  const PixelRect& clip, Color color) {
  SegmentDrawer drawer(mesh, shapes[index], clip, color);
  if (index > 0) drawer.meet(shapes[index - 1], 0);
  if (index + 1 < shapes.size()) drawer.meet(shapes[index + 1], 1);
  drawer.draw();
}

}  // namespace zui::triangles
