#pragma once

#include <cstdint>
#include <optional>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <zui/base/rect.hpp>

namespace zui {

enum class Projection : std::uint8_t { Perspective, Orthographic };

/// A camera, described by vectors instead of matrices, so it has no clip-space conventions and
/// keeps its precision far from the origin. `right`, `up` and `forward` are perpendicular unit
/// vectors, of either handedness. Pixels are square, so the view's width follows from the viewport.
struct Camera {
  glm::dvec3 eye{0, 0, 10};      ///< The camera's position in world space.
  glm::dvec3 right{1, 0, 0};     ///< The world direction of the screen's right.
  glm::dvec3 up{0, 1, 0};        ///< The world direction of the screen's up.
  glm::dvec3 forward{0, 0, -1};  ///< The direction of view.
  Projection projection = Projection::Perspective;
  /// Half the view's height in world units. In perspective, at a depth of 1: tan(vertical FOV / 2).
  double half_height = 0.5;
  double near_depth = 0.1;  ///< The near plane along `forward`. May be negative if orthographic.
  double far_depth = 1000;  ///< The far plane along `forward`.

  double depth_of(const glm::dvec3& point) const { return glm::dot(point - eye, forward); }
  friend bool operator==(const Camera&, const Camera&) = default;
};

/// The ray through one position on the screen, in world space.
struct ScreenRay {
  glm::dvec3 origin{0, 0, 0};      ///< The eye, or if orthographic, a point in the eye's plane.
  glm::dvec3 direction{0, 0, -1};  ///< Has unit length.
  bool two_sided = false;          ///< True if orthographic: points behind `origin` count too.
};

/// Returns the world length that one logical pixel covers at `depth`.
inline double pixel_size(const Camera& camera, const Rectd& viewport, double depth) {
  const double spread = camera.projection == Projection::Perspective ? depth : 1.0;
  return 2 * camera.half_height * spread / viewport.height;
}

/// Returns the ray under `pointer`, which is in the same logical pixels as `viewport`.
inline ScreenRay screen_ray(const Camera& camera, const Rectd& viewport, Vec2d pointer) {
  const Vec2d offset = (pointer - viewport.center()) * pixel_size(camera, viewport, 1);
  const glm::dvec3 across = camera.right * offset.x - camera.up * offset.y;
  if (camera.projection == Projection::Orthographic) {
    return {camera.eye + across, camera.forward, true};
  }
  return {camera.eye, glm::normalize(camera.forward + across), false};
}

/// Returns the screen position of `point`, or nothing if it is behind a perspective camera.
inline std::optional<Vec2d> project(const Camera& camera, const Rectd& viewport,
                                    const glm::dvec3& point) {
  const double size = pixel_size(camera, viewport, camera.depth_of(point));
  if (!(size > 0)) return std::nullopt;
  const glm::dvec3 offset = point - camera.eye;
  return viewport.center() +
         Vec2d{glm::dot(offset, camera.right) / size, -glm::dot(offset, camera.up) / size};
}

}  // namespace zui
