#include <algorithm>
#include <array>

#include "triangles/edges.hpp"
#include "triangles/figure.hpp"
#include "triangles/polygon.hpp"

namespace zui::triangles {
namespace {

struct Triangle {
  explicit Triangle(const Shape& shape)
      : corners{{{shape.a[0], shape.a[1]}, {shape.a[2], shape.a[3]}, {shape.b[0], shape.b[1]}}},
        flags(shape.flags) {
    turn = dot(perpendicular(corners[1] - corners[0]), corners[2] - corners[0]);
    for (std::size_t side = 0; side < 3 && turn != 0; ++side) {
      const Vec2d run = corners[(side + 1) % 3] - corners[side];
      sides[side] = {corners[side], perpendicular(run) * ((turn > 0 ? 1 : -1) / length(run))};
    }
  }

  bool hard(std::size_t side) const { return (flags >> side & 1U) != 0; }
  /// How far the coverage fades to either side of an edge.
  double fringe(std::size_t side) const { return hard(side) ? 0 : 0.5; }
  bool has_corner(Vec2d point) const { return std::ranges::count(corners, point) > 0; }

  std::array<Vec2d, 3> corners;
  std::uint32_t flags;
  /// Zero if it has no area.
  double turn = 0;
  std::array<HalfPlane, 3> sides{};
};

/// The coverage is the product of three ramps: the texture's two axes, and the vertices' alpha.
/// Each is linear once the triangle is split where it reaches one.
class TriangleDrawer {
 public:
  TriangleDrawer(MeshWriter& mesh, const Triangle& triangle, Color color)
      : mesh_(mesh), triangle_(triangle), color_(color) {}

  /// Notes the vertices that a neighbour has on the edge that it shares.
  void meet(const Shape& shape) {
    if (shape.kind != Shape::Kind::Triangle || shape.flags == 0 || triangle_.flags == 0) return;
    const Triangle neighbor(shape);
    for (std::size_t edge = 0; edge < 3 && neighbor.turn != 0; ++edge) {
      const Vec2d from = neighbor.corners[edge];
      const Vec2d to = neighbor.corners[(edge + 1) % 3];
      if (!neighbor.hard(edge) || !triangle_.has_corner(from) || !triangle_.has_corner(to))
        continue;
      for (const std::size_t side : {(edge + 1) % 3, (edge + 2) % 3}) {
        const HalfPlane& plane = neighbor.sides[side];
        for (const double depth : {-neighbor.fringe(side), neighbor.fringe(side)}) {
          shared_[shared_count_++] =
              from + (to - from) * ((depth - plane.depth(from)) / dot(to - from, plane.normal));
        }
      }
      return;
    }
  }

  void draw(Polygon piece, std::size_t side = 0) {
    for (; side < 3 && !piece.empty(); ++side) {
      if (triangle_.hard(side)) continue;
      const HalfPlane solid = triangle_.sides[side].moved_in(0.5);
      Polygon fringe = piece;
      fringe.clip(solid.opposite());
      draw(fringe, side + 1);
      piece.clip(solid);
    }
    for (const Vec2d point : std::span(shared_).first(shared_count_)) piece.split_edge_at(point);
    piece.draw(mesh_, [&](Vec2d at) {
      return TriangleVertex{at.as<float>(), Atlas::ramp(coverage(0, at), coverage(2, at)),
                            covered(color_, static_cast<float>(coverage(1, at)))};
    });
  }

 private:
  double coverage(std::size_t side, Vec2d at) const {
    return triangle_.hard(side) ? 1 : std::clamp(0.5 + triangle_.sides[side].depth(at), 0.0, 1.0);
  }

  MeshWriter& mesh_;
  const Triangle& triangle_;
  Color color_;
  std::array<Vec2d, 8> shared_{};
  std::size_t shared_count_ = 0;
};

}  // namespace

void draw_triangle(MeshWriter& mesh, std::span<const Shape> shapes, std::size_t index,
                   const PixelRect& clip, Color color) {
  const Triangle triangle(shapes[index]);
  if (triangle.turn == 0) return;
  TriangleDrawer drawer(mesh, triangle, color);
  if (index > 0) drawer.meet(shapes[index - 1]);
  if (index + 1 < shapes.size()) drawer.meet(shapes[index + 1]);

  const Rectd rect = clip.as<double>();
  Polygon outline{rect.origin(),
                  {rect.right(), rect.y},
                  {rect.right(), rect.bottom()},
                  {rect.x, rect.bottom()}};
  for (std::size_t side = 0; side < 3; ++side) {
    outline.clip(triangle.sides[side].moved_in(-triangle.fringe(side)));
  }
  mesh.use_any_page();
  drawer.draw(outline);
}

}  // namespace zui::triangles
