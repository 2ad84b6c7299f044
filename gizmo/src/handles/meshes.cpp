#include <array>
#include <initializer_list>

#include <glm/vec2.hpp>

#include <zui/gizmo/drawing.hpp>

#include "math/linear.hpp"

namespace zui::gizmo {
namespace {

using Path = std::vector<glm::vec2>;

Mesh stroked(std::initializer_list<Path> paths) {
  Mesh mesh;
  for (const Path& path : paths) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      mesh.lines.insert(mesh.lines.end(), {{path[i - 1], 0}, {path[i], 0}});
    }
  }
  return mesh;
}

/// A convex path whose last point is its first.
Mesh filled(const Path& path) {
  Mesh mesh = stroked({path});
  for (std::size_t i = 2; i + 1 < path.size(); ++i) {
    mesh.triangles.insert(mesh.triangles.end(), {{path[0], 0}, {path[i - 1], 0}, {path[i], 0}});
  }
  return mesh;
}

Path arc(int from_degrees, int to_degrees) {
  Path path;
  for (int degrees = from_degrees; degrees <= to_degrees; degrees += 5) {
    const detail::SinCos at = detail::sin_cos(degrees);
    path.emplace_back(at.cos, at.sin);
  }
  return path;
}

// Every shape is flat, in the XY plane. Letters reach from -1 to 1 in Y.
Mesh build(Shape shape) {
  constexpr float w = 0.75F;
  switch (shape) {
    case Shape::Line: return stroked({{{0, 0}, {1, 0}}});
    case Shape::Triangle: return filled({{0, 0}, {1, 0}, {0, 1}, {0, 0}});
    case Shape::Square: return filled({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}});
    case Shape::Circle: return filled(arc(0, 360));
    case Shape::HalfCircle: return stroked({arc(-90, 90)});
    case Shape::LetterX: return stroked({{{-w, -1}, {w, 1}}, {{-w, 1}, {w, -1}}});
    case Shape::LetterY: return stroked({{{-w, 1}, {0, -0.1F}, {w, 1}}, {{0, -0.1F}, {0, -1}}});
    case Shape::LetterZ: return stroked({{{-w, 1}, {w, 1}, {-w, -1}, {w, -1}}});
    case Shape::LetterU:
      return stroked(
          {{{-w, 1}, {-w, -0.4F}, {-0.5F, -0.85F}, {0, -1}, {0.5F, -0.85F}, {w, -0.4F}, {w, 1}}});
    case Shape::LetterN: return stroked({{{-w, -1}, {-w, 1}, {w, -1}, {w, 1}}});
    case Shape::LetterV: return stroked({{{-w, 1}, {0, -1}, {w, 1}}});
  }
  return {};
}

}  // namespace

const Mesh& mesh_of(Shape shape) {
  static const auto meshes = [] {
    std::array<Mesh, shape_count> all;
    for (std::size_t i = 0; i < shape_count; ++i) all[i] = build(static_cast<Shape>(i));
    return all;
  }();
  return meshes[static_cast<std::size_t>(shape)];
}

}  // namespace zui::gizmo
