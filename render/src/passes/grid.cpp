#include "passes/grid.hpp"

#include <algorithm>
#include <cmath>

namespace zui::render {
namespace {

constexpr double minor_strength = 0.26;
constexpr double major_strength = 0.46;
constexpr double axis_strength = 0.7;
// The finest level starts to give way once its cells are this many logical pixels wide.
constexpr double crowded_cell = 40;

glm::vec4 with_w(Color color, double w) {
  return {glm::vec3(color.r, color.g, color.b) / 255.0F, w};
}

// The camera in the grid's frame, where z is the height over the plane.
Camera to_grid_frame(Camera camera, const SceneGridSettings& grid) {
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(grid.rotation));
  const glm::dmat3 to_grid = glm::transpose(glm::dmat3(axes[0], axes[2], axes[1]));
  camera.eye = to_grid * (camera.eye - grid.origin);
  camera.right = to_grid * camera.right;
  camera.up = to_grid * camera.up;
  camera.forward = to_grid * camera.forward;
  return camera;
}

// Sets how pixels map to the plane, and returns the point from which the hits are measured.
glm::dvec2 map_pixels(GridBlock& block, const Camera& camera, PixelVec size) {
  const bool perspective = camera.projection == Projection::Perspective;
  const double height = camera.eye.z;
  const double descent = camera.forward.z;
  // A ray's direction, or in an orthographic view, its offset from the central ray.
  const auto hit = [&](const glm::dvec3& ray) -> glm::dvec4 {
    if (perspective) {
      return glm::dvec4(glm::dvec2(ray), glm::dot(ray, camera.forward), -ray.z / height);
    }
    const double depth = -ray.z / descent;
    return {glm::dvec2(ray + camera.forward * depth), depth, 0};
  };
  const double pixel = 2 * camera.half_height / size.y;
  const glm::dvec4 per_x = hit(camera.right * pixel);
  const glm::dvec4 per_y = hit(-camera.up * pixel);
  const glm::dvec4 center =
      perspective ? hit(camera.forward) : glm::dvec4(0, 0, -height / descent, 1);
  // Any positive multiple gives the same hits. This one keeps w near 1.
  const double scale = perspective ? std::abs(height) : 1;
  block.hit_at_corner = (center - per_x * (size.x / 2.0) - per_y * (size.y / 2.0)) * scale;
  block.hit_per_x = per_x * scale;
  block.hit_per_y = per_y * scale;
  return glm::dvec2(perspective ? camera.eye : camera.eye + camera.forward * center.z);
}

// Seen along its plane, the grid is one line behind everything, in the colour of the axis that runs
// across the view. The shader draws it as the U axis of a plane whose v is the height over this
// one.
GridBlock as_one_line(GridBlock block, const Camera& camera, PixelVec size) {
  constexpr double far_away = 1e20;
  const bool perspective = camera.projection == Projection::Perspective;
  const double pixel = 2 * camera.half_height / size.y;
  const glm::dvec2 slope(camera.right.z, -camera.up.z);
  const double center = (perspective ? camera.forward.z : camera.eye.z) / pixel;
  const double corner = center - glm::dot(slope, glm::dvec2(size.x, size.y)) / 2;
  block.hit_at_corner = glm::dvec4(0, corner, far_away, 1);
  block.hit_per_x = glm::dvec4(1, slope.x, 0, 0);
  block.hit_per_y = glm::dvec4(0, slope.y, 0, 0);
  block.anchor.x = static_cast<float>(far_away);
  block.strengths.w = static_cast<float>(axis_strength);
  if (std::abs(camera.forward.x) > std::abs(camera.forward.y))
    block.u_axis_color = block.v_axis_color;
  return block;
}

}  // namespace

GridBlock describe_grid(const SceneView& view) {
  const SceneGridSettings& grid = view.grid;
  GridBlock block{.top = with_w(view.colors.background_top, 1.0 / view.size.y),
                  .bottom = with_w(view.colors.background_bottom, 0),
                  .line_color = with_w(view.colors.grid, std::max(view.scale, 1.0F)),
                  .u_axis_color = with_w(view.colors.grid_u_axis, 0),
                  .v_axis_color = with_w(view.colors.grid_v_axis, 0)};
  const Camera camera = to_grid_frame(view.camera, grid);
  const bool perspective = camera.projection == Projection::Perspective;
  const bool edge_on = perspective ? camera.eye.z == 0 : std::abs(camera.forward.z) < 1e-6;
  if (!(grid.spacing > 0) || !(grid.fade > 0)) return block;
  if (edge_on) return as_one_line(block, camera, view.size);

  const glm::dvec2 anchor = map_pixels(block, camera, view.size);
  const double height = perspective ? std::abs(camera.eye.z) : 2 * camera.half_height;
  block.bottom.w = static_cast<float>(1 / (grid.fade * height));

  // Three levels show at once. As the finest fades, the others take on the strength of the one
  // below.
  const double step = std::max(grid.major_every, 2);
  const double logical_pixel =
      2 * camera.half_height * (perspective ? height : 1) * view.scale / view.size.y;
  const double level =
      std::max(0.0, std::log(crowded_cell * logical_pixel / grid.spacing) / std::log(step));
  const double blend = level - std::floor(level);
  const double finest = grid.spacing * std::pow(step, std::floor(level));
  const double coarsest = finest * step * step;
  block.cells_per_unit = glm::dvec4(1 / finest, 1 / (finest * step), 1 / coarsest, 0);
  block.strengths =
      glm::dvec4(minor_strength * (1 - blend), std::lerp(major_strength, minor_strength, blend),
                 major_strength, axis_strength);
  block.anchor = glm::dvec4(anchor, anchor - glm::round(anchor / coarsest) * coarsest);
  return block;
}

}  // namespace zui::render
