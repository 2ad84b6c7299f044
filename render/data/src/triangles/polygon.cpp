#include "triangles/polygon.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace zui::triangles {

Polygon::Polygon(std::initializer_list<Vec2d> corners) : size_(corners.size()) {
  std::ranges::copy(corners, corners_.begin());
}

void Polygon::clip(const HalfPlane& plane) {
  const auto kept = [&](Vec2d corner) { return plane.depth(corner) >= 0; };
  if (std::ranges::all_of(std::span(corners_).first(size_), kept)) return;
  const auto old = corners_;
  const std::span ring = std::span(old).first(std::exchange(size_, 0));
  const auto keep = [&](Vec2d corner) {
    if (size_ < corners_.size()) corners_[size_++] = corner;
  };
  Vec2d from = ring.back();
  double before = plane.depth(from);
  for (const Vec2d to : ring) {
    const double after = plane.depth(to);
    // Always from the inside out, so that both polygons at an edge find the same point.
    if (before > 0 && after < 0) keep(from + (to - from) * (before / (before - after)));
    if (before < 0 && after > 0) keep(to + (from - to) * (after / (after - before)));
    if (after >= 0) keep(to);
    from = to;
    before = after;
  }
}

void Polygon::clip(const Rectd& rect) {
  const auto kept = [&](Vec2d corner) { return rect.contains(corner); };
  if (std::ranges::all_of(std::span(corners_).first(size_), kept)) return;
  const Vec2d far_corner = rect.origin() + rect.size();
  clip(HalfPlane{rect.origin(), {1, 0}});
  clip(HalfPlane{rect.origin(), {0, 1}});
  clip(HalfPlane{far_corner, {-1, 0}});
  clip(HalfPlane{far_corner, {0, -1}});
  // Far-off corners leave rounding errors of any size.
  for (Vec2d& corner : std::span(corners_).first(size_)) {
    corner = {std::clamp(corner.x, rect.x, far_corner.x),
              std::clamp(corner.y, rect.y, far_corner.y)};
  }
}

void Polygon::split_edge_at(Vec2d point) {
  const auto at_point = [&](Vec2d other) { return dot(other - point, other - point) < 1e-10; };
  for (std::size_t at = 0; at < size_ && size_ < corners_.size(); ++at) {
    const Vec2d from = corners_[at == 0 ? size_ - 1 : at - 1];
    if (at_point(from) || at_point(corners_[at])) return;
    const Vec2d run = corners_[at] - from;
    const double along = dot(point - from, run);
    if (!(along > 0 && along < dot(run, run))) continue;
    const Vec2d nearest = from + run * (along / dot(run, run));
    if (!at_point(nearest)) continue;
    for (std::size_t last = size_++; last > at; --last) corners_[last] = corners_[last - 1];
    corners_[at] = nearest;
    split_ = true;
    return;
  }
}

Vec2d Polygon::center() const {
  Vec2d sum;
  for (const Vec2d corner : std::span(corners_).first(size_)) sum = sum + corner;
  return sum * (1 / static_cast<double>(size_));
}

}  // namespace zui::triangles
