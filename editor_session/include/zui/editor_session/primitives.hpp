#pragma once

#include <cstdint>
#include <string>

#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/view_camera.hpp>

namespace zui {

/// A shape for make_geometry(). Round shapes stand on the Y axis, and the plane faces +Y.
enum class BasicShape : std::uint8_t { Cube, Sphere, Cylinder, Cone, Plane };

struct ShapeOptions {
  glm::vec3 size{1};  ///< The bounding box, centred on the origin. Each side must be positive.
  int segments = 48;  ///< The number of sides of a round shape, from 3 to 1024.
};

/// Makes a shape's triangles, with normals and texture coordinates.
Geometry make_geometry(BasicShape shape, const ShapeOptions& options = {});

/// Makes a mesh of one primitive, and computes its bounds.
Mesh make_mesh(std::string name, Geometry geometry, MaterialId material = MaterialId::Default);

/// A small courtyard with walls, pillars, props, a sun and a camera.
Scene make_courtyard(ComponentRegistry registry = {});

/// A view that shows the courtyard well.
ViewCamera courtyard_view();

}  // namespace zui
