#include "handles/hit_test.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "math/linear.hpp"
#include "math/rays.hpp"

namespace zui::gizmo::detail {
namespace {

constexpr double nowhere = std::numeric_limits<double>::infinity();
/// Distances that differ by fewer pixels than this are a tie, whatever rounding made of them.
constexpr double tie = 1e-6;

double distance_to_segment(Vec2d point, Vec2d from, Vec2d to) {
  const Vec2d run = to - from;
  const double squared = dot(run, run);
  const double along = squared > 0 ? std::clamp(dot(point - from, run) / squared, 0.0, 1.0) : 0;
  return length(point - from - run * along);
}

/// Zero inside the convex polygon.
double distance_to_polygon(Vec2d point, std::span<const Vec2d> corners) {
  double nearest = nowhere;
  std::size_t on_the_left = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2d from = corners[i];
    const Vec2d to = corners[(i + 1) % corners.size()];
    nearest = std::min(nearest, distance_to_segment(point, from, to));
    if (cross(to - from, point - from) > 0) ++on_the_left;
  }
  return on_the_left == 0 || on_the_left == corners.size() ? 0 : nearest;
}

double distance_to_ring(const Layout& layout, const Ring& ring, Vec2d point) {
  constexpr int segments = 128;
  const SinCos step = sin_cos(360.0 / segments);
  SinCos at;
  Vec2d from = layout.on_screen(ring.u);
  double nearest = nowhere;
  for (int i = 0; i < segments; ++i) {
    at = {at.sin * step.cos + at.cos * step.sin, at.cos * step.cos - at.sin * step.sin};
    const Vec2d to = layout.on_screen(ring.u * at.cos + ring.v * at.sin);
    nearest = std::min(nearest, distance_to_segment(point, from, to));
    from = to;
  }
  return nearest;
}

Vec2d axis_point(const Layout& layout, const HandleInfo& info, double fraction) {
  const Reach reach = layout.reach(info);
  return layout.on_screen(layout.arm(info, info.axis) * std::lerp(reach.from, reach.to, fraction));
}

Vec2d plane_point(const Layout& layout, const HandleInfo& info, double first, double second) {
  return layout.on_screen(layout.arm(info, info.axis) * std::lerp(plane_from, plane_to, first) +
                          layout.arm(info, info.second_axis()) *
                              std::lerp(plane_from, plane_to, second));
}

/// In pixels. The trackball is never near anything: it only takes what is left.
double distance_to(const Layout& layout, const HandleInfo& info, Vec2d point) {
  switch (info.form) {
    case Form::Axis: {
      const Vec2d tip = axis_point(layout, info, 1);
      if (info.motion == Motion::Scale && length(point - tip) <= cube_half_size) return 0;
      return distance_to_segment(point, axis_point(layout, info, 0), tip);
    }
    case Form::Plane:
      return distance_to_polygon(
          point, std::array{plane_point(layout, info, 0, 0), plane_point(layout, info, 1, 0),
                            plane_point(layout, info, 1, 1), plane_point(layout, info, 0, 1)});
    case Form::Center: return length(point - layout.on_screen(glm::dvec3{0}));
    case Form::Ring:
    case Form::ViewRing: return distance_to_ring(layout, layout.ring(info), point);
    case Form::Trackball: break;
  }
  return nowhere;
}

/// A place to grab, and by how many pixels of clearance it is worse to drag from than the best.
struct Candidate {
  Vec2d point{};
  double penalty = 0;
};

void add_axis_candidates(const Layout& layout, const HandleInfo& info,
                         std::vector<Candidate>& out) {
  // A scale is best conditioned at its tip, where a pixel changes the ratio least.
  const double best = info.motion == Motion::Scale ? 1 : 0.8;
  for (int i = 0; i <= 20; ++i) {
    out.push_back({axis_point(layout, info, i / 20.0), 4 * std::abs(i / 20.0 - best)});
  }
}

void add_plane_candidates(const Layout& layout, const HandleInfo& info,
                          std::vector<Candidate>& out) {
  for (int i = -2; i <= 2; ++i) {
    for (int j = -2; j <= 2; ++j) {
      out.push_back({plane_point(layout, info, 0.5 + i * 0.2, 0.5 + j * 0.2), std::hypot(i, j)});
    }
  }
}

void add_ring_candidates(const Layout& layout, const HandleInfo& info,
                         std::vector<Candidate>& out) {
  const Ring ring = layout.ring(info);
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const SinCos at = sin_cos(degrees);
    // The near half follows the pointer, and its middle is the least foreshortened.
    out.push_back({layout.on_screen(ring.u * at.cos + ring.v * at.sin), 4 * (1 - at.cos)});
  }
}

/// Points on circles about `center`, out to `radius`.
void add_disc_candidates(Candidate center, double radius, int circles,
                         std::vector<Candidate>& out) {
  for (int circle = 1; circle <= circles; ++circle) {
    const double distance = radius * circle / circles;
    for (int degrees = 0; degrees < 360; degrees += 45 / circle) {
      const SinCos at = sin_cos(degrees);
      out.push_back({center.point + Vec2d{at.cos, -at.sin} * distance,
                     center.penalty + 2.0 * circle / circles});
    }
  }
}

std::vector<Candidate> candidates_on(const Layout& layout, const HandleInfo& info) {
  std::vector<Candidate> out;
  const Candidate pivot{layout.on_screen(glm::dvec3{0})};
  switch (info.form) {
    case Form::Axis: add_axis_candidates(layout, info, out); break;
    case Form::Plane: add_plane_candidates(layout, info, out); break;
    case Form::Center: out.push_back(pivot); break;
    case Form::Ring:
    case Form::ViewRing: add_ring_candidates(layout, info, out); break;
    case Form::Trackball: add_disc_candidates(pivot, layout.length_in_pixels * 0.9, 8, out); break;
  }
  return out;
}

/// How many pixels lie between `point` and the nearest other handle, up to what is plenty.
double clearance(const Layout& layout, Handle handle, Vec2d point) {
  double nearest = 2 * hover_reach;
  for (const HandleInfo& other : handle_table()) {
    if (other.handle == handle || !layout.grabbable(other)) continue;
    const double margin = other.form == Form::Center ? center_reach : 0;
    nearest = std::min(nearest, distance_to(layout, other, point) - margin);
  }
  return nearest;
}

std::optional<Vec2d> best_of(const Layout& layout, Handle handle,
                             std::span<const Candidate> candidates) {
  std::optional<Vec2d> best;
  double best_score = -nowhere;
  for (const Candidate& candidate : candidates) {
    if (handle_at(layout, candidate.point) != handle) continue;
    const double score = clearance(layout, handle, candidate.point) - candidate.penalty;
    if (score > best_score + tie) {
      best = candidate.point;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

std::optional<Handle> handle_at(const Layout& layout, Vec2d pointer) {
  if (!layout.view.viewport.contains(pointer)) return std::nullopt;
  std::optional<Handle> found;
  double nearest = hover_reach + 2 * tie;
  for (const HandleInfo& info : handle_table()) {
    if (!layout.grabbable(info)) continue;
    const double distance = distance_to(layout, info, pointer);
    if (info.form == Form::Center) {
      if (distance <= center_reach + tie) return info.handle;
    } else if (distance < nearest - tie) {
      found = info.handle;
      nearest = distance;
    }
  }
  const bool inside = length(pointer - layout.on_screen(glm::dvec3{0})) <= layout.length_in_pixels;
  if (!found && inside && layout.offers(info_of(Handle::RotateFree))) return Handle::RotateFree;
  return found;
}

std::optional<Vec2d> find_grab_point(const Layout& layout, Handle handle) {
  const HandleInfo& info = info_of(handle);
  if (!layout.grabbable(info)) return std::nullopt;
  const std::vector<Candidate> on_handle = candidates_on(layout, info);
  if (const std::optional<Vec2d> point = best_of(layout, handle, on_handle)) return point;
  if (info.form == Form::Trackball) return std::nullopt;

  // The handle lies under another, or just outside the viewport, but may be in reach from beside.
  for (const double radius : {3.0, 9.0}) {
    std::vector<Candidate> beside;
    for (const Candidate& candidate : on_handle) add_disc_candidates(candidate, radius, 1, beside);
    if (const std::optional<Vec2d> point = best_of(layout, handle, beside)) return point;
  }
  return std::nullopt;
}

}  // namespace zui::gizmo::detail
