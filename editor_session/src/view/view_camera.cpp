#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <zui/editor_session/view_camera.hpp>

namespace zui {
namespace {

constexpr double min_distance = 1e-6;
constexpr double max_distance = 1e12;
constexpr double right_angle = std::numbers::pi / 2;
constexpr double default_fov_degrees = 45;

bool finite(const glm::dvec3& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

double half_height_of(double fov_degrees) { return std::tan(fov_degrees / 180 * right_angle); }

void face(Camera& camera, const glm::dvec3& forward) {
  const double level = std::hypot(forward.x, forward.z);
  camera.forward = forward;
  camera.right = level > 1e-12 ? glm::dvec3(-forward.z, 0, forward.x) / level : glm::dvec3(1, 0, 0);
  camera.up = glm::cross(camera.right, forward);
}

// The heading is read from `right`, which unlike `forward` still has one at the poles.
void turn(Camera& camera, Vec2d radians) {
  const double yaw = std::atan2(-camera.right.z, camera.right.x) - radians.x;
  const double dip =
      std::clamp(std::atan2(-camera.forward.y, camera.up.y) + radians.y, -right_angle, right_angle);
  camera.right = {std::cos(yaw), 0, -std::sin(yaw)};
  camera.forward = {-std::sin(yaw) * std::cos(dip), -std::sin(dip), -std::cos(yaw) * std::cos(dip)};
  camera.up = glm::cross(camera.right, camera.forward);
}

}  // namespace

ViewCamera::ViewCamera() : lens_(half_height_of(default_fov_degrees)) {
  set_perspective({6, 5, 9}, {0, 0, 0}, default_fov_degrees);
}

void ViewCamera::adopt(Camera camera, const glm::dvec3& target, double distance) {
  if (!finite(camera.eye) || !finite(target) || !std::isfinite(camera.half_height)) return;
  if (camera.projection == Projection::Perspective) {
    camera.near_depth = distance * 1e-3;
    camera.far_depth = distance * 1e4;
  } else {
    // Orthographic depth is linear, so a longer reach would cost precision everywhere.
    const double reach = 100 * std::max(distance, camera.half_height);
    camera.near_depth = distance - reach;
    camera.far_depth = distance + reach;
  }
  if (camera == camera_ && target == target_) return;
  camera_ = camera;
  target_ = target;
  distance_ = distance;
  ++revision_;
}

void ViewCamera::circle(Camera camera, const glm::dvec3& target, double distance) {
  distance = std::clamp(distance, min_distance, max_distance);
  camera.eye = target - camera.forward * distance;
  adopt(camera, target, distance);
}

Result<> ViewCamera::aim(const glm::dvec3& eye, const glm::dvec3& target, Projection projection,
                         double half_height) {
  if (!finite(eye) || !finite(target)) return fail("The camera's eye and target must be finite");
  const double distance = glm::length(target - eye);
  if (distance < min_distance || distance > max_distance) {
    return fail("The camera's eye must be from 1e-6 to 1e12 away from its target");
  }
  Camera camera{.eye = eye, .projection = projection, .half_height = half_height};
  face(camera, (target - eye) / distance);
  adopt(camera, target, distance);
  return {};
}

Result<> ViewCamera::set_perspective(const glm::dvec3& eye, const glm::dvec3& target,
                                     double fov_degrees) {
  if (!(fov_degrees > 0 && fov_degrees < 180)) {
    return fail("The camera's field of view must be between 0 and 180 degrees");
  }
  Result<> aimed = aim(eye, target, Projection::Perspective, half_height_of(fov_degrees));
  if (aimed) lens_ = camera_.half_height;
  return aimed;
}

Result<> ViewCamera::set_orthographic(const glm::dvec3& eye, const glm::dvec3& target,
                                      double height) {
  if (!(height >= min_distance && height <= max_distance)) {
    return fail("The camera's height must be from 1e-6 to 1e12");
  }
  return aim(eye, target, Projection::Orthographic, height / 2);
}

void ViewCamera::set_projection(Projection projection) {
  if (projection == camera_.projection) return;
  const bool perspective = projection == Projection::Perspective;
  Camera camera = camera_;
  camera.projection = projection;
  camera.half_height = perspective ? lens_ : lens_ * distance_;
  circle(camera, target_, perspective ? camera_.half_height / lens_ : distance_);
}

void ViewCamera::view_from(ViewAxis axis) {
  const auto index = static_cast<int>(axis);
  glm::dvec3 forward(0);
  forward[index / 2] = index % 2 == 0 ? -1 : 1;
  Camera camera = camera_;
  face(camera, forward);
  circle(camera, target_, distance_);
}

void ViewCamera::frame(const Bounds& bounds, double aspect) {
  if (bounds.empty()) return;
  if (!(aspect > 0 && std::isfinite(aspect))) aspect = 1;
  const glm::dvec3 half = (bounds.max - bounds.min) * 0.5;
  const double radius = glm::length(half);
  if (radius == 0) {
    circle(camera_, bounds.center(), distance_);
    return;
  }
  // The least sizes matter for something long that is seen end on.
  constexpr double margin = 1.25;
  double half_height = radius / 10;
  double distance = radius * margin;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const glm::dvec3 offset =
        half * glm::dvec3(corner & 1U ? 1 : -1, corner & 2U ? 1 : -1, corner & 4U ? 1 : -1);
    const double reach = margin * std::max(std::abs(glm::dot(offset, camera_.up)),
                                           std::abs(glm::dot(offset, camera_.right)) / aspect);
    half_height = std::max(half_height, reach);
    distance = std::max(distance, reach / lens_ - glm::dot(offset, camera_.forward));
  }
  Camera camera = camera_;
  if (camera.projection == Projection::Orthographic) camera.half_height = half_height;
  circle(camera, bounds.center(), distance);
}

void ViewCamera::orbit(Vec2d radians) {
  if (radians == Vec2d{}) return;
  Camera camera = camera_;
  turn(camera, radians);
  circle(camera, target_, distance_);
}

void ViewCamera::look(Vec2d radians) {
  if (radians == Vec2d{}) return;
  Camera camera = camera_;
  turn(camera, radians);
  adopt(camera, camera.eye + camera.forward * distance_, distance_);
}

void ViewCamera::pan(Vec2d pixels, const Rectd& viewport) {
  fly(glm::dvec3(-pixels.x, pixels.y, 0) * pixel_size(camera_, viewport, distance_));
}

void ViewCamera::fly(const glm::dvec3& metres) {
  const glm::dvec3 step =
      camera_.right * metres.x + camera_.up * metres.y + camera_.forward * metres.z;
  Camera camera = camera_;
  camera.eye += step;
  adopt(camera, target_ + step, distance_);
}

void ViewCamera::zoom(double factor) { zoom(factor, {}, {-1, -1, 2, 2}); }

void ViewCamera::zoom(double factor, Vec2d pointer, const Rectd& viewport) {
  if (!(factor > 0 && std::isfinite(factor)) || factor == 1) return;
  const bool perspective = camera_.projection == Projection::Perspective;
  const double size = perspective ? distance_ : camera_.half_height;
  const double new_size = std::clamp(size / factor, min_distance, max_distance);
  const Vec2d offset = (pointer - viewport.center()) * pixel_size(camera_, viewport, distance_);
  const glm::dvec3 to_pointer = camera_.right * offset.x - camera_.up * offset.y;
  Camera camera = camera_;
  if (!perspective) camera.half_height = new_size;
  circle(camera, target_ + to_pointer * (1 - new_size / size), perspective ? new_size : distance_);
}

}  // namespace zui
