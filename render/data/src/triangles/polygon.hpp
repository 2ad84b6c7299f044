#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>

#include "triangles/mesh_writer.hpp"

namespace zui::triangles {

inline double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec2d v) { return std::sqrt(dot(v, v)); }
inline Vec2d perpendicular(Vec2d v) { return {-v.y, v.x}; }

/// The points on one side of a line, and on it.
struct HalfPlane {
  Vec2d point{};
  /// Of unit length, and pointing inward.
  Vec2d normal{};

  double depth(Vec2d at) const { return dot(at - point, normal); }
  HalfPlane moved_in(double by) const { return {point + normal * by, normal}; }
  HalfPlane opposite() const { return {point, normal * -1}; }
};

/// A small convex polygon in physical pixels, over which colour and texture vary linearly.
class Polygon {
 public:
  Polygon(std::initializer_list<Vec2d> corners);

  bool empty() const { return size_ < 3; }
  void clip(const HalfPlane& plane);
  void clip(const Rectd& rect);
  /// Makes `point` a vertex, if it lies on an edge. Neighbours must have the same vertices along
  /// the edge between them: a rasteriser rounds those, and would draw a pixel there twice or never.
  void split_edge_at(Vec2d point);

  /// `vertex_at` makes a TriangleVertex for a point.
  template <class VertexAt>
  void draw(MeshWriter& mesh, VertexAt vertex_at) const {
    if (empty()) return;
    // A fan from a corner would have flat triangles along a split edge.
    const std::size_t extra = split_ ? 1 : 0;
    TriangleVertex* out = mesh.fan(size_ + 2 * extra);
    if (split_) *out++ = vertex_at(center());
    for (std::size_t at = 0; at < size_; ++at) *out++ = vertex_at(corners_[at]);
    if (split_) *out = vertex_at(corners_[0]);
  }

 private:
  Vec2d center() const;

  std::array<Vec2d, 20> corners_;
  std::size_t size_ = 0;
  bool split_ = false;
};

}  // namespace zui::triangles
