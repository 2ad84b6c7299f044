#pragma once

#include <cstdint>
#include <optional>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <zui/base/rect.hpp>

namespace zui {

enum class Projection : std::uint8_t { Perspective, Orthographic };

/// A camera as geometry rather than matrices, so it has no clip-space conventions and loses no
/// precision far from the origin. Pixels are square: the width follows from the viewport.
struct Camera {
  glm::dvec3 eye{0, 0, 10};
  /// Unit vectors at right angles, as seen on the screen. They may have either handedness.
  glm::dvec3 right{1, 0, 0};
  glm::dvec3 up{0, 1, 0};
  glm::dvec3 forward{0, 0, -1};
  Projection projection = Projection::Perspective;
  /// Half the view's height: in world units when orthographic, else at a depth of one unit.
  double half_height = 0.5;
  /// Depths along `forward`. Orthographic cameras may have a negative near depth.
  double near_depth = 0.1;
  double far_depth = 1000;

  double depth_of(const glm::dvec3& point) const { return glm::dot(point - eye, forward); }
  friend bool operator==(const Camera&, const Camera&) = default;
};

/// The points under one position on the screen. `direction` has unit length.
struct ScreenRay {
  glm::dvec3 origin{0, 0, 0};
  glm::dvec3 direction{0, 0, -1};
  /// An orthographic ray is a whole line: nothing is behind it.
  bool whole_line = false;
};

/// The world length that one logical pixel covers at `depth`.
inline double pixel_size(const Camera& camera, const Rectd& viewport, double depth) {
  const double spread = camera.projection == Projection::Perspective ? depth : 1.0;
  return 2 * camera.half_height * spread / viewport.height;
}

/// The ray under `pointer`, which is in the same logical pixels as `viewport`.
inline ScreenRay screen_ray(const Camera& camera, const Rectd& viewport, Vec2d pointer) {
  const Vec2d offset = (pointer - viewport.center()) * pixel_size(camera, viewport, 1);
  const glm::dvec3 across = camera.right * offset.x - camera.up * offset.y;
  if (camera.projection == Projection::Orthographic) {
    return {camera.eye + across, camera.forward, true};
  }
  return {camera.eye, glm::normalize(camera.forward + across), false};
}

/// Where `point` shows, or nothing when it is not in front of a perspective camera.
inline std::optional<Vec2d> project(const Camera& camera, const Rectd& viewport,
                                    const glm::dvec3& point) {
  const double size = pixel_size(camera, viewport, camera.depth_of(point));
  if (!(size > 0)) return std::nullopt;
  const glm::dvec3 offset = point - camera.eye;
  return viewport.center() +
         Vec2d{glm::dot(offset, camera.right) / size, -glm::dot(offset, camera.up) / size};
}

}  // namespace zui
