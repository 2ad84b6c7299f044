#pragma once

// Drawing the lines of an editor into the current box. Positions are physical pixels from the box's
// top left.

#include <zui/ui/ui.hpp>

#include "tree/line_view.hpp"

namespace zui::detail {

float caret_width(const Ui& ui);
/// The top left of `rect` as it is painted, in physical window pixels.
Vec2 pixel_origin(const Rect& rect, float scale);

void paint_pixels(Ui& ui, const Rect& pixels, Color color);
/// `marked` is underlined if it is being composed, and highlighted if not.
void paint_line(Ui& ui, const LineView& view, Vec2 origin, TextRange marked, bool composing);

}  // namespace zui::detail
