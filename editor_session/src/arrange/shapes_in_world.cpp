#include "arrange/shapes_in_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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
    : scene_(session.scene()), snapshot_(session.snapshot()) {}

const Mesh* ShapesInWorld::mesh_of(EntityId entity) const {
  const std::size_t slot = entity.index - 1;
  if (slot >= snapshot_.instances.size()) return nullptr;
  const MeshId mesh = snapshot_.instances[slot].mesh;
  return mesh == MeshId::None ? nullptr : &snapshot_.assets->meshes[static_cast<std::size_t>(mesh)];
}

Bounds ShapesInWorld::box_of(EntityId root) const {
  Bounds box;
  for (const EntityId entity : scene_.subtree(root)) {
    const Mesh* mesh = mesh_of(entity);
    if (!mesh) continue;
    const glm::dmat4 world = scene_.world(entity);
    for (const Primitive& part : mesh->primitives) {
      if (!part.geometry) continue;
      for (const glm::vec3& position : part.geometry->positions) {
        box.add(glm::dvec3(world * glm::dvec4(position, 1)));
      }
    }
  }
  if (box.empty()) box.add(glm::dvec3(scene_.world(root)[3]));
  return box;
}

void ShapesInWorld::survey(const Bounds& region) {
  rises_.resize(snapshot_.instances.size() + 1);
  for (const EntityId entity : scene_.entities()) {
    const Mesh* mesh = mesh_of(entity);
    if (!mesh) continue;
    const Bounds rough = transform_bounds(scene_.world(entity), mesh->bounds);
    const bool finite = std::isfinite(rough.center().x + rough.center().z);
    if (!finite || !overlap_from_above(rough, region)) continue;
    shapes_.push_back({entity, rough});
    if (snapshot_.highlights[entity.index - 1] == Highlight::None) rises_[entity.index] = 0;
  }
  build_tree();
}

void ShapesInWorld::build_tree() {
  for (std::vector<Node> open{{.count = shapes_.size()}}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    const std::span<Shape> shapes = std::span(shapes_).subspan(node.first, node.count);
    Bounds box;
    Bounds corners;
    for (const Shape& shape : shapes) {
      box.add(shape.rough);
      corners.add(shape.rough.min);
    }
    boxes_.resize(std::max(boxes_.size(), node.number + 1));
    boxes_[node.number] = box;
    if (node.leaf()) continue;
    const glm::dvec3 spread = corners.max - corners.min;
    const int axis = spread.x > spread.z ? 0 : 2;
    std::nth_element(
        shapes.begin(), shapes.begin() + std::ssize(shapes) / 2, shapes.end(),
        [axis](const Shape& a, const Shape& b) { return a.rough.min[axis] < b.rough.min[axis]; });
    open.insert(open.end(), {node.lower(), node.upper()});
  }
}

std::optional<double> ShapesInWorld::support_under(const Bounds& box) const {
  // A little narrower than the box, so that a neighbour which only touches it does not hold it up.
  const glm::dvec3 margin = (box.max - box.min) * 1e-4;
  Bounds shaft{box.min + margin, box.max - margin};
  shaft.max.y = box.center().y + 1e-9 * (1 + std::abs(box.center().y));
  std::optional<double> best;
  for (std::vector<Node> open{{.count = shapes_.size()}}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    if (!overlap_from_above(boxes_[node.number], shaft)) continue;
    if (!node.leaf()) {
      open.insert(open.end(), {node.lower(), node.upper()});
      continue;
    }
    for (const Shape& shape : std::span(shapes_).subspan(node.first, node.count)) {
      try_support(shape, shaft, best);
    }
  }
  return best;
}

void ShapesInWorld::try_support(const Shape& shape, const Bounds& shaft,
                                std::optional<double>& best) const {
  const std::optional<double> rise = rises_[shape.entity.index];
  if (!rise || !overlap_from_above(shape.rough, shaft)) return;
  if (shape.rough.min.y + *rise > shaft.max.y || best >= shape.rough.max.y + *rise) return;
  glm::dmat4 world = scene_.world(shape.entity);
  world[3].y += *rise;
  for (const Primitive& part : mesh_of(shape.entity)->primitives) {
    if (!part.geometry || part.geometry->topology != Topology::Triangles) continue;
    const Geometry& geometry = *part.geometry;
    for (std::size_t first = 0; first + 2 < geometry.indices.size(); first += 3) {
      std::array<glm::dvec3, 3> corners{};
      Bounds around;
      for (std::size_t at = 0; at < 3; ++at) {
        corners[at] = world * glm::dvec4(geometry.positions[geometry.indices[first + at]], 1);
        around.add(corners[at]);
      }
      if (!overlap_from_above(around, shaft)) continue;
      consider({{corners[0], corners[1], corners[2]}}, shaft, best);
    }
  }
}

void ShapesInWorld::settle(EntityId root, double rise) {
  for (const EntityId entity : scene_.subtree(root)) {
    if (entity.index < rises_.size()) rises_[entity.index] = rise;
  }
}

}  // namespace zui::detail
