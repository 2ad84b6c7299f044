#pragma once

#include <zui/gizmo/scene_viewport.hpp>

namespace zui::gizmo {

/// Where something new is put down.
struct Landing {
  glm::dvec3 point{0};
  /// The grid's.
  glm::dquat rotation{1, 0, 0, 0};

  /// Puts the origin of something with these bounds straight above or below `point`, so that it
  /// rests there, upright on the grid.
  Trs rest(const Bounds& bounds) const;
};

/// The surface under `pointer`, or else the grid. A pointer outside the view stands for its centre.
/// The point is rounded to the move step along the grid, even with snapping off, unless Ctrl is
/// held.
Landing landing_at(EditorSession& session, const SceneViewport& view, Vec2d pointer,
                   Modifiers held = {});

/// Paints, over the current box, an outline of where something with these bounds would rest.
void show_landing(Ui& ui, const SceneViewport& view, const Landing& landing, const Bounds& bounds,
                  CallSite site = CallSite::current());

}  // namespace zui::gizmo
