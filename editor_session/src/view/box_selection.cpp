#include <algorithm>
#include <array>
#include <cmath>

#include <zui/editor_session/picking.hpp>

#include "scene/scene_data.hpp"

namespace zui {
namespace {

/// The points where distance() is not negative.
struct HalfSpace {
  glm::dvec3 normal{0};
  double offset = 0;

  double distance(const glm::dvec3& point) const { return glm::dot(normal, point) + offset; }
};

using Frustum = std::array<HalfSpace, 6>;

// What shows inside `box`, for points measured from the eye.
Frustum frustum_of(const Camera& camera, const Rectd& viewport, const Rectd& box) {
  const double pixel = pixel_size(camera, viewport, 1);
  const auto from = [&](const glm::dvec3& inward, double pixels) -> HalfSpace {
    if (camera.projection == Projection::Orthographic) return {inward, -pixels * pixel};
    return {inward - camera.forward * (pixels * pixel), 0};
  };
  const Vec2d center = viewport.center();
  return {from(camera.right, box.x - center.x),
          from(-camera.right, center.x - box.right()),
          from(-camera.up, box.y - center.y),
          from(camera.up, center.y - box.bottom()),
          HalfSpace{camera.forward, -camera.near_depth},
          HalfSpace{-camera.forward, camera.far_depth}};
}

Frustum to_local(Frustum frustum, const glm::dmat4& world, const glm::dvec3& eye) {
  const glm::dvec3 origin = glm::dvec3(world[3]) - eye;
  const glm::dmat3 axes(world);
  for (HalfSpace& side : frustum) side = {side.normal * axes, side.distance(origin)};
  return frustum;
}

enum class Overlap : std::uint8_t { Outside, Partly, Inside };

Overlap overlap(const Frustum& frustum, const Bounds& bounds) {
  const glm::dvec3 half = (bounds.max - bounds.min) * 0.5;
  Overlap result = Overlap::Inside;
  for (const HalfSpace& side : frustum) {
    const double middle = side.distance(bounds.center());
    const double reach = glm::dot(glm::abs(side.normal), half);
    if (!(middle + reach >= 0)) return Overlap::Outside;
    if (middle - reach < 0) result = Overlap::Partly;
  }
  return result;
}

/// A point, a line or a convex face. Clipping a triangle adds at most a corner for each side.
struct Polygon {
  std::array<glm::dvec3, 12> corners;
  std::size_t size = 0;

  void add(const glm::dvec3& corner) {
    if (size < corners.size()) corners[size++] = corner;
  }
};

bool survives_clipping(const Frustum& frustum, Polygon polygon) {
  for (const HalfSpace& side : frustum) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size; ++i) {
      const glm::dvec3& from = polygon.corners[i];
      const glm::dvec3& to = polygon.corners[i + 1 < polygon.size ? i + 1 : 0];
      const double a = side.distance(from);
      const double b = side.distance(to);
      if (a >= 0) kept.add(from);
      if ((a >= 0) != (b >= 0)) kept.add(from + (to - from) * (a / (a - b)));
    }
    if (kept.size == 0) return false;
    polygon = kept;
  }
  return true;
}

bool touches(const Frustum& frustum, const Geometry& geometry) {
  const std::size_t corners = geometry.topology == Topology::Triangles ? 3
                              : geometry.topology == Topology::Lines   ? 2
                                                                       : 1;
  for (std::size_t first = 0; first + corners <= geometry.indices.size(); first += corners) {
    Polygon polygon;
    for (std::size_t i = 0; i < corners; ++i) {
      polygon.add(geometry.positions[geometry.indices[first + i]]);
    }
    if (survives_clipping(frustum, polygon)) return true;
  }
  return false;
}

bool touches(const Frustum& frustum, const Mesh& mesh) {
  const Overlap rough = overlap(frustum, mesh.bounds);
  if (rough != Overlap::Partly) return rough == Overlap::Inside;
  return std::ranges::any_of(mesh.primitives, [&](const Primitive& primitive) {
    return primitive.geometry && touches(frustum, *primitive.geometry);
  });
}

}  // namespace

std::vector<EntityId> entities_in_box(const Scene& scene, const Camera& camera,
                                      const Rectd& viewport, const Rectd& box) {
  const Rectd upright{std::min(box.x, box.right()), std::min(box.y, box.bottom()),
                      std::abs(box.width), std::abs(box.height)};
  const Frustum frustum = frustum_of(camera, viewport, upright.intersect(viewport));
  std::vector<EntityId> found;
  if (upright.inset(-0.5).intersect(viewport).empty()) return found;
  const detail::SceneData& data = detail::SceneData::of(scene);
  for (const EntityId entity : scene.entities()) {
    if (!scene.pickable(entity)) continue;
    const Frustum local = to_local(frustum, scene.world(entity), camera.eye);
    const Mesh* mesh = data.deformation.mesh_of(data, entity.index);
    if (mesh && !mesh->bounds.empty()) {
      if (touches(local, *mesh)) found.push_back(entity);
    } else if (std::ranges::all_of(local, [](const HalfSpace& side) { return side.offset >= 0; }) &&
               (!scene.first_child(entity) || scene.get<LightComponent>(entity) ||
                scene.get<CameraComponent>(entity))) {
      found.push_back(entity);
    }
  }
  return found;
}

}  // namespace zui
