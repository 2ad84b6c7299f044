#pragma once

// A box's own text where it wraps or has spans.

#include <optional>

#include "core/node.hpp"
#include "paint/line_view.hpp"

namespace zui::detail {

class Core;
class QuadWriter;

inline bool is_text_block(const Node& node) {
  return node.overflow == Overflow::Wrap || node.has(Flag::Spans);
}

/// The size of the text of a node in the tree being declared, given all the width it wants.
Vec2 unwrapped_size(Core& self, const Node& node);
/// The height of any text of such a node, at that width.
float text_height(Core& self, const Node& node, float width);
/// Draws the text of a node in the finished tree, which covers `pixels`.
void paint_text_block(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels);

/// The place nearest to `point` in the spans of a box, as they were last shown.
std::optional<TextPlace> place_in_spans(Ui& ui, Id id, Vec2d point);

}  // namespace zui::detail
