#pragma once

#include <optional>
#include <vector>

#include <zui/gizmo/drawing.hpp>

#include "handles/layout.hpp"

namespace zui::gizmo::detail {

/// The angle that a ring has been turned through, from the unit direction where it was grabbed.
struct Sector {
  glm::dvec3 axis{0};
  glm::dvec3 start{0};
  double degrees = 0;
};

/// The way from where something started to where it is now.
struct Trail {
  glm::dvec3 from{0};
  glm::dvec3 to{0};
};

/// What shows beside the handles at rest. Points are relative to the pivot, as it is drawn.
struct Marks {
  /// The hovered or dragged handle.
  std::optional<Handle> hot{};
  bool dragging = false;
  /// How far the dragged scale handle is stretched.
  double ratio = 1;
  std::optional<Sector> sector{};
  std::optional<Trail> trail{};
  /// The vertex that a move snaps from, and the point of the scene that it has snapped to.
  std::optional<glm::dvec3> snap_source{};
  std::optional<glm::dvec3> snap_point{};
};

/// Appends the picture of a gizmo, from back to front.
void draw_picture(const Layout& layout, const Marks& marks, const Palette& palette,
                  std::vector<Instance>& out);

}  // namespace zui::gizmo::detail
