#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <zui/base/color.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo {

/// The static meshes that every picture of a gizmo is made of, numbered from 0 to shape_count.
enum class Shape : std::uint8_t {
  Line,
  Triangle,
  Square,
  Circle,
  HalfCircle,
  LetterX,
  LetterY,
  LetterZ,
  LetterU,
  LetterN,
  LetterV,
};
inline constexpr std::size_t shape_count = static_cast<std::size_t>(Shape::LetterV) + 1;

/// Unlit lines and two-sided faces.
struct Mesh {
  /// Two ends for each line.
  std::vector<glm::vec3> lines{};
  /// Three corners for each face.
  std::vector<glm::vec3> triangles{};
};

/// The mesh of a shape. It never changes, so upload it once.
const Mesh& mesh_of(Shape shape);

/// One placed mesh: a vertex `v` is at `translation + basis * v` in the world. Draw its outline,
/// then its faces, then its lines, leaving out those whose colour is transparent.
struct Instance {
  Shape shape = Shape::Line;
  glm::dvec3 translation{0};
  glm::mat3 basis{1};
  Color line_color{};
  Color face_color{};
  Color outline_color{};
  /// In logical pixels, at any depth. The outline adds its width to each side of every line.
  float line_width = 1.5F;
  float outline_width = 0;
  /// Whether the parts behind the scene are dimmed. Otherwise they show at full strength.
  bool dims_when_occluded = true;

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// A corner of a screen triangle, in the viewport's logical pixels.
struct ScreenVertex {
  Vec2 position{};
  Color color{};
};

/// Replaces `triangles` with a picture of `instances`, three vertices to a triangle, for a host
/// that draws in 2D. Blend them in order, without culling, clipped to the viewport. Edges fade out
/// over one physical pixel, of which there are `scale` to a logical one.
void triangulate(std::span<const Instance> instances, const View& view,
                 std::vector<ScreenVertex>& triangles, double scale = 1);

}  // namespace zui::gizmo
