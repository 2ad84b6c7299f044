#include "arrange/shapes_in_world.hpp"

#include <algorithm>
#include <array>

namespace zui::detail {
namespace {

/// A triangle, less what up to four planes have cut from it.
struct Offcut {
  std::array<glm::dvec3, 16> corners{};
  std::size_t count = 3;

  /// Keeps the part whose coordinate is on the `sign` side of `limit`.
  void keep(int axis, double limit, double sign) {
    Offcut kept{.count = 0};
    for (std::size_t at = 0; at < count; ++at) {
      const glm::dvec3& from = corners[at];
      const glm::dvec3& to = corners[(at + 1) % count];
      const double a = (from[axis] - limit) * sign;
      const double b = (to[axis] - limit) * sign;
      if (a >= 0) kept.corners[kept.count++] = from;
      if ((a >= 0) != (b >= 0)) kept.corners[kept.count++] = from + (to - from) * (a / (a - b));
    }
    *this = kept;
  }
};

bool overlap_from_above(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Raises `best` to the triangle's top within `shaft`, unless that is above the shaft.
void consider(Offcut piece, const Bounds& shaft, std::optional<double>& best) {
  for (const int axis : {0, 2}) {
    piece.keep(axis, shaft.min[axis], 1);
    piece.keep(axis, shaft.max[axis], -1);
  }
  if (piece.count == 0) return;
  const double top = std::ranges::max(std::span(piece.corners).first(piece.count), {},
                                      [](const glm::dvec3& corner) { return corner.y; })
                         .y;
  if (top <= shaft.max.y) best = std::max(best.value_or(top), top);
}

}  // namespace

ShapesInWorld::ShapesInWorld(EditorSession& session)
    : scene_(session.scene()), snapshot_(session.snapshot()) {
  for (std::size_t slot = 0; slot < snapshot_.instances.size(); ++slot) {
    const MeshInstance& instance = snapshot_.instances[slot];
    if (instance.mesh == MeshId::None) continue;
    const EntityId entity = to_entity(instance.owner);
    const Mesh& mesh = snapshot_.assets->meshes[static_cast<std::size_t>(instance.mesh)];
    const glm::dmat4 world = scene_.world(entity);
    const Shape shape{&mesh, world, transform_bounds(world, mesh.bounds)};
    if (slot < snapshot_.highlights.size() && snapshot_.highlights[slot] != Highlight::None) {
      selected_.emplace(entity.bits(), shape);
    } else {
      supports_.push_back(shape);
    }
  }
}

Bounds ShapesInWorld::box_of(EntityId root) const {
  Bounds box;
  for (const EntityId entity : scene_.subtree(root)) {
    for (auto [shape, end] = selected_.equal_range(entity.bits()); shape != end; ++shape) {
      for (const Primitive& part : shape->second.mesh->primitives) {
        if (!part.geometry) continue;
        for (const glm::vec3& position : part.geometry->positions) {
          box.add(glm::dvec3(shape->second.world * glm::dvec4(position, 1)));
        }
      }
    }
  }
  if (box.empty()) box.add(glm::dvec3(scene_.world(root)[3]));
  return box;
}

std::optional<double> ShapesInWorld::support_under(const Bounds& box) const {
  // A little narrower than the box, so that a neighbour which only touches it does not hold it up.
  const glm::dvec3 margin = (box.max - box.min) * 1e-4;
  Bounds shaft{box.min + margin, box.max - margin};
  shaft.max.y = box.center().y + 1e-9 * (1 + std::abs(box.center().y));
  std::optional<double> best;
  for (const Shape& shape : supports_) {
    if (!overlap_from_above(shape.rough, shaft) || shape.rough.min.y > shaft.max.y) continue;
    if (best && shape.rough.max.y <= *best) continue;
    for (const Primitive& part : shape.mesh->primitives) {
      if (!part.geometry || part.geometry->topology != Topology::Triangles) continue;
      const Geometry& geometry = *part.geometry;
      for (std::size_t first = 0; first + 2 < geometry.indices.size(); first += 3) {
        std::array<glm::dvec3, 3> corners{};
        Bounds around;
        for (std::size_t at = 0; at < 3; ++at) {
          corners[at] =
              shape.world * glm::dvec4(geometry.positions[geometry.indices[first + at]], 1);
          around.add(corners[at]);
        }
        if (!overlap_from_above(around, shaft)) continue;
        consider({{corners[0], corners[1], corners[2]}}, shaft, best);
      }
    }
  }
  return best;
}

void ShapesInWorld::settle(EntityId root, double rise) {
  for (const EntityId entity : scene_.subtree(root)) {
    for (auto [shape, end] = selected_.equal_range(entity.bits()); shape != end; ++shape) {
      Shape& moved = supports_.emplace_back(shape->second);
      moved.world[3].y += rise;
      moved.rough = transform_bounds(moved.world, moved.mesh->bounds);
    }
  }
}

}  // namespace zui::detail
