#pragma once

#include <algorithm>

#include "layout/sizing.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// Text shrinks down to about an ellipsis and a letter.
inline constexpr float min_text_width = 20;

/// On both sides together.
inline Vec2 total(const Insets& padding) {
  return {padding.left + padding.right, padding.top + padding.bottom};
}

/// Completes a box's `content`, given the width below which that stops giving way.
[[gnu::always_inline]] inline void add_padding(Node& node, Vec2 padding, float min_content) {
  node.content = node.content + padding;
  node.min_content_width = node.has(Flag::Clip) ? 0 : min_content + padding.x;
}

/// Works out what a box's content takes, once its children are measured. On entry `content` holds
/// the size of the box's own text.
void measure(Node& node);
/// The same for a box with no children, given the total() of its padding.
[[gnu::always_inline]] inline void measure_leaf(Node& node, Vec2 padding) {
  add_padding(node, padding, std::min(node.content.x, min_text_width));
}

/// The same for a row with Flag::Caption, which has one child at most and only left padding. Its
/// `content` already counts that.
inline void measure_captioned(Node& row) {
  if (row.span == 1) return;
  const Node& field = (&row)[1];
  row.set(field.flags & (Flag::HeightForWidth | Flag::NeedsLayout | Flag::Unmeasured));
  row.content = {std::max(row.content.x, row.padding.left + preferred<AxisX>(field)),
                 std::max(row.content.y, preferred<AxisY>(field))};
  row.min_content_width = row.padding.left + min_content_width(field);
}

/// Adds to a closed box's `content` the widths of text that were left out because its layout does
/// not depend on them.
void measure_fully(Tree& tree, const Node& box, TextEngine& text, float window_scale);

/// Works out the heights that depend on widths, once the root has its rectangle.
void measure_wrapped(Tree& tree, TextEngine& text, float window_scale);

/// Gives the nodes of `tree` their rectangles, in time linear in their number. What lies within a
/// box that is scrolled out of view is left for when it is asked for.
void lay_out(Tree& tree, TextEngine& text, float window_scale);
/// Gives `node` its rectangle if lay_out() has not, and returns it. It may be null.
const Node* with_layout(Tree& tree, const Node* node);
/// Gives every node its rectangle.
void finish_layout(Tree& tree);

}  // namespace zui::detail
