#pragma once

#include <algorithm>

#include "tree/tree.hpp"

namespace zui::detail {

/// The part of measure() for a box with children.
void measure_children(Node& node);

/// Works out what a box's content takes, once its children are measured. On entry `content` holds
/// the size of the box's own text.
inline void measure(Node& node) {
  // Text shrinks down to about an ellipsis and a letter.
  constexpr float min_text_width = 20;
  node.min_content_width = std::min(node.content.x, min_text_width);
  if (node.span > 1) measure_children(node);
  const float padding_x = node.padding.left + node.padding.right;
  node.content = node.content + Vec2{padding_x, node.padding.top + node.padding.bottom};
  node.min_content_width = node.has(Flag::Clip) ? 0 : node.min_content_width + padding_x;
  if (node.has(Flag::HeightForWidth) && node.parent() != nullptr) {
    node.parent()->set(Flag::HeightForWidth);
  }
}

/// Gives every node of `tree` its rectangle, in time linear in their number.
void lay_out(Tree& tree, TextEngine& text, float window_scale);

}  // namespace zui::detail
