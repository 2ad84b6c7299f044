#include <algorithm>
#include <cmath>
#include <limits>

#include "spatial/instance_tree.hpp"

namespace zui::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double anywhere = std::numeric_limits<double>::max();
/// Vertices that are this close on the screen, in pixels, are told apart by their depth.
constexpr double same_place = 1e-6;
/// How far from the pointer a vertex in plain sight may be, and still win over a hidden one.
constexpr double visible_reach = 8;

/// Coordinates in which a query is simple. X and Y are zero under the pointer, and Z is depth.
struct QueryFrame {
  /// By column.
  glm::dmat3 rows{1};
  glm::dvec3 origin{0};
};

/// From one mesh's own coordinates to a QueryFrame's.
struct Placed {
  glm::dmat3 linear{1};
  glm::dvec3 offset{0};

  Placed(const QueryFrame& frame, const glm::dmat4& world)
      : linear(glm::transpose(frame.rows) * glm::dmat3(world)),
        offset((glm::dvec3(world[3]) - frame.origin) * frame.rows) {}

  glm::dvec3 operator()(const glm::dvec3& point) const { return linear * point + offset; }
  Bounds operator()(const Bounds& box) const {
    const glm::dvec3 half = (box.max - box.min) * 0.5;
    const glm::dvec3 reach =
        glm::abs(linear[0]) * half.x + glm::abs(linear[1]) * half.y + glm::abs(linear[2]) * half.z;
    const glm::dvec3 center = (*this)(box.center());
    // The slack keeps a point on a face of the box inside it after rounding.
    const glm::dvec3 slack = (reach + glm::abs(center) + glm::abs(offset)) * 1e-12;
    return {center - reach - slack, center + reach + slack};
  }
};

/// How far a box in a QueryFrame is from the Z axis.
double off_axis(const Bounds& box) {
  const double x = std::max({box.min.x, -box.max.x, 0.0});
  const double y = std::max({box.min.y, -box.max.y, 0.0});
  return std::sqrt(x * x + y * y);
}

/// One triangle, line or point that a search has reached.
struct Element {
  const Geometry& geometry;
  std::span<const std::uint32_t> indices;
  const glm::dmat4& world;
  const Placed& placed;

  glm::dvec3 in_frame(std::size_t corner) const {
    return placed(glm::dvec3(geometry.positions[indices[corner]]));
  }
  glm::dvec3 in_world(std::size_t corner) const {
    return world * glm::dvec4(geometry.positions[indices[corner]], 1);
  }
};

/// Visits whatever may cost at most `limit`, where `least` bounds the cost of a box in `frame`.
/// Meshes are taken cheapest first, so most never need a tree.
template <class Least, class Visit>
void search_scene(EditorSession& session, Meshes among, const QueryFrame& frame,
                  const double& limit, Least least, Visit visit) {
  const SceneSnapshot snapshot = session.snapshot();
  const auto mesh_of = [&](std::uint32_t slot) -> const Mesh& {
    return snapshot.assets->meshes[static_cast<std::size_t>(snapshot.instances[slot].mesh)];
  };
  const auto world_of = [&](std::uint32_t slot) {
    return session.scene().world(to_entity(snapshot.instances[slot].owner));
  };
  const auto cost_of = [&](std::uint32_t slot) {
    const Bounds& bounds = mesh_of(slot).bounds;
    return bounds.empty() ? never : least(Placed(frame, world_of(slot))(bounds));
  };
  const auto search_mesh = [&](std::uint32_t slot) {
    const glm::dmat4 world = world_of(slot);
    const Placed placed(frame, world);
    for (const Primitive& primitive : mesh_of(slot).primitives) {
      if (!primitive.geometry) continue;
      const Geometry& geometry = *primitive.geometry;
      const auto& tree = session.attachment<GeometryTrees>().of(primitive.geometry);
      tree.search(
          geometry, limit, [&](const Bounds& box) { return least(placed(box)); },
          [&](std::span<const std::uint32_t> indices) {
            visit(Element{geometry, indices, world, placed});
          });
    }
  };

  auto& instances = session.attachment<InstanceTree>();
  const std::span<const std::uint32_t> singles = instances.prepare(snapshot, among);
  const Placed unmoved(frame, glm::dmat4{1});
  instances.search(
      limit, [&](const Bounds& box) { return least(unmoved(box)); },
      [&](std::uint32_t slot) {
        if (cost_of(slot) <= limit) search_mesh(slot);
      });

  std::vector<std::pair<double, std::uint32_t>> candidates;
  for (const std::uint32_t slot : singles) {
    if (const double cost = cost_of(slot); cost <= limit) candidates.emplace_back(cost, slot);
  }
  std::ranges::make_heap(candidates, std::ranges::greater());
  for (; !candidates.empty() && candidates.front().first <= limit; candidates.pop_back()) {
    std::ranges::pop_heap(candidates, std::ranges::greater());
    search_mesh(candidates.back().second);
  }
}

/// X and Y are pixels from the pointer; under perspective, times the depth.
QueryFrame frame_under(const Camera& camera, const Rectd& viewport, Vec2d pointer) {
  const double pixel = pixel_size(camera, viewport, 1);
  const Vec2d off = pointer - viewport.center();
  if (camera.projection == Projection::Orthographic) {
    return {{camera.right / pixel, -camera.up / pixel, camera.forward},
            screen_ray(camera, viewport, pointer).origin};
  }
  return {{camera.right / pixel - camera.forward * off.x,
           -camera.up / pixel - camera.forward * off.y, camera.forward},
          camera.eye};
}

QueryFrame frame_along(const ScreenRay& ray) {
  const glm::dvec3& z = ray.direction;
  const glm::dvec3 aside = std::abs(z.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
  const glm::dvec3 x = glm::normalize(glm::cross(aside, z));
  return {{x, glm::cross(z, x), z}, ray.origin};
}

/// Where the Z axis meets a triangle. Neighbours work out a shared edge alike, so no ray slips
/// between them.
std::optional<double> depth_through(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const glm::dvec3 weights{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
  const double sum = weights.x + weights.y + weights.z;
  const glm::dvec3 signs = sum < 0 ? -weights : weights;
  if (sum == 0 || signs.x < 0 || signs.y < 0 || signs.z < 0) return std::nullopt;
  return glm::dot(weights, glm::dvec3(a.z, b.z, c.z)) / sum;
}

}  // namespace

std::optional<glm::dvec3> nearest_vertex(EditorSession& session, const Camera& camera,
                                         const Rectd& viewport, Vec2d pointer, Meshes among) {
  const bool perspective = camera.projection == Projection::Perspective;
  const auto pixels_off = [perspective](const Bounds& box) {
    if (!perspective) return off_axis(box);
    return box.max.z > 0 ? off_axis(box) / box.max.z : never;
  };
  std::optional<glm::dvec3> nearest;
  double limit = anywhere;
  double depth = never;
  const auto visit = [&](const Element& element) {
    for (std::size_t corner = 0; corner < element.indices.size(); ++corner) {
      const glm::dvec3 at = element.in_frame(corner);
      const double distance = pixels_off({at, at});
      if (!(distance <= limit) || (distance > limit - 2 * same_place && at.z >= depth)) continue;
      nearest = element.in_world(corner);
      limit = distance + same_place;
      depth = at.z;
    }
  };
  search_scene(session, among, frame_under(camera, viewport, pointer), limit, pixels_off, visit);
  if (!nearest || !is_occluded(session, camera, viewport, *nearest, among)) return nearest;

  // On a dense mesh the far side has a vertex nearest to the pointer half the time.
  const std::optional<RayHit> hit = cast_ray(session, screen_ray(camera, viewport, pointer), among);
  if (!hit) return nearest;
  double reach = visible_reach;
  for (const glm::dvec3& corner : hit->triangle) {
    const std::optional<Vec2d> shown = project(camera, viewport, corner);
    const double distance = shown ? std::hypot(shown->x - pointer.x, shown->y - pointer.y) : never;
    if (distance >= reach) continue;
    reach = distance;
    nearest = corner;
  }
  return nearest;
}

bool is_occluded(EditorSession& session, const Camera& camera, const Rectd& viewport,
                 const glm::dvec3& point, Meshes among) {
  const std::optional<Vec2d> shown = project(camera, viewport, point);
  if (!shown) return true;
  const std::optional<RayHit> hit = cast_ray(session, screen_ray(camera, viewport, *shown), among);
  const double depth = camera.depth_of(point);
  return hit && camera.depth_of(hit->point) < depth - pixel_size(camera, viewport, depth);
}

std::optional<RayHit> cast_ray(EditorSession& session, const ScreenRay& ray, Meshes among) {
  const double start = ray.two_sided ? -never : 0;
  const auto entry = [start](const Bounds& box) {
    return off_axis(box) == 0 && box.max.z > start ? box.min.z : never;
  };
  std::optional<RayHit> hit;
  double limit = anywhere;
  const auto visit = [&](const Element& element) {
    if (element.indices.size() != 3) return;
    const std::optional<double> depth =
        depth_through(element.in_frame(0), element.in_frame(1), element.in_frame(2));
    if (!depth || !(*depth > start && *depth < limit)) return;
    limit = *depth;
    hit = {ray.origin + ray.direction * limit,
           {element.in_world(0), element.in_world(1), element.in_world(2)}};
  };
  search_scene(session, among, frame_along(ray), limit, entry, visit);
  return hit;
}

void release_spatial_trees(EditorSession& session) {
  session.attachment<GeometryTrees>().prune();
  session.attachment<InstanceTree>() = {};
}

}  // namespace zui::detail
