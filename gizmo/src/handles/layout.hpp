#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <zui/gizmo/settings.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo::detail {

enum class Form : std::uint8_t { Axis, Plane, Center, Ring, ViewRing, Trackball };

/// One row of the table of handles.
struct HandleInfo {
  Handle handle;
  std::string_view name;
  Motion motion;
  Form form;
  /// An axis handle's direction, a ring's normal, or the first of a plane's two axes.
  int axis;

  int second_axis() const { return (axis + 1) % 3; }
  int third_axis() const { return (axis + 2) % 3; }
  /// Whether a move or a scale by this handle acts along axis `i`.
  bool spans(int i) const {
    return form == Form::Center || i == axis || (form == Form::Plane && i == second_axis());
  }
};

inline constexpr std::size_t handle_count = static_cast<std::size_t>(Handle::ScaleUniform) + 1;
const std::array<HandleInfo, handle_count>& handle_table();
inline const HandleInfo& info_of(Handle handle) {
  return handle_table()[static_cast<std::size_t>(handle)];
}

/// The colour of the handle's axis, or for a plane that of its normal.
Color color_of(const HandleInfo& info, const Palette& palette);
Color axis_color(int axis, const Palette& palette);

// In handle lengths.
inline constexpr double plane_from = 0.3;
inline constexpr double plane_to = 0.55;
inline constexpr double view_ring_radius = 1.25;
// In logical pixels.
inline constexpr double hover_reach = 12;
inline constexpr double center_reach = 10;
inline constexpr double cube_half_size = 4.5;

/// Where the gizmo stands in the world, whatever the view.
struct Placement {
  glm::dvec3 pivot{0};
  /// Orthonormal, of either handedness.
  glm::dmat3 axes{1};
  glm::dmat3 scale_axes{1};
  bool grid = false;

  const glm::dmat3& axes_for(Motion motion) const {
    return motion == Motion::Scale ? scale_axes : axes;
  }
};

/// The part of an axis that a handle covers, in handle lengths.
struct Reach {
  double from = 0;
  double to = 0;
};

/// A ring as `u * cos + v * sin`. Both have its radius, and `u` points to its nearest part.
struct Ring {
  glm::dvec3 u{0};
  glm::dvec3 v{0};
};

/// The handles in one view. Points are relative to the pivot, which keeps them exact however far
/// that is from the world's origin.
struct Layout {
  Placement placement{};
  Tool tool = Tool::Translate;
  /// With its eye relative to the pivot.
  View view{};
  /// The handle length in world units, and in logical pixels.
  double length = 1;
  double length_in_pixels = 80;
  /// The unit line of sight from the pivot.
  glm::dvec3 to_camera{0, 0, 1};

  /// Whether the tool has this handle, for these targets.
  bool offers(const HandleInfo& info) const;
  /// Degrees from lying along the line of sight. Handles that never fade give 90.
  double tilt(const HandleInfo& info) const;
  bool grabbable(const HandleInfo& info) const { return offers(info) && tilt(info) > 10; }

  /// One of the handle's axes, one handle length long.
  glm::dvec3 arm(const HandleInfo& info, int axis) const {
    return placement.axes_for(info.motion)[axis] * length;
  }
  Reach reach(const HandleInfo& info) const;
  glm::dvec3 ring_axis(const HandleInfo& info) const;
  Ring ring(const HandleInfo& info) const;

  double depth() const { return view.camera.depth_of(glm::dvec3{0}); }
  ScreenRay ray(Vec2d pointer) const { return screen_ray(view.camera, view.viewport, pointer); }
  /// Where a point shows. One that is almost behind the eye is held just in front of it.
  Vec2d on_screen(const glm::dvec3& point) const;
  /// The point that shows at `position` and is as deep as `like`.
  glm::dvec3 from_screen(Vec2d position, const glm::dvec3& like = glm::dvec3{0}) const;
  /// The world length of a logical pixel at `point`.
  double pixel_at(const glm::dvec3& point) const;
};

/// Nothing when the tool has no handles, the view is empty or the pivot is behind the camera.
std::optional<Layout> lay_out(const Placement& placement, const View& view,
                              const Settings& settings);

}  // namespace zui::gizmo::detail
