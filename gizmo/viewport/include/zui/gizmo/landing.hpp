#pragma once

#include <zui/gizmo/scene_viewport.hpp>

namespace zui::gizmo {

/// A place on the grid or on a mesh at which to put a new object.
struct Landing {
  glm::dvec3 point{0};              ///< In world space.
  glm::dquat rotation{1, 0, 0, 0};  ///< The grid's rotation.
  bool on_grid = false;             ///< True if `point` is on the grid, false if it is on a mesh.

  /// Returns the transform that stands an object with `bounds` upright here. On the grid, its
  /// origin goes at `point`. On a mesh, it is raised or lowered until its lowest point rests there.
  Trs rest(const Bounds& bounds) const;
};

/// Finds the surface under `pointer`, or else the grid. A pointer outside the view means its
/// centre. Unless Ctrl is held, the point is rounded along the grid to the move step, even with
/// snapping off.
Landing landing_at(EditorSession& session, const SceneViewport& view, Vec2d pointer,
                   Modifiers held = {});

/// Returns a position for a new object with `bounds`, against the surface in the middle of the
/// view, or else on the grid, or else at the camera's target. It stays up to `clearance` metres off
/// the surface, as far as the view and the free space allow.
glm::dvec3 position_in_view(EditorSession& session, const SceneViewport& view, const Bounds& bounds,
                            double clearance = 0);

/// Paints an outline of where an object with `bounds` would rest, over the current box. An
/// arrowhead on its base points along its +Z, which is the front of a glTF model.
///
///     gizmo::show_landing(ui, scene_viewport, landing, {{-1, 0, -1}, {1, 2, 1}});
void show_landing(Ui& ui, const SceneViewport& view, const Landing& landing, const Bounds& bounds,
                  CallSite site = CallSite::current());

}  // namespace zui::gizmo
