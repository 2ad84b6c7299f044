#include <zui/gizmo/debug_draw.hpp>

#include "scene/wires.hpp"

namespace zui::gizmo {
namespace {

using detail::Wires;

constexpr int circle_sides = 64;
constexpr Color debug_outline = rgb(0x121316).faded(0.6F);

std::shared_ptr<const OverlayMesh> make_cube() {
  Wires wires;
  wires.frame(1, 1, -1).frame(1, 1, 1);
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) wires.path({{x, y, -1}, {x, y, 1}});
  }
  return wires.mesh();
}

}  // namespace

void DebugDraw::line(const glm::dvec3& from, const glm::dvec3& to, const DebugStyle& style) {
  static const auto mesh = Wires().path({{0, 0, 0}, {1, 0, 0}}).mesh();
  wire(mesh, from, {to - from, glm::dvec3{0}, glm::dvec3{0}}, style);
}

void DebugDraw::box(const Bounds& bounds, const glm::dmat4& world, const DebugStyle& style) {
  static const auto mesh = make_cube();
  if (bounds.empty()) return;
  const glm::dvec3 half = (bounds.max - bounds.min) * 0.5;
  const glm::dmat3 axes(world);
  wire(mesh, world * glm::dvec4(bounds.center(), 1),
       {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z}, style);
}

void DebugDraw::circle(const glm::dvec3& center, const glm::dvec3& normal, double radius,
                       const DebugStyle& style) {
  static const auto mesh = Wires().ring({}, {1, 0, 0}, {0, 1, 0}, circle_sides).mesh();
  const glm::dvec3 n = glm::normalize(normal);
  const glm::dvec3 aside = std::abs(n.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
  const glm::dvec3 u = glm::normalize(glm::cross(aside, n));
  wire(mesh, center, glm::dmat3(u, glm::cross(n, u), n) * radius, style);
}

void DebugDraw::sphere(const glm::dvec3& center, double radius, const DebugStyle& style) {
  static const auto mesh = Wires()
                               .ring({}, {1, 0, 0}, {0, 1, 0}, circle_sides)
                               .ring({}, {0, 1, 0}, {0, 0, 1}, circle_sides)
                               .ring({}, {0, 0, 1}, {1, 0, 0}, circle_sides)
                               .mesh();
  wire(mesh, center, glm::dmat3(radius), style);
}

void DebugDraw::wire(std::shared_ptr<const OverlayMesh> mesh, const glm::dvec3& origin,
                     const glm::dmat3& basis, const DebugStyle& style) {
  const glm::mat3 axes(basis);
  const glm::dvec3 sum = origin + glm::dvec3(axes[0] + axes[1] + axes[2]);
  if (!mesh || !std::isfinite(sum.x + sum.y + sum.z)) return;
  overlays_.push_back({.mesh = std::move(mesh),
                       .translation = origin,
                       .basis = axes,
                       .line_color = style.color,
                       .outline_color = style.outline > 0 ? debug_outline : Color{},
                       .line_width = style.width,
                       .outline_width = style.outline,
                       .occluded = style.occluded});
}

}  // namespace zui::gizmo
