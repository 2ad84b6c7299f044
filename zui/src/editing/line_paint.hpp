#pragma once

// Drawing the lines of an editor into the current box. Positions are physical pixels from the box's
// top left.

#include <zui/ui/paint.hpp>

#include "tree/line_view.hpp"

namespace zui::detail {

float caret_width(const Ui& ui);
/// The top left of `rect` as it is painted, in physical window pixels.
Vec2 pixel_origin(const Rect& rect, float scale);

/// A position in the box being painted, in logical window pixels.
Vec2 in_window(const Painter& painter, Vec2 pixels);

void paint_pixels(Ui& ui, const Rect& pixels, Color color);
/// `text` is the piece's own.
void paint_piece(Ui& ui, std::string_view text, TextPiece piece, Vec2 position, Color color);
/// `marked` is underlined if it is being composed, and highlighted if not.
void paint_line(Ui& ui, const LineView& view, Vec2 origin, TextRange marked, bool composing);

}  // namespace zui::detail
