#include "handles/layout.hpp"

#include <algorithm>
#include <cmath>

#include "math/linear.hpp"
#include "math/rays.hpp"

namespace zui::gizmo {

Motion motion_of(Handle handle) { return detail::info_of(handle).motion; }

std::string_view to_string(Handle handle) { return detail::info_of(handle).name; }

std::optional<Handle> parse_handle(std::string_view name) {
  for (const detail::HandleInfo& info : detail::handle_table()) {
    if (info.name == name) return info.handle;
  }
  return std::nullopt;
}

namespace detail {

const std::array<HandleInfo, handle_count>& handle_table() {
  using enum Handle;
  using enum Motion;
  static constexpr std::array<HandleInfo, handle_count> table{{
      {MoveX, "move-x", Move, Form::Axis, 0},
      {MoveY, "move-y", Move, Form::Axis, 1},
      {MoveZ, "move-z", Move, Form::Axis, 2},
      {MoveXY, "move-xy", Move, Form::Plane, 0},
      {MoveYZ, "move-yz", Move, Form::Plane, 1},
      {MoveZX, "move-zx", Move, Form::Plane, 2},
      {MoveFree, "move-free", Move, Form::Center, 0},
      {RotateX, "rotate-x", Rotate, Form::Ring, 0},
      {RotateY, "rotate-y", Rotate, Form::Ring, 1},
      {RotateZ, "rotate-z", Rotate, Form::Ring, 2},
      {RotateView, "rotate-view", Rotate, Form::ViewRing, 0},
      {RotateFree, "rotate-free", Rotate, Form::Trackball, 0},
      {ScaleX, "scale-x", Scale, Form::Axis, 0},
      {ScaleY, "scale-y", Scale, Form::Axis, 1},
      {ScaleZ, "scale-z", Scale, Form::Axis, 2},
      {ScaleXY, "scale-xy", Scale, Form::Plane, 0},
      {ScaleYZ, "scale-yz", Scale, Form::Plane, 1},
      {ScaleZX, "scale-zx", Scale, Form::Plane, 2},
      {ScaleUniform, "scale-uniform", Scale, Form::Center, 0},
  }};
  return table;
}

Color axis_color(int axis, const Palette& palette) {
  if (axis == 0) return palette.x;
  return axis == 1 ? palette.y : palette.z;
}

Color color_of(const HandleInfo& info, const Palette& palette) {
  if (info.form == Form::Axis || info.form == Form::Ring) return axis_color(info.axis, palette);
  return info.form == Form::Plane ? axis_color(info.third_axis(), palette) : palette.neutral;
}

bool Layout::offers(const HandleInfo& info) const {
  if (info.motion == Motion::Scale && placement.grid) return false;
  switch (tool) {
    case Tool::Translate: return info.motion == Motion::Move;
    case Tool::Rotate: return info.motion == Motion::Rotate;
    case Tool::Scale: return info.motion == Motion::Scale;
    case Tool::All:
      if (info.form == Form::Plane) return info.motion == Motion::Move;
      return info.form != Form::Center && info.form != Form::Trackball;
    case Tool::Select: break;
  }
  return false;
}

double Layout::tilt(const HandleInfo& info) const {
  const auto toward_camera = [&](int axis) {
    return std::min(1.0, std::abs(glm::dot(placement.axes_for(info.motion)[axis], to_camera)));
  };
  if (info.form == Form::Axis) return std::acos(toward_camera(info.axis)) / radians_per_degree;
  if (info.form != Form::Plane) return 90;
  return std::asin(toward_camera(info.third_axis())) / radians_per_degree;
}

Reach Layout::reach(const HandleInfo& info) const {
  if (tool != Tool::All) return {0.25, 1};
  return info.motion == Motion::Scale ? Reach{0.25, 0.7} : Reach{1.25, 1.6};
}

glm::dvec3 Layout::ring_axis(const HandleInfo& info) const {
  return info.form == Form::Ring ? placement.axes[info.axis] : -to_camera;
}

Ring Layout::ring(const HandleInfo& info) const {
  const glm::dvec3 axis = ring_axis(info);
  glm::dvec3 side = glm::cross(axis, to_camera);
  // A ring that faces the camera has no nearest part.
  if (info.form != Form::Ring || glm::length(side) < 1e-6) side = glm::cross(axis, view.camera.up);
  side = glm::normalize(side) * length * (info.form == Form::ViewRing ? view_ring_radius : 1);
  return {glm::cross(side, axis), side};
}

double Layout::pixel_at(const glm::dvec3& point) const {
  const double point_depth = std::max(view.camera.depth_of(point), depth() * 0.01);
  return pixel_size(view.camera, view.viewport, point_depth);
}

Vec2d Layout::on_screen(const glm::dvec3& point) const {
  const glm::dvec3 offset = (point - view.camera.eye) / pixel_at(point);
  return view.viewport.center() +
         Vec2d{glm::dot(offset, view.camera.right), -glm::dot(offset, view.camera.up)};
}

glm::dvec3 Layout::from_screen(Vec2d position, const glm::dvec3& like) const {
  const Vec2d offset = (position - on_screen(like)) * pixel_at(like);
  return like + view.camera.right * offset.x - view.camera.up * offset.y;
}

std::optional<Layout> lay_out(const Placement& placement, const View& view,
                              const Settings& settings) {
  if (settings.tool == Tool::Select || view.viewport.empty()) return std::nullopt;
  Layout layout{.placement = placement, .tool = settings.tool, .view = view};
  Camera& camera = layout.view.camera;
  camera.eye -= placement.pivot;
  if (!in_range(camera.eye) || !in_range(camera.right + camera.up + camera.forward)) {
    return std::nullopt;
  }

  const bool perspective = camera.projection == Projection::Perspective;
  // An orthographic camera with a negative near depth shows what is behind its eye.
  const bool in_front = perspective ? layout.depth() > 1e-9 * largest(camera.eye)
                                    : layout.depth() >= std::min(0.0, camera.near_depth);
  if (!std::isnan(settings.handle_length)) {
    layout.length_in_pixels = std::clamp(settings.handle_length, 40.0, 240.0);
  }
  layout.length = layout.length_in_pixels * layout.pixel_at(glm::dvec3{0});
  // Instances hold the length in floats.
  if (!in_front || !(layout.length > 1e-30 && layout.length < 1e30)) return std::nullopt;
  layout.to_camera = -line_of_sight(camera, glm::dvec3{0});
  return layout;
}

}  // namespace detail
}  // namespace zui::gizmo
