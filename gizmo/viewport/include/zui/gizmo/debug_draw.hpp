#pragma once

#include <memory>
#include <span>
#include <vector>

#include <zui/render_data/scene_view.hpp>

namespace zui::gizmo {

/// How a DebugDraw shape looks.
struct DebugStyle {
  Color color = rgb(0xF2F4F8);           ///< Default: near white.
  float width = 1.5F;                    ///< In logical pixels, at any depth.
  float outline = 0;                     ///< The width of a dark edge on each side, for contrast.
  Occluded occluded = Occluded::Dimmed;  ///< How parts behind the scene are drawn.
};

/// Collects wireframe shapes in world space, for a scene view's overlays. The built-in shapes are
/// instances of static meshes, so they need no upload. Shapes with non-finite numbers are skipped.
class DebugDraw {
 public:
  void line(const glm::dvec3& from, const glm::dvec3& to, const DebugStyle& style = {});
  /// Adds the edges of `bounds`, transformed by the affine matrix `world`.
  void box(const Bounds& bounds, const glm::dmat4& world = glm::dmat4{1},
           const DebugStyle& style = {});
  void circle(const glm::dvec3& center, const glm::dvec3& normal, double radius,
              const DebugStyle& style = {});
  /// Adds three perpendicular circles.
  void sphere(const glm::dvec3& center, double radius, const DebugStyle& style = {});
  /// Adds the lines of your own mesh, with its vertex `v` at `origin + basis * v`.
  void wire(std::shared_ptr<const OverlayMesh> mesh, const glm::dvec3& origin,
            const glm::dmat3& basis, const DebugStyle& style = {});

  void clear() { overlays_.clear(); }
  std::span<const OverlayInstance> overlays() const { return overlays_; }

 private:
  std::vector<OverlayInstance> overlays_;
};

}  // namespace zui::gizmo
