#pragma once

#include "rasterizer.hpp"

namespace zui::detail {

/// Draws a glyph of a COLR version 1 font, at the default of any variation. Returns false, with
/// `image` as it was, for any other glyph. `face` is the font's, and only fills the outlines:
/// Debian 12's FreeType cannot read the table, nor can its HarfBuzz.
bool paint_color_glyph(const Font& font, FT_FaceRec_* face, GlyphId glyph, float pixels,
                       float shift, GlyphImage& image);

}  // namespace zui::detail
