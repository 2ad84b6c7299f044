#pragma once

#include "paint/paint_context.hpp"
#include "paint/quad_writer.hpp"
#include "tree/text.hpp"

namespace zui::detail {

inline PixelVec line_origin(const Node& node, const Rect& area, const TextLine& line) {
  const Align along = node.align_x == Align::Auto ? Align::Start : node.align_x;
  const auto height = static_cast<float>(line.metrics.line_height);
  return to_pixel(Vec2{area.x + offset_for(along, std::max(0.0F, area.width - line.width)),
                       area.y + offset_for(node.align_y, area.height - height)});
}

/// Draws the text of a node in the finished tree, which covers `pixels`.
void paint_any_text(const PaintContext& context, QuadWriter& writer, const Node& node,
                    const PixelRect& pixels, float scale);

/// The same, and quicker for one line that is shaped already and fits, as nearly all text is.
[[gnu::always_inline]] inline void paint_text(const PaintContext& context, QuadWriter& writer,
                                              const Node& node, const PixelRect& pixels,
                                              float scale) {
  const Rect area = text_area(node, pixels, scale);
  if (node.line == nullptr || node.line->width > area.width + text_slack) {
    return paint_any_text(context, writer, node, pixels, scale);
  }
  writer.glyphs(*node.line, line_origin(node, area, *node.line), node.text_color);
}

}  // namespace zui::detail
