#pragma once

#include <cstdint>

#include <zui/base/camera.hpp>
#include <zui/base/result.hpp>
#include <zui/base/trs.hpp>
#include <zui/editor_session/entity.hpp>

namespace zui {

/// The side from which the camera looks: Right is +X, Top is +Y and Front is +Z.
enum class ViewAxis : std::uint8_t { Right, Left, Top, Bottom, Front, Back };

/// An orbit camera for a viewport, with Y up and no roll. It ignores moves that are not finite, and
/// keeps its distance to the target between 1e-6 and 1e12.
class ViewCamera {
 public:
  /// Looks at the origin from above the front right.
  ViewCamera();

  /// The current camera. Its clip planes follow the distance to the target.
  const Camera& camera() const { return camera_; }
  const glm::dvec3& target() const { return target_; }
  double distance() const { return distance_; }
  Revision revision() const { return revision_; }

  /// Sets the view exactly. Looking straight down, -Z is up on the screen; straight up, +Z is.
  Result<> set_perspective(const glm::dvec3& eye, const glm::dvec3& target, double fov_degrees);
  Result<> set_orthographic(const glm::dvec3& eye, const glm::dvec3& target, double height);
  /// Switches projection. Objects at the target's depth keep their size on the screen.
  void set_projection(Projection projection);
  /// Looks along an axis, keeping the target and the distance.
  void view_from(ViewAxis axis);
  /// Fits `bounds` into a view whose width over height is `aspect`, keeping the direction. A point
  /// is centred at the same distance, and an empty box does nothing.
  void frame(const Bounds& bounds, double aspect);

  /// Orbits the target like a drag of the scene: +x to the right, +y down. It stops at the poles.
  void orbit(Vec2d radians);
  /// Pans so that points at the target's depth follow a pointer that moved by `pixels`.
  void pan(Vec2d pixels, const Rectd& viewport);
  /// Magnifies by `factor`, about the target.
  void zoom(double factor);
  /// Magnifies by `factor`, keeping the point under `pointer` in place.
  void zoom(double factor, Vec2d pointer, const Rectd& viewport);
  /// Turns the camera about its eye: +x looks right and +y looks down.
  void look(Vec2d radians);
  /// Moves eye and target by metres to the camera's right (x), up (y) and forward (z).
  void fly(const glm::dvec3& metres);

 private:
  void adopt(Camera camera, const glm::dvec3& target, double distance);
  void circle(Camera camera, const glm::dvec3& target, double distance);
  Result<> aim(const glm::dvec3& eye, const glm::dvec3& target, Projection projection,
               double half_height);

  Camera camera_;
  glm::dvec3 target_{0};
  double distance_ = 0;
  /// The perspective half height, kept while the view is orthographic.
  double lens_;
  Revision revision_ = 0;
};

}  // namespace zui
