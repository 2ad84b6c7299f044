#include <algorithm>
#include <array>
#include <cmath>

#include <zui/gizmo/landing.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/paint.hpp>

#include "scene/scene_queries.hpp"

namespace zui::gizmo {
namespace {

glm::dvec3 normal_of(const SceneGridSettings& grid) { return grid.rotation * glm::dvec3(0, 1, 0); }

/// Nothing for a ray that misses the grid, or meets it out of sight.
std::optional<glm::dvec3> grid_hit(const ScreenRay& ray, const SceneGridSettings& grid,
                                   const ViewCamera& camera) {
  constexpr double sight = 50;
  const glm::dvec3 normal = normal_of(grid);
  const double along = glm::dot(grid.origin - ray.origin, normal) / glm::dot(ray.direction, normal);
  if (!(std::abs(along) < sight * camera.distance()) || (along < 0 && !ray.two_sided)) return {};
  return ray.origin + ray.direction * along;
}

/// Where the ray meets the grid, or else the point of the grid under where it passes the target.
glm::dvec3 point_on_grid(const ScreenRay& ray, const SceneGridSettings& grid,
                         const ViewCamera& camera) {
  const glm::dvec3 point =
      grid_hit(ray, grid, camera)
          .value_or(ray.origin +
                    ray.direction * glm::dot(camera.target() - ray.origin, ray.direction));
  return point - normal_of(grid) * glm::dot(point - grid.origin, normal_of(grid));
}

/// The unit normal of the triangle that was hit, on the side that `ray` came from.
glm::dvec3 facing(const zui::detail::RayHit& hit, const ScreenRay& ray) {
  const auto& [a, b, c] = hit.triangle;
  const glm::dvec3 normal = glm::normalize(glm::cross(b - a, c - a));
  return glm::dot(normal, ray.direction) > 0 ? -normal : normal;
}

/// The mesh that a ray lands on. A floor tile's edge shows through the grid, where the next tile is
/// to go, so a steep face under the grid does not count.
std::optional<zui::detail::RayHit> mesh_hit(EditorSession& session, const ScreenRay& ray) {
  const auto hit = zui::detail::cast_ray(session, ray);
  if (!hit) return std::nullopt;
  const SceneGridSettings& grid = session.scene().grid();
  const glm::dvec3 up = normal_of(grid);
  const bool through_grid = glm::dot(ray.origin - grid.origin, up) > 0 &&
                            glm::dot(ray.direction, up) < 0 &&
                            glm::dot(hit->point - grid.origin, up) < 0;
  return through_grid && glm::dot(facing(*hit, ray), up) < 0.25 ? std::nullopt : hit;
}

/// How far behind its origin a box reaches, along the unit `normal`.
double depth_behind(const Bounds& box, const glm::dvec3& normal) {
  if (box.empty()) return 0;
  return -glm::dot(glm::mix(box.min, box.max, glm::lessThan(normal, glm::dvec3(0))), normal);
}

}  // namespace

Trs Landing::rest(const Bounds& bounds) const {
  const double lift = on_grid ? 0 : depth_behind(bounds, {0, 1, 0});
  return {.translation = point + rotation * glm::dvec3(0, lift, 0), .rotation = rotation};
}

Landing landing_at(EditorSession& session, const SceneViewport& view, Vec2d pointer,
                   Modifiers held) {
  const Rectd bounds = view.bounds().empty() ? Rectd{0, 0, 1, 1} : view.bounds();
  const ScreenRay ray = screen_ray(view.camera().camera(), bounds,
                                   bounds.contains(pointer) ? pointer : bounds.center());
  const SceneGridSettings& grid = session.scene().grid();
  const auto hit = mesh_hit(session, ray);
  glm::dvec3 point = hit ? hit->point : point_on_grid(ray, grid, view.camera());
  const Snap& snap = settings_of(session).snap;
  if (!held.ctrl && snap.metres > 0) {
    glm::dvec3 on_grid = glm::inverse(grid.rotation) * (point - grid.origin);
    for (const int axis : {0, 2})
      on_grid[axis] = std::round(on_grid[axis] / snap.metres) * snap.metres;
    point = grid.origin + grid.rotation * on_grid;
  }
  return {point, grid.rotation, !hit};
}

glm::dvec3 position_in_view(EditorSession& session, const SceneViewport& view, const Bounds& bounds,
                            double clearance) {
  constexpr Rectd unit{0, 0, 1, 1};
  const Camera& camera = view.camera().camera();
  const SceneGridSettings& grid = session.scene().grid();
  const ScreenRay ray = screen_ray(camera, unit, unit.center());

  glm::dvec3 point = view.camera().target();
  glm::dvec3 normal = normal_of(grid);
  if (const auto hit = mesh_hit(session, ray)) {
    point = hit->point;
    normal = facing(*hit, ray);
  } else if (const auto on_grid = grid_hit(ray, grid, view.camera())) {
    point = *on_grid - normal * glm::dot(*on_grid - grid.origin, normal);
  } else {
    return point;
  }

  // A fifth of the view's height is well within it.
  clearance = std::min(clearance, pixel_size(camera, unit, camera.depth_of(point)) / 5);
  if (clearance > 0) {
    const auto opposite =
        zui::detail::cast_ray(session, {point + normal * (clearance * 1e-3), normal});
    if (opposite) clearance = std::min(clearance, glm::distance(point, opposite->point) / 2);
  }
  return point + normal * (depth_behind(bounds, normal) + clearance);
}

void show_landing(Ui& ui, const SceneViewport& view, const Landing& landing, const Bounds& bounds,
                  CallSite site) {
  using Points = std::array<Vec2, 8>;
  const Bounds shape = bounds.empty() ? Bounds{{-0.25, 0, -0.25}, {0.25, 0, 0.25}} : bounds;
  const glm::dmat4 placed = to_matrix(landing.rest(shape));
  Points corners;
  for (unsigned i = 0; i < corners.size(); ++i) {
    const glm::dvec3 corner = glm::mix(shape.min, shape.max, glm::bvec3(i & 1U, i & 2U, i & 4U));
    const Result<Vec2d> shown = view.screen_point(placed * glm::dvec4(corner, 1));
    if (!shown) return;
    corners[i] = shown->as<float>();
  }
  const auto draw = [](Painter& painter, const Points& at, const Rect& clip) {
    const Color color = painter.theme().focus_ring;
    painter.clip(clip, [&] {
      painter.polygon(std::array{at[0], at[1], at[5], at[4]}, color.faded(0.25F));
      const auto on_base = [&](float across, float ahead) {
        const Vec2 back = at[0] + (at[1] - at[0]) * across;
        return back + (at[4] + (at[5] - at[4]) * across - back) * ahead;
      };
      painter.polygon(
          std::array{on_base(0.35F, 0.65F), on_base(0.65F, 0.65F), on_base(0.5F, 0.95F)}, color);
      for (unsigned from = 0; from < at.size(); ++from) {
        for (const unsigned axis : {1U, 2U, 4U}) {
          if ((from & axis) == 0) painter.line(at[from], at[from | axis], {color, 1.5F});
        }
      }
    });
  };
  const auto overlay = [&] {
    set_floating(ui, {.passthrough = true});
    paint(ui, draw, corners, view.bounds().as<float>());
  };
  box(ui, {.width = grow(), .height = grow()}, overlay, site);
}

}  // namespace zui::gizmo
