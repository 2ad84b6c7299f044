#include "editing/line_paint.hpp"

namespace zui::detail {
namespace {

/// Its text follows it in the frame's memory, since the caller's may be gone by then.
struct PiecePaint {
  TextPiece piece;
  Vec2 position;
  Color color;
};

void draw_piece(Painter& painter, const std::byte* stored) {
  PiecePaint paint;
  std::memcpy(&paint, stored, sizeof paint);
  const std::string_view text(reinterpret_cast<const char*>(stored + sizeof paint),
                              paint.piece.range.end);
  painter.piece(in_window(painter, paint.position), text, paint.piece, paint.color);
}

}  // namespace

float caret_width(const Ui& ui) { return std::max(1.0F, std::floor(ui.scale() + 0.25F)); }

Vec2 pixel_origin(const Rect& rect, float scale) {
  return snap_to_pixels(rect, scale).origin().as<float>();
}

Vec2 in_window(const Painter& painter, Vec2 pixels) {
  return (pixel_origin(painter.rect(), painter.scale()) + pixels) * (1 / painter.scale());
}

void paint_piece(Ui& ui, std::string_view text, TextPiece piece, Vec2 position, Color color) {
  piece.range = {0, text.size()};
  const PiecePaint paint{piece, position, color};
  add_paint(ui, draw_piece, std::as_bytes(std::span(&paint, 1)), text);
}

void paint_pixels(Ui& ui, const Rect& pixels, Color color) {
  paint(
      ui,
      [](Painter& painter, const Rect& part, Color fill) {
        const Vec2 at = in_window(painter, part.origin());
        painter.fill({at.x, at.y, part.width / painter.scale(), part.height / painter.scale()},
                     fill);
      },
      pixels, color);
}

void paint_line(Ui& ui, const LineView& view, Vec2 origin, TextRange marked, bool composing) {
  const auto height = static_cast<float>(view.line().metrics.line_height);
  const float thickness = composing ? caret_width(ui) : height;
  view.for_each_stretch(marked, [&](float left, float right) {
    paint_pixels(ui, {origin.x + left, origin.y + height - thickness, right - left, thickness},
                 composing ? ui.theme().text : ui.theme().active_row);
  });
  view.for_each_piece([&](const TextPiece& piece, const TextLine& shaped, float left, float) {
    paint_piece(ui, shaped.text, piece, {origin.x + left, origin.y}, ui.theme().text);
  });
}

}  // namespace zui::detail
