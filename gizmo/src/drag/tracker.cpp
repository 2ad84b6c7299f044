#include "drag/tracker.hpp"

#include <algorithm>

#include "math/rays.hpp"

namespace zui::gizmo::detail {
namespace {

constexpr double diagonal = std::numbers::sqrt2 / 2;

bool is_ring(const HandleInfo& info) {
  return info.form == Form::Ring || info.form == Form::ViewRing;
}

}  // namespace

Tracker::Tracker(const Layout& layout, Handle handle, Vec2d pointer, const glm::dvec3& anchor)
    : layout_(layout), info_(&info_of(handle)), anchor_(anchor), press_(pointer) {
  if (is_ring(*info_)) {
    const glm::dvec3 axis = layout.ring_axis(*info_);
    const Ring ring = layout.ring(*info_);
    ring_ = {glm::normalize(ring.u), glm::normalize(ring.v)};
    const bool shallow = std::abs(glm::dot(axis, layout.to_camera)) <= sin_cos(20).sin;
    // In a wide view the ray can miss the plane of a ring that is not shallow at the pivot.
    edge_on_ = info_->form == Form::Ring && (shallow || !sample(pointer));
  }
  at_press_ = sample(pointer);
  const SinCos at = sin_cos(at_press_ && !edge_on_ ? at_press_->x : 0);
  grabbed_ = ring_.u * at.cos + ring_.v * at.sin;
}

std::optional<glm::dvec3> Tracker::sample_ring(const ScreenRay& ray) const {
  const auto hit =
      plane_hit(ray, edge_on_ ? layout_.view.camera.forward : layout_.ring_axis(*info_));
  if (!hit) return std::nullopt;
  const double u = glm::dot(*hit, ring_.u) / layout_.length;
  const double v = glm::dot(*hit, ring_.v) / layout_.length;
  if (edge_on_) return glm::dvec3{v / radians_per_degree, 0, 0};
  if (std::hypot(u, v) < 1e-6) return std::nullopt;
  return glm::dvec3{std::atan2(v, u) / radians_per_degree, 0, 0};
}

Vec2d Tracker::onto_axis(Vec2d pointer) const {
  const Camera& camera = layout_.view.camera;
  const glm::dvec3 axis = layout_.placement.axes_for(info_->motion)[info_->axis];
  // Travel along the line of sight does not show, so this is the axis laid flat on the screen.
  const glm::dvec3& sight = layout_.to_camera;
  const glm::dvec3 flat =
      axis - sight * (glm::dot(axis, camera.forward) / glm::dot(sight, camera.forward));
  Vec2d along{glm::dot(flat, camera.right), -glm::dot(flat, camera.up)};
  along = along * (1 / length(along));
  // Travel straight across the axis must leave no rounding error to commit.
  if (std::abs(dot(pointer - press_, along)) < 1e-9) pointer = press_;
  const Vec2d pivot = layout_.on_screen(glm::dvec3{0});
  return pivot + along * dot(pointer - pivot, along);
}

std::optional<glm::dvec3> Tracker::sample(Vec2d pointer) const {
  const ScreenRay ray = layout_.ray(info_->form == Form::Axis ? onto_axis(pointer) : pointer);
  if (is_ring(*info_)) return sample_ring(ray);

  const Camera& camera = layout_.view.camera;
  const glm::dmat3& axes = layout_.placement.axes_for(info_->motion);
  const bool moves = info_->motion == Motion::Move;
  glm::dvec3 result{0};
  if (info_->form == Form::Axis) {
    const std::optional<double> along = axis_parameter(ray, axes[info_->axis]);
    if (!along) return std::nullopt;
    result[moves ? info_->axis : 0] = *along;
  } else if (info_->form == Form::Plane) {
    const auto hit = plane_hit(ray, axes[info_->third_axis()]);
    if (!hit) return std::nullopt;
    result = *hit * axes;
    result[info_->third_axis()] = 0;
    if (!moves) result = {(result.x + result.y + result.z) * diagonal, 0, 0};
  } else {
    const auto hit = plane_hit(ray, camera.forward, anchor_);
    if (!hit) return std::nullopt;
    result = moves ? *hit * axes : *hit * glm::dmat3(camera.right, camera.up, glm::dvec3{0});
  }
  return result;
}

void Tracker::follow(Vec2d pointer, bool fine) {
  if (fine != fine_) {
    fine_ = fine;
    travel_at_switch_ = travel_;
    counted_at_switch_ = counted_;
  }
  const std::optional<glm::dvec3> now = sample(pointer);
  if (!now || !in_range(*now)) return;
  if (!at_press_) at_press_ = now;
  glm::dvec3 travel = *now - *at_press_;
  if (is_ring(*info_) && !edge_on_) travel.x += 360 * std::round((travel_.x - travel.x) / 360);
  travel_ = travel;
  counted_ = counted_at_switch_ + (travel_ - travel_at_switch_) * (fine_ ? 0.1 : 1.0);
}

Change Tracker::change() const {
  if (info_->motion == Motion::Move) return {.distances = counted_};
  if (is_ring(*info_)) return {.axis = layout_.ring_axis(*info_), .degrees = counted_.x};

  const Camera& camera = layout_.view.camera;
  if (info_->form == Form::Trackball) {
    const glm::dvec3 across = camera.right * counted_.x + camera.up * counted_.y;
    const double distance = glm::length(across);
    // Until there is any travel, a typed angle turns as a drag to the right would.
    return {.axis = glm::cross(distance > 0 ? across / distance : camera.right, camera.forward),
            .degrees = distance / layout_.length / radians_per_degree};
  }
  if (info_->form == Form::Center) {
    return {.ratio = 1 + (counted_.x + counted_.y) * diagonal / layout_.length};
  }
  // A foreshortened handle can be grabbed level with the pivot, where the ratio would run wild.
  const double grabbed_at = std::max(at_press_ ? at_press_->x : 0, 0.05 * layout_.length);
  return {.ratio = 1 + counted_.x / grabbed_at};
}

}  // namespace zui::gizmo::detail
