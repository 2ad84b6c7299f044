#include "paint/text.hpp"

#include <algorithm>

#include "tree/number.hpp"

namespace zui::detail {
namespace {

void paint_line(const Theme& theme, QuadWriter& writer, const TextBlock& block,
                const LineView& view, PixelVec origin) {
  const FontMetrics metrics = view.line().metrics;
  const auto fill = [&](float left, float right, std::int32_t y, std::int32_t height, Color color) {
    writer.box({origin.x + to_pixel(left), origin.y + y, to_pixel(right - left), height}, color, 0);
  };
  view.for_each_piece([&](const TextPiece& piece, const TextLine& shaped, float left, float right) {
    fill(left, right, metrics.baseline - shaped.metrics.baseline, shaped.metrics.line_height,
         block.look(piece.run).background);
  });
  view.for_each_stretch(block.selected(), [&](float left, float right) {
    fill(left, right, 0, metrics.line_height, theme.active_row);
  });
  view.for_each_piece([&](const TextPiece& piece, const TextLine& shaped, float left, float right) {
    SpanLook look = block.look(piece.run);
    // A span's own colour was not chosen to be read on the selection's fill.
    if (piece.range.begin >= block.selected().begin && piece.range.end <= block.selected().end) {
      look.color = theme.text;
    }
    const std::int32_t drop = metrics.baseline - shaped.metrics.baseline;
    writer.glyphs(shaped, {origin.x + to_pixel(left), origin.y + drop}, look.color);
    if (!look.underline) return;
    const std::int32_t thickness = std::max(1, to_pixel(piece.font.pixels / 14));
    fill(left, right, metrics.baseline + thickness, thickness, look.color);
  });
}

/// Draws an ellipsis in place of the graphemes that do not fit, and clips those away.
void cut_with_ellipsis(const PaintContext& context, QuadWriter& writer, const Node& node,
                       const LineView& view, const Rect& area, PixelVec origin) {
  const TextLine& dots = context.text.shape("…", font_of(node));
  const bool on_left = view.line().right_to_left;
  const float limit = on_left ? area.x + dots.width : area.right() - dots.width;
  const auto cut = view.grapheme_at(limit - static_cast<float>(origin.x));
  if (!cut) return;
  const std::int32_t edge = origin.x + to_pixel(on_left ? cut->right : cut->left);
  const std::int32_t drop = view.line().metrics.baseline - dots.metrics.baseline;
  writer.glyphs(dots, {on_left ? edge - to_pixel(dots.width) : edge, origin.y + drop},
                node.text_color);
  const PixelRect clip = writer.clip;
  writer.clip = clip.intersect(on_left ? PixelRect{edge, clip.y, clip.right() - edge, clip.height}
                                       : PixelRect{clip.x, clip.y, edge - clip.x, clip.height});
}

void paint_text_block(const PaintContext& context, QuadWriter& writer, const Node& node,
                      const PixelRect& pixels, float scale) {
  const Rect area = text_area(node, pixels, scale);
  const TextBlock block(context.text, context.tree, node, area.width);
  const bool selects = block.selected().begin != block.selected().end;
  const Theme& theme = selects ? context.tree.theme_of(node, context.theme) : context.theme;
  const PixelRect outer = writer.clip;
  std::int32_t y = block.top(area);
  for (const WrappedLine& line : block.lines()) {
    const std::int32_t height = line.metrics.line_height;
    if (y - height > outer.bottom()) break;
    if (y + 2 * height >= outer.y) {
      const LineView view = block.view(line);
      const PixelVec origin{block.left(area, line), y};
      if (node.overflow != Overflow::Wrap && view.width() > area.width + text_slack) {
        writer.clip = outer.intersect(pixels);
        if (node.overflow != Overflow::Clip)
          cut_with_ellipsis(context, writer, node, view, area, origin);
      }
      paint_line(theme, writer, block, view, origin);
    }
    y += height;
  }
  writer.clip = outer;
}

/// The child that a node with Flag::Inset or Flag::Caption does without.
Node box_for_line(const Node& node, float height) {
  const Insets& pad = node.padding;
  const float spare = std::max(0.0F, node.rect.height - pad.top - pad.bottom - height);
  const float y = node.rect.y + pad.top + spare / 2;
  Node box = node;
  box.padding = {};
  if (node.has(Flag::Caption)) {
    box.align_x = Align::Start;
    box.rect = {node.rect.x + pad.right, y, pad.left - pad.right - node.gap, height};
  } else {
    const float width = std::max(0.0F, node.rect.width - pad.left - pad.right);
    box.rect = {node.rect.x + pad.left, y, width, height};
  }
  return box;
}

}  // namespace

void paint_cut_line(const PaintContext& context, QuadWriter& writer, const Node& node,
                    std::string_view text, const PixelRect& pixels, float scale) {
  const Rect area = text_area(node, pixels, scale);
  const Ellipsis where = node.overflow == Overflow::Ellipsis ? Ellipsis::End : Ellipsis::Middle;
  const TextLine& line =
      node.overflow == Overflow::Clip
          ? context.text.shape(text, font_of(node))
          : context.text.shape_within(text, font_of(node), area.width + text_slack, where);
  const PixelRect outer = std::exchange(writer.clip, writer.clip.intersect(pixels));
  writer.glyphs(line, line_origin(node, area, line), node.text_color);
  writer.clip = outer;
}

void paint_unshaped_text(const PaintContext& context, QuadWriter& writer, const Node& node,
                         const PixelRect& pixels, float scale) {
  if (is_text_block(node)) return paint_text_block(context, writer, node, pixels, scale);
  if (!node.has(Flag::Number)) {
    const std::string_view text = context.tree.bytes.view(node.text);
    const TextLine& line = context.text.shape(text, font_of(node));
    if (!node.has(Flag::Inset | Flag::Caption)) {
      return paint_shaped(context, writer, node, text, line, pixels, scale);
    }
    const Node box = box_for_line(node, size_of(line, scale).y);
    return paint_shaped(context, writer, box, text, line, to_pixels(box.rect, scale), scale);
  }
  offer_texts(context.tree.bytes, node.text, [&](std::string_view text) {
    const TextLine& line = context.text.shape(text, font_of(node));
    const float room = room_for_number(node);
    if (room > 0 && !number_fits(line.width / scale, room)) return false;
    paint_shaped(context, writer, node, text, line, pixels, scale);
    return true;
  });
}

}  // namespace zui::detail
