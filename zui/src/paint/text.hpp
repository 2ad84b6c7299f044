#pragma once

// A box's own text: how much room it takes, and drawing it there.

#include <array>
#include <string_view>

#include "core/node.hpp"
#include "paint/quad_writer.hpp"

namespace zui::detail {

class Core;

/// An icon's code point as UTF-8.
class IconText {
 public:
  explicit IconText(Icon icon);
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 4> bytes_{};
  std::size_t size_ = 0;
};

inline Vec2 size_of(const TextLine& line, float scale) {
  return {line.width / scale, static_cast<float>(line.metrics.line_height) / scale};
}

/// Layout works in floats, so text that was given exactly its width may come back a little short.
inline constexpr float text_slack = 0.25F;

inline SizedFont font_of(const Node& node) { return {node.font, node.font_pixels}; }

/// How far in text starts that leaves `spare` unused. Auto centres it.
inline float offset_for(Align align, float spare) {
  if (align == Align::Start) return 0;
  return align == Align::End ? spare : spare / 2;
}

/// Inside the padding, in physical pixels.
inline Rect text_area(const Node& node, const PixelRect& pixels, float scale) {
  const Insets& pad = node.padding;
  const Rect outer = pixels.as<float>();
  return {outer.x + pad.left * scale, outer.y + pad.top * scale,
          (node.rect.width - pad.left - pad.right) * scale,
          outer.height - (pad.top + pad.bottom) * scale};
}

inline PixelVec line_origin(const Node& node, const Rect& area, const TextLine& line) {
  const Align along = node.align_x == Align::Auto ? Align::Start : node.align_x;
  const auto height = static_cast<float>(line.metrics.line_height);
  return to_pixel(Vec2{area.x + offset_for(along, std::max(0.0F, area.width - line.width)),
                       area.y + offset_for(node.align_y, area.height - height)});
}

/// Draws the text of a node in the finished tree, which covers `pixels`.
void paint_any_text(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels);

/// The same, and quicker for one line that is shaped already and fits, as nearly all text is.
[[gnu::always_inline]] inline void paint_text(Core& self, QuadWriter& writer, const Node& node,
                                              const PixelRect& pixels, float scale) {
  const Rect area = text_area(node, pixels, scale);
  if (node.line == nullptr || node.line->width > area.width + text_slack) {
    return paint_any_text(self, writer, node, pixels);
  }
  writer.glyphs(*node.line, line_origin(node, area, *node.line), node.text_color);
}

}  // namespace zui::detail
