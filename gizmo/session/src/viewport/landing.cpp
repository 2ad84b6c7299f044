#include <array>
#include <cmath>

#include <zui/gizmo/landing.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/paint.hpp>

#include "scene/scene_queries.hpp"

namespace zui::gizmo {
namespace {

/// Where the ray meets the grid. One that misses it, or meets it out of sight, gives the point of
/// the grid under where it passes the camera's target.
glm::dvec3 point_on_grid(const ScreenRay& ray, const SceneGridSettings& grid,
                         const ViewCamera& camera) {
  constexpr double sight = 50;
  const glm::dvec3 normal = grid.rotation * glm::dvec3(0, 1, 0);
  double along = glm::dot(grid.origin - ray.origin, normal) / glm::dot(ray.direction, normal);
  if (!(std::abs(along) < sight * camera.distance()) || (along < 0 && !ray.whole_line)) {
    along = glm::dot(camera.target() - ray.origin, ray.direction);
  }
  const glm::dvec3 point = ray.origin + ray.direction * along;
  return point - normal * glm::dot(point - grid.origin, normal);
}

}  // namespace

Trs Landing::rest(const Bounds& bounds) const {
  const double lift = bounds.empty() ? 0 : -bounds.min.y;
  return {.translation = point + rotation * glm::dvec3(0, lift, 0), .rotation = rotation};
}

Landing landing_at(EditorSession& session, const SceneViewport& view, Vec2d pointer,
                   Modifiers held) {
  const Rectd bounds = view.bounds().empty() ? Rectd{0, 0, 1, 1} : view.bounds();
  const ScreenRay ray = screen_ray(view.camera().camera(), bounds,
                                   bounds.contains(pointer) ? pointer : bounds.center());
  const SceneGridSettings& grid = session.scene().grid();
  glm::dvec3 point = detail::SceneQueries(session).any_surface_hit(ray).value_or(
      point_on_grid(ray, grid, view.camera()));
  const Snap& snap = settings_of(session).snap;
  if (!held.ctrl && snap.metres > 0) {
    glm::dvec3 on_grid = glm::inverse(grid.rotation) * (point - grid.origin);
    for (const int axis : {0, 2})
      on_grid[axis] = std::round(on_grid[axis] / snap.metres) * snap.metres;
    point = grid.origin + grid.rotation * on_grid;
  }
  return {point, grid.rotation};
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
