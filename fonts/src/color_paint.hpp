#pragma once

#include "rasterizer.hpp"

namespace zui::detail {

/// Draws a glyph of a COLR version 1 font, whose graph of fills FreeType reads but does not draw.
/// The face must have its size. Returns false, with `image` as it was, for any other glyph.
bool paint_color_glyph(FT_FaceRec_* face, GlyphId glyph, float pixels, float shift,
                       GlyphImage& image);

}  // namespace zui::detail
