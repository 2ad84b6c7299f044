#pragma once

#include <algorithm>

#include "core/node.hpp"

namespace zui::detail {

class Core;

/// The part of measure() for a box with children.
void measure_children(Node& node);

/// Works out what a box's content takes, once its children are measured. On entry `content` holds
/// the size of the box's own text.
inline void measure(Node& node) {
  // Text gives way down to about an ellipsis and a letter.
  constexpr float least_text = 20;
  node.least_width = std::min(node.content.x, least_text);
  if (node.span > 1) measure_children(node);
  const float padding_x = node.padding.left + node.padding.right;
  node.content = node.content + Vec2{padding_x, node.padding.top + node.padding.bottom};
  node.least_width = node.has(Flag::Clip) ? 0 : node.least_width + padding_x;
  if (node.has(Flag::HeightForWidth) && node.parent() != nullptr) {
    node.parent()->set(Flag::HeightForWidth);
  }
}

/// Gives every node of the tree being declared its rectangle, in time linear in their number.
void lay_out(Core& self);

}  // namespace zui::detail
