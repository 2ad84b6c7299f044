#include "scene/markers.hpp"

#include <algorithm>
#include <cmath>

#include "scene/scene_queries.hpp"
#include "scene/wires.hpp"

namespace zui::gizmo::detail {
namespace {

// Marker meshes are in logical pixels.
constexpr double marker_reach = 12;
constexpr Color light_color = rgb(0xF0DFA8);
constexpr Color plain_color = rgb(0xC3C8D2);

std::shared_ptr<const OverlayMesh> make_glow() {
  Wires wires;
  wires.ring({}, {4.5F, 0, 0}, {0, 4.5F, 0}, 20);
  for (int i = 0; i < 8; ++i) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / 4;
    const glm::vec3 outward{std::cos(angle), std::sin(angle), 0};
    wires.path({outward * 7.5F, outward * 10.0F});
  }
  return wires.mesh();
}

std::shared_ptr<const OverlayMesh> make_frustum() {
  Wires wires;
  wires.frame(11, 7, -20).path({{-5, 9, -20}, {0, 13, -20}, {5, 9, -20}, {-5, 9, -20}});
  for (const float x : {-11.0F, 11.0F}) wires.path({{x, -7, -20}, {0, 0, 0}, {x, 7, -20}});
  return wires.mesh();
}

/// Its apex is at the origin, and its rim has radius 1 at a depth of 1.
std::shared_ptr<const OverlayMesh> make_cone() {
  return Wires()
      .ring({0, 0, -1}, {1, 0, 0}, {0, 1, 0}, 32)
      .path({{-1, 0, -1}, {-0.35F, 0, -0.35F}})
      .path({{1, 0, -1}, {0.35F, 0, -0.35F}})
      .path({{0, -1, -1}, {0, -0.35F, -0.35F}})
      .path({{0, 1, -1}, {0, 0.35F, -0.35F}})
      .mesh();
}

/// The entity's axes without its scale. Those that a zero scale has taken are the world's.
glm::dmat3 unit_axes(const glm::dmat4& world) {
  glm::dmat3 axes{1};
  for (int i = 0; i < 3; ++i) {
    const double length = glm::length(glm::dvec3(world[i]));
    if (length > 0) axes[i] = glm::dvec3(world[i]) / length;
  }
  return axes;
}

void draw_light(DebugDraw& drawing, const LightComponent& light, const Camera& camera,
                const glm::dvec3& origin, const glm::dmat3& axes, const DebugStyle& style) {
  static const auto glow = make_glow();
  static const auto cone = make_cone();
  if (light.kind == LightKind::Directional) {
    drawing.line(origin - axes[2] * 14.0, origin - axes[2] * 40.0, style);
  } else if (light.kind == LightKind::Spot) {
    const double radius = 36 * std::sin(light.outer_cone_radians);
    const double depth = 36 * std::cos(light.outer_cone_radians);
    drawing.wire(cone, origin, {axes[0] * radius, axes[1] * radius, axes[2] * depth}, style);
  }
  const glm::dmat3 facing(camera.right, camera.up, -camera.forward);
  drawing.wire(glow, origin, facing * glm::length(axes[0]), style);
}

void draw_marker(DebugDraw& drawing, const EditorSession& session, const View& view,
                 const SceneColors& colors, EntityId entity) {
  static const auto frustum = make_frustum();
  static const auto cross = Wires()
                                .path({{-8, 0, 0}, {8, 0, 0}})
                                .path({{0, -8, 0}, {0, 8, 0}})
                                .path({{0, 0, -8}, {0, 0, 8}})
                                .mesh();
  const Scene& scene = session.scene();
  const glm::dmat4 world = scene.world(entity);
  const glm::dvec3 origin(world[3]);
  const double pixel = pixel_size(view.camera, view.viewport, view.camera.depth_of(origin));
  if (!(pixel > 0)) return;
  const glm::dmat3 axes = unit_axes(world) * pixel;
  const auto* light = scene.get<LightComponent>(entity);

  DebugStyle style{
      .color = light != nullptr ? light_color : plain_color, .width = 1.25F, .outline = 0.75F};
  const bool selected = session.selection().contains(entity);
  if (selected) {
    style.color = session.selection().active() == entity ? colors.active : colors.selected;
  }
  if (light != nullptr) {
    draw_light(drawing, *light, view.camera, origin, axes, style);
  } else if (!is_empty_node(scene, entity)) {
    drawing.wire(frustum, origin, axes, style);
  } else {
    // Models are full of joints and sockets, which would otherwise show through them.
    if (!selected) style.occluded = Occluded::Hidden;
    drawing.wire(cross, origin, axes, style);
  }
}

}  // namespace

void Markers::update(const EditorSession& session, const View& view, const SceneColors& colors) {
  const Scene& scene = session.scene();
  const Stamp now{scene.revisions(), session.selection().revision(), session.transaction_live(),
                  view, colors};
  if (stamp_ == now) return;
  stamp_ = now;
  choice_.update(scene, view, now.previewing);
  drawing_.clear();
  for (const EntityId entity : choice_.shown()) {
    draw_marker(drawing_, session, view, colors, entity);
  }
}

EntityId Markers::under(EditorSession& session, const View& view, Vec2d pointer) const {
  const Scene& scene = session.scene();
  const auto pixels_to = [&](const glm::dvec3& point) {
    const std::optional<Vec2d> at = project(view.camera, view.viewport, point);
    return at ? std::hypot(at->x - pointer.x, at->y - pointer.y) : 2 * marker_reach;
  };
  EntityId found;
  std::pair best{marker_reach, 0.0};
  for (const EntityId entity : choice_.shown()) {
    if (!scene.pickable(entity)) continue;
    const glm::dmat4 world = scene.world(entity);
    const glm::dvec3 origin(world[3]);
    const double depth = view.camera.depth_of(origin);
    std::pair rank{pixels_to(origin), depth};
    if (scene.get<CameraComponent>(entity) != nullptr) {
      const glm::dvec3 ahead = unit_axes(world)[2] * -pixel_size(view.camera, view.viewport, depth);
      rank.first = std::min(rank.first, pixels_to(origin + ahead * 14.0));
    }
    if (!(rank < best)) continue;
    const bool hides_behind = is_empty_node(scene, entity) && !session.selection().contains(entity);
    if (hides_behind && zui::detail::is_occluded(session, view.camera, view.viewport, origin))
      continue;
    found = entity;
    best = rank;
  }
  return found;
}

}  // namespace zui::gizmo::detail
