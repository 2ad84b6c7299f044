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

/// The static meshes that a gizmo is drawn with. Their values are below shape_count.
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
  std::vector<glm::vec3> lines{};      ///< Two ends for each line.
  std::vector<glm::vec3> triangles{};  ///< Three corners for each face.
};

/// Returns a shape's mesh. It never changes, so upload it once.
const Mesh& mesh_of(Shape shape);

/// One placed mesh: its vertex `v` is at `translation + basis * v` in the world. Draw its outline,
/// then its faces, then its lines, and skip those whose colour is transparent.
struct Instance {
  Shape shape = Shape::Line;       ///< Which mesh to draw.
  glm::dvec3 translation{0};       ///< In world space.
  glm::mat3 basis{1};              ///< Rotation and scale.
  Color line_color{};              ///< Default: transparent.
  Color face_color{};              ///< Default: transparent.
  Color outline_color{};           ///< Default: transparent.
  float line_width = 1.5F;         ///< In logical pixels, at any depth.
  float outline_width = 0;         ///< Added to each side of every line, in logical pixels.
  bool dims_when_occluded = true;  ///< Dims the parts that are behind the scene.

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// A corner of a 2D triangle.
struct ScreenVertex {
  Vec2 position{};  ///< In the same logical pixels as View::viewport.
  Color color{};    ///< With straight alpha.
};

namespace detail {
void triangulate(std::span<const Instance> instances, const View& view,
                 std::vector<ScreenVertex>& triangles, double scale = 1);
}

}  // namespace zui::gizmo
