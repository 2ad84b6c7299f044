#pragma once

#include <optional>

#include "drag/batch.hpp"
#include "handles/layout.hpp"

namespace zui::gizmo::detail {

/// Follows the pointer along one handle's constraint, through the view captured at the press.
class Tracker {
 public:
  /// A free move slides on the plane through `anchor`, which is relative to the pivot.
  Tracker(const Layout& layout, Handle handle, Vec2d pointer, const glm::dvec3& anchor);

  /// While `fine`, further travel counts a tenth. A ray with no answer changes nothing.
  void follow(Vec2d pointer, bool fine);

  /// What the travel so far comes to, before any snapping.
  Change change() const;
  /// The unit direction from the pivot to where a ring was grabbed.
  const glm::dvec3& grabbed() const { return grabbed_; }

 private:
  /// The handle's own coordinates of the pointer: distances, or an angle in degrees.
  std::optional<glm::dvec3> sample(Vec2d pointer) const;
  std::optional<glm::dvec3> sample_ring(const ScreenRay& ray) const;
  /// The point of the handle's axis, as it shows on the screen, that is nearest to `pointer`.
  Vec2d onto_axis(Vec2d pointer) const;

  Layout layout_;
  const HandleInfo* info_;
  glm::dvec3 anchor_;
  Vec2d press_;
  Ring ring_{};
  bool edge_on_ = false;
  glm::dvec3 grabbed_{0};
  std::optional<glm::dvec3> at_press_{};
  /// The sample now less that at the press, and what that comes to after slowing.
  glm::dvec3 travel_{0};
  glm::dvec3 counted_{0};
  /// The same two, when `fine_` last changed.
  glm::dvec3 travel_at_switch_{0};
  glm::dvec3 counted_at_switch_{0};
  bool fine_ = false;
};

}  // namespace zui::gizmo::detail
