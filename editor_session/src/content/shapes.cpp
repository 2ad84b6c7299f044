#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <span>
#include <utility>

#include <zui/editor_session/primitives.hpp>

// Every shape is made to fill a unit cube, and then stretched.

namespace zui {
namespace {

constexpr double pi = std::numbers::pi;

std::uint32_t vertex_count(const Geometry& geometry) {
  return static_cast<std::uint32_t>(geometry.positions.size());
}

void add_vertex(Geometry& geometry, glm::vec3 position, glm::vec3 normal, glm::vec2 uv) {
  geometry.positions.push_back(position);
  geometry.normals.push_back(normal);
  geometry.uv0.push_back(uv);
}

void add_square(Geometry& geometry, glm::vec3 center, glm::vec3 normal) {
  const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
  const glm::vec3 right = glm::cross(up, normal);
  const std::uint32_t first = vertex_count(geometry);
  for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)}) {
    add_vertex(geometry, center + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal, uv);
  }
  for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
    geometry.indices.push_back(first + corner);
  }
}

/// A point of an outline, and its normal: x is out from the axis, and y along it.
struct Ring {
  glm::vec2 at;
  glm::vec2 normal;
};

// Sweeps an outline, listed from the top down, round the Y axis.
void add_lathe(Geometry& geometry, const std::vector<Ring>& rings, std::uint32_t segments) {
  const std::uint32_t first = vertex_count(geometry);
  for (const Ring& ring : rings) {
    for (std::uint32_t i = 0; i <= segments; ++i) {
      const double angle = 2 * pi * (i % segments) / segments;
      const glm::vec3 out(std::sin(angle), 0, std::cos(angle));
      const glm::vec3 position = out * ring.at.x + glm::vec3(0, ring.at.y, 0);
      const bool cap = rings.front().at.y == rings.back().at.y;
      add_vertex(geometry, position, out * ring.normal.x + glm::vec3(0, ring.normal.y, 0),
                 cap ? glm::vec2(position.x, position.z * ring.normal.y) + 0.5F
                     : glm::vec2(static_cast<double>(i) / segments, 0.5F - position.y));
    }
  }
  std::vector<std::uint32_t>& indices = geometry.indices;
  for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (std::uint32_t i = 0; i < segments; ++i) {
      const std::uint32_t upper = first + ring * (segments + 1) + i;
      const std::uint32_t lower = upper + segments + 1;
      if (rings[ring + 1].at.x > 0) indices.insert(indices.end(), {upper, lower, lower + 1});
      if (rings[ring].at.x > 0) indices.insert(indices.end(), {upper, lower + 1, upper + 1});
    }
  }
}

std::vector<Ring> half_circle(std::uint32_t steps) {
  std::vector<Ring> rings;
  for (std::uint32_t i = 0; i <= steps; ++i) {
    const double angle = pi * i / steps;
    const glm::vec2 normal(i == steps ? 0 : std::sin(angle), std::cos(angle));
    rings.push_back({normal * 0.5F, normal});
  }
  return rings;
}

}  // namespace

Geometry make_geometry(BasicShape shape, const ShapeOptions& options) {
  const auto segments = static_cast<std::uint32_t>(std::clamp(options.segments, 3, 1024));
  const std::vector<Ring> base{{{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}};
  Geometry geometry;
  switch (shape) {
    case BasicShape::Cube:
      for (int face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        add_square(geometry, normal * 0.5F, normal);
      }
      break;
    case BasicShape::Sphere: add_lathe(geometry, half_circle((segments + 1) / 2), segments); break;
    case BasicShape::Cylinder:
      add_lathe(geometry, {{{0, 0.5F}, {0, 1}}, {{0.5F, 0.5F}, {0, 1}}}, segments);
      add_lathe(geometry, {{{0.5F, 0.5F}, {1, 0}}, {{0.5F, -0.5F}, {1, 0}}}, segments);
      add_lathe(geometry, base, segments);
      break;
    case BasicShape::Cone:
      add_lathe(geometry, {{{0, 0.5F}, {2, 1}}, {{0.5F, -0.5F}, {2, 1}}}, segments);
      add_lathe(geometry, base, segments);
      break;
    case BasicShape::Plane: add_square(geometry, glm::vec3(0), {0, 1, 0}); break;
  }
  const glm::vec3 size = glm::max(options.size, 1e-9F);
  for (glm::vec3& position : geometry.positions) position *= size;
  for (glm::vec3& normal : geometry.normals) normal = glm::normalize(normal / size);
  return geometry;
}

Mesh make_mesh(std::string name, Geometry geometry, MaterialId material) {
  Mesh mesh{.name = std::move(name)};
  for (const glm::vec3& position : geometry.positions) mesh.bounds.add(glm::dvec3(position));
  mesh.primitives.push_back({std::make_shared<const Geometry>(std::move(geometry)), material});
  return mesh;
}

}  // namespace zui
