#pragma once

#include <cstdint>
#include <string>

#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/view_camera.hpp>

namespace zui {

/// Round shapes stand on the Y axis, and the plane faces +Y.
enum class BasicShape : std::uint8_t { Cube, Sphere, Cylinder, Cone, Plane };

struct ShapeOptions {
  /// The box that the shape fills, centred on the origin. Each side must be over zero.
  glm::vec3 size{1};
  /// Sides of a round shape, from 3 to 1024.
  int segments = 48;
};

/// Triangles with normals and texture coordinates.
Geometry make_geometry(BasicShape shape, const ShapeOptions& options = {});

/// A mesh of one primitive, with its bounds.
Mesh make_mesh(std::string name, Geometry geometry, MaterialId material = MaterialId::Default);

/// A small courtyard with walls, pillars, props, a sun and a camera.
Scene make_courtyard(ComponentRegistry registry = {});

/// A view that shows the courtyard well.
ViewCamera courtyard_view();

}  // namespace zui
