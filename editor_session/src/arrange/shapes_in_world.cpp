#include "arrange/shapes_in_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace zui::detail {
namespace {

/// A triangle, less what up to four planes have cut from it.
struct ClippedTriangle {
  std::array<glm::dvec3, 16> corners{};
  std::size_t count = 3;

  /// Keeps the part whose coordinate is on the `sign` side of `limit`.
  void keep(int axis, double limit, double sign) {
    ClippedTriangle kept{.count = 0};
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

}  // namespace

/// The space under a box, up to its middle, and the highest surface that has been found in it.
/// Costs are depths, as GeometryTree::search() wants them: the higher, the cheaper.
class ShapesInWorld::SpaceBelow {
 public:
  SpaceBelow(const Bounds& box, std::size_t& tries) : tries_(tries) {
    // A little narrower than the box, so that a neighbour which only touches it does not hold it
    // up.
    const glm::dvec3 margin = (box.max - box.min) * 1e-4;
    space_ = {box.min + margin, box.max - margin};
    space_.max.y = box.center().y + 1e-9 * (1 + std::abs(box.center().y));
    const glm::dvec3 slack = (glm::abs(box.min) + glm::abs(box.max) + 1.0) * 1e-12;
    reach_ = {space_.min - slack, space_.max + slack};
  }

  /// The least that anything within `box` can cost.
  double cost(const Bounds& box) const {
    const bool within = overlap_from_above(box, reach_) && box.min.y <= reach_.max.y;
    return within ? -box.max.y : std::numeric_limits<double>::infinity();
  }
  bool may_gain_from(const Bounds& box) const { return cost(box) <= limit_; }

  void try_geometry(const Geometry& geometry, const GeometryTree& tree, const glm::dmat4& world) {
    tree.search(
        geometry, limit_, [&](const Bounds& box) { return cost(transform_bounds(world, box)); },
        [&](std::span<const std::uint32_t> indices) {
          ClippedTriangle piece;
          Bounds around;
          for (std::size_t at = 0; at < 3; ++at) {
            piece.corners[at] = world * glm::dvec4(geometry.positions[indices[at]], 1);
            around.add(piece.corners[at]);
          }
          if (may_gain_from(around)) try_triangle(piece);
        });
  }

  /// Dropped objects that pass through each other have no right order, and trying each against all
  /// the rest would take quadratic time. So one that reaches past the middle uses up a try, and the
  /// search ends when none are left.
  void count_in_heap(const Bounds& settled) {
    if (settled.max.y <= space_.max.y) return;
    if (tries_ > 0) {
      --tries_;
    } else if (best_) {
      limit_ = -std::numeric_limits<double>::infinity();
    }
  }

  std::optional<double> best() const { return best_; }

 private:
  /// A triangle counts by its top within this space, unless that is above it.
  void try_triangle(ClippedTriangle& piece) {
    for (const int axis : {0, 2}) {
      piece.keep(axis, space_.min[axis], 1);
      piece.keep(axis, space_.max[axis], -1);
    }
    if (piece.count == 0) return;
    const double top = std::ranges::max(std::span(piece.corners).first(piece.count), {},
                                        [](const glm::dvec3& corner) { return corner.y; })
                           .y;
    if (!(top <= space_.max.y) || best_ >= top) return;
    best_ = top;
    // What is level with it but for rounding is passed over, or a flat floor would be read whole.
    limit_ = -top - 1e-13 * (1 + std::abs(top));
  }

  Bounds space_;
  /// The same, widened by what transforming a box may lose.
  Bounds reach_;
  std::size_t& tries_;
  std::optional<double> best_;
  double limit_ = std::numeric_limits<double>::max();
};

ShapesInWorld::ShapesInWorld(EditorSession& session)
    : scene_(session.scene()),
      snapshot_(session.snapshot()),
      trees_(session.attachment<GeometryTrees>()) {}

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
  trees_.prune();
  for (const EntityId entity : scene_.entities()) {
    const Mesh* mesh = mesh_of(entity);
    if (!mesh) continue;
    const Bounds rough = transform_bounds(scene_.world(entity), mesh->bounds);
    const glm::dvec3 center = rough.center();
    if (!std::isfinite(center.x + center.y + center.z)) continue;
    if (overlap_from_above(rough, region)) shapes_.push_back({entity, rough});
  }
  build_tree({.count = shapes_.size()});
  places_.assign(snapshot_.instances.size() + 1, shapes_.size());
  for (std::size_t place = 0; place < shapes_.size(); ++place) {
    const std::size_t index = shapes_[place].entity.index;
    places_[index] = place;
    if (snapshot_.highlights[index - 1] == Highlight::None) add_support(place, Support::Fixed, 0);
  }
}

// Heights are about to change, so they divide only what stands in one column.
void ShapesInWorld::build_tree(const Node& node) {
  boxes_.resize(std::max(boxes_.size(), node.number + 1));
  if (node.leaf()) return;
  const std::span<Shape> shapes = std::span(shapes_).subspan(node.first, node.count);
  Bounds centers;
  glm::dvec3 sizes(0);
  for (const Shape& shape : shapes) {
    centers.add(shape.rough.center());
    sizes += shape.rough.max - shape.rough.min;
  }
  const glm::dvec3 spare =
      centers.max - centers.min - sizes * (0.5 / static_cast<double>(shapes.size()));
  int axis = spare.x > spare.z ? 0 : 2;
  if (!(spare[axis] > 0) && centers.max.y > centers.min.y) axis = 1;
  std::nth_element(shapes.begin(), shapes.begin() + std::ssize(shapes) / 2, shapes.end(),
                   [axis](const Shape& a, const Shape& b) {
                     return a.rough.center()[axis] < b.rough.center()[axis];
                   });
  build_tree(node.lower());
  build_tree(node.upper());
}

void ShapesInWorld::add_support(std::size_t place, Support kind, double rise) {
  Shape& shape = shapes_[place];
  shape.support = kind;
  shape.rise = rise;
  shape.rough.min.y += rise;
  shape.rough.max.y += rise;
  for (Node node{.count = shapes_.size()};;) {
    boxes_[node.number][static_cast<std::size_t>(kind)].add(shape.rough);
    if (node.leaf()) return;
    node = place < node.upper().first ? node.lower() : node.upper();
  }
}

std::optional<double> ShapesInWorld::support_under(const Bounds& box) {
  spare_tries_ += 32;
  SpaceBelow below(box, spare_tries_);
  for (const Support kind : {Support::Fixed, Support::Settled}) {
    search({.count = shapes_.size()}, kind, below);
  }
  return below.best();
}

// The higher half goes first, and what it finds mostly rules the other out.
void ShapesInWorld::search(const Node& node, Support kind, SpaceBelow& below) const {
  const auto box_around = [&](const Node& part) {
    return boxes_[part.number][static_cast<std::size_t>(kind)];
  };
  if (!below.may_gain_from(box_around(node))) return;
  if (!node.leaf()) {
    const bool lower_first =
        below.cost(box_around(node.lower())) < below.cost(box_around(node.upper()));
    search(lower_first ? node.lower() : node.upper(), kind, below);
    search(lower_first ? node.upper() : node.lower(), kind, below);
    return;
  }
  for (const Shape& shape : std::span(shapes_).subspan(node.first, node.count)) {
    if (shape.support != kind || !below.may_gain_from(shape.rough)) continue;
    glm::dmat4 world = scene_.world(shape.entity);
    world[3].y += shape.rise;
    for (const Primitive& part : mesh_of(shape.entity)->primitives) {
      if (!part.geometry || part.geometry->topology != Topology::Triangles) continue;
      below.try_geometry(*part.geometry, trees_.of(part.geometry), world);
    }
    if (kind == Support::Settled) below.count_in_heap(shape.rough);
  }
}

void ShapesInWorld::settle(EntityId root, double rise) {
  for (const EntityId entity : scene_.subtree(root)) {
    if (entity.index >= places_.size() || places_[entity.index] == shapes_.size()) continue;
    add_support(places_[entity.index], Support::Settled, rise);
  }
}

}  // namespace zui::detail
