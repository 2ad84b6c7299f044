#pragma once

#include <cmath>
#include <optional>

#include <zui/base/camera.hpp>

namespace zui::gizmo::detail {

/// The sine of half a degree. A ray nearer to parallel than this gives no answer.
inline constexpr double least_sine = 0.008726535498373935;

/// How far along the unit `axis` through the origin lies the point closest to `ray`.
inline std::optional<double> axis_parameter(const ScreenRay& ray, const glm::dvec3& axis) {
  const glm::dvec3 normal = glm::cross(axis, ray.direction);
  const double sine_squared = glm::dot(normal, normal);
  if (!(sine_squared > least_sine * least_sine)) return std::nullopt;
  const bool behind = glm::dot(glm::cross(ray.origin, axis), normal) <= 0;
  if (behind && !ray.two_sided) return std::nullopt;
  return glm::dot(glm::cross(ray.origin, ray.direction), normal) / sine_squared;
}

/// Where `ray` meets the plane through `point` with the unit `normal`.
inline std::optional<glm::dvec3> plane_hit(const ScreenRay& ray, const glm::dvec3& normal,
                                           const glm::dvec3& point = glm::dvec3{0}) {
  const double sine = glm::dot(ray.direction, normal);
  if (!(std::abs(sine) > least_sine)) return std::nullopt;
  const double distance = glm::dot(point - ray.origin, normal) / sine;
  if (distance <= 0 && !ray.two_sided) return std::nullopt;
  return ray.origin + ray.direction * distance;
}

/// The unit direction in which `camera` sees `point`.
inline glm::dvec3 line_of_sight(const Camera& camera, const glm::dvec3& point) {
  const bool parallel = camera.projection == Projection::Orthographic || point == camera.eye;
  return parallel ? camera.forward : glm::normalize(point - camera.eye);
}

inline double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2d v) { return std::sqrt(dot(v, v)); }
inline Vec2d perpendicular(Vec2d v) { return {-v.y, v.x}; }

/// Cuts a segment to its part at `depth` or beyond, and says whether any is left.
inline bool clip_to_depth(const Camera& camera, double depth, glm::dvec3& from, glm::dvec3& to) {
  if (camera.projection == Projection::Orthographic) return true;
  const double a = camera.depth_of(from) - depth;
  const double b = camera.depth_of(to) - depth;
  if (a >= 0 && b >= 0) return true;
  if (!(a > 0 || b > 0)) return false;
  (a < 0 ? from : to) = from + (to - from) * (a / (a - b));
  return true;
}

}  // namespace zui::gizmo::detail
