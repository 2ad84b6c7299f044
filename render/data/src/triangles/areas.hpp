#pragma once

#include "triangles/figure.hpp"
#include "triangles/mesh_writer.hpp"

// Shapes as rectangles of whole pixels, which no rasteriser can leave a seam between.
namespace zui::triangles {

/// Draws the part of a box inside `clip` by stretching one corner from the atlas over all of it.
/// Returns false, and draws nothing, unless it is one colour with equal corners on whole pixels.
bool draw_sliced_box(MeshWriter& mesh, Atlas& atlas, const Shape& box, const PixelRect& clip,
                     Color color);

/// Draws the part of any figure inside `clip`: plain rectangles where it is solid, and tiles from
/// the atlas along its edges.
void draw_tiled(MeshWriter& mesh, Atlas& atlas, const Figure& figure, const PixelRect& clip);

/// Draws the part of an image shape inside `clip`, with the mesh's texture. If its size is not
/// zero, no sample reaches past its edges, so the sampler's address mode does not matter.
void draw_image(MeshWriter& mesh, const Shape& image, PixelVec texture_size, const PixelRect& clip,
                Color color);

}  // namespace zui::triangles
