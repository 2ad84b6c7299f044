#pragma once

#include <zui/gizmo/scene_viewport.hpp>

namespace zui::gizmo {

/// Where something new is put down.
struct Landing {
  glm::dvec3 point{0};
  /// The grid's.
  glm::dquat rotation{1, 0, 0, 0};
  /// Whether `point` is on the grid, rather than on a mesh.
  bool on_grid = false;

  /// Places something with these bounds upright. On the grid its origin is at `point`, as kits are
  /// authored. On a mesh its origin is straight above or below, so that its lowest point rests
  /// there.
  Trs rest(const Bounds& bounds) const;
};

/// The surface under `pointer`, or else the grid. A pointer outside the view stands for its centre.
/// The point is rounded to the move step along the grid, even with snapping off, unless Ctrl is
/// held.
Landing landing_at(EditorSession& session, const SceneViewport& view, Vec2d pointer,
                   Modifiers held = {});

/// Where the origin of a new object with these bounds goes, so that it lies against the surface in
/// the middle of the view, or else on the grid. With neither in sight, it is the camera's target.
/// It keeps up to `clearance` metres off the surface, as far as the view and the room allow.
glm::dvec3 spot_in_view(EditorSession& session, const SceneViewport& view, const Bounds& bounds,
                        double clearance = 0);

/// Paints, over the current box, an outline of where something with these bounds would rest. An
/// arrowhead on its base points along its +Z, which is the front of a glTF model.
void show_landing(Ui& ui, const SceneViewport& view, const Landing& landing, const Bounds& bounds,
                  CallSite site = CallSite::current());

}  // namespace zui::gizmo
