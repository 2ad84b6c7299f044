#pragma once

#include <cstddef>
#include <span>

#include "triangles/mesh_writer.hpp"

// Shapes with straight edges, as triangles that sample the atlas's ramp by their distance from an
// edge. They need no texels of their own, however they move. None has a gradient.
namespace zui::triangles {

/// False for a segment that draw_segment() cannot draw, such as one with dashes under a pixel.
bool is_plain_segment(const Shape& shape);

/// These draw the part of `shapes[index]` inside `clip`, to meet the shapes before and after it.
void draw_segment(MeshWriter& mesh, std::span<const Shape> shapes, std::size_t index,
                  const PixelRect& clip, Color color);
void draw_triangle(MeshWriter& mesh, std::span<const Shape> shapes, std::size_t index,
                   const PixelRect& clip, Color color);

}  // namespace zui::triangles
