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

/// The size of wrapping text that has all the width it wants.
Vec2 unwrapped_size(Core& self, std::string_view text, SizedFont font);
/// The height of the text of a node in the tree being declared, at that width.
float text_height(Core& self, const Node& node, float width);
/// Draws the text of a node in the finished tree, which covers `pixels`.
void paint_text(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels);

}  // namespace zui::detail
