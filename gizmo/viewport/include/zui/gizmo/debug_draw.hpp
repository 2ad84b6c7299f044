#pragma once

#include <memory>
#include <span>
#include <vector>

#include <zui/render_data/scene_view.hpp>

namespace zui::gizmo {

struct DebugStyle {
  Color color = rgb(0xF2F4F8);
  /// In logical pixels, at any depth.
  float width = 1.5F;
  /// A dark edge on each side, which keeps a line readable on any background.
  float outline = 0;
  Occluded occluded = Occluded::Dimmed;
};

/// Wire shapes in world space, for a scene view's overlays. Each is an instance of a static mesh,
/// so nothing is uploaded. A shape with a number that is not finite is left out.
class DebugDraw {
 public:
  void line(const glm::dvec3& from, const glm::dvec3& to, const DebugStyle& style = {});
  /// The edges of `bounds`, after the affine transform `world`.
  void box(const Bounds& bounds, const glm::dmat4& world = glm::dmat4{1},
           const DebugStyle& style = {});
  void circle(const glm::dvec3& center, const glm::dvec3& normal, double radius,
              const DebugStyle& style = {});
  /// Three circles at right angles.
  void sphere(const glm::dvec3& center, double radius, const DebugStyle& style = {});
  /// The lines of a mesh of your own, whose vertex `v` is at `origin + basis * v`.
  void wire(std::shared_ptr<const OverlayMesh> mesh, const glm::dvec3& origin,
            const glm::dmat3& basis, const DebugStyle& style = {});

  void clear() { overlays_.clear(); }
  std::span<const OverlayInstance> overlays() const { return overlays_; }

 private:
  std::vector<OverlayInstance> overlays_;
};

}  // namespace zui::gizmo
