#pragma once

// A box's own text: how much room it takes, and drawing it there.

#include <array>
#include <string_view>

#include "core/node.hpp"

namespace zui::detail {

class Core;
class QuadWriter;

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
float offset_for(Align align, float spare);
/// Inside the padding, in physical pixels.
Rect text_area(const Node& node, const PixelRect& pixels, float scale);

/// Draws the text of a node in the finished tree, which covers `pixels`.
void paint_text(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels);

}  // namespace zui::detail
