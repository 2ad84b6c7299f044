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

// The parts of paint_text().
void paint_cut_line(const PaintContext& context, QuadWriter& writer, const Node& node,
                    std::string_view text, const PixelRect& pixels, float scale);
void paint_unshaped_text(const PaintContext& context, QuadWriter& writer, const Node& node,
                         const PixelRect& pixels, float scale);
[[gnu::always_inline]] inline void paint_shaped(const PaintContext& context, QuadWriter& writer,
                                                const Node& node, std::string_view text,
                                                const TextLine& line, const PixelRect& pixels,
                                                float scale) {
  const Rect area = text_area(node, pixels, scale);
  if (line.width > area.width + text_slack) [[unlikely]] {
    return paint_cut_line(context, writer, node, text, pixels, scale);
  }
  writer.glyphs(line, line_origin(node, area, line), node.text_color);
}

/// Draws the text of a node in the finished tree, which covers `pixels`.
[[gnu::always_inline]] inline void paint_text(const PaintContext& context, QuadWriter& writer,
                                              const Node& node, const PixelRect& pixels,
                                              float scale) {
  if (node.line == nullptr) return paint_unshaped_text(context, writer, node, pixels, scale);
  paint_shaped(context, writer, node, context.tree.bytes.view(node.text), *node.line, pixels,
               scale);
}

}  // namespace zui::detail
