#include "tree/line_view.hpp"

#include <algorithm>
#include <limits>

namespace zui::detail {

float LineView::width() const {
  float sum = 0;
  for (const TextPiece& piece : line_.pieces) sum += engine_.shape_piece(text_, piece).width;
  return sum;
}

void LineView::for_each_stretch(TextRange range, FunctionRef<void(float, float)> visit) const {
  if (range.begin == range.end) return;
  for_each_piece([&](const TextPiece& piece, const TextLine&, float left, float right) {
    if (range.end <= piece.range.begin || range.begin >= piece.range.end) return;
    if (range.begin <= piece.range.begin && range.end >= piece.range.end) return visit(left, right);
    float from = std::numeric_limits<float>::infinity();
    float to = 0;
    for (const GraphemeBox& box : engine_.piece_boxes(text_, piece)) {
      const std::size_t offset = piece.range.begin + box.range.begin;
      if (offset < range.begin || offset >= range.end) continue;
      from = std::min(from, box.left);
      to = std::max(to, box.right);
    }
    // A piece's own edge is already rounded, and must meet its neighbour's.
    const bool to_edge =
        piece.right_to_left ? range.begin <= piece.range.begin : range.end >= piece.range.end;
    if (from < to) visit(left + std::round(from), to_edge ? right : left + std::round(to));
  });
}

float LineView::x_of(TextPlace place) const {
  const auto [begin, end] = line_.range;
  if (place.offset > end || begin == end) {
    // Among the spaces that hang past a break.
    constexpr float space_per_line_height = 0.22F;
    const float hang = static_cast<float>(place.offset - std::min(place.offset, end)) *
                       static_cast<float>(line_.metrics.line_height) * space_per_line_height;
    return std::round(line_.right_to_left ? -hang : width() + hang);
  }
  const bool after = place.offset == end || (place.upstream && place.offset > begin);
  const std::size_t byte = after ? place.offset - 1 : place.offset;
  float x = 0;
  for_each_piece([&](const TextPiece& piece, const TextLine&, float left, float) {
    if (byte < piece.range.begin || byte >= piece.range.end) return;
    for (const GraphemeBox& box : engine_.piece_boxes(text_, piece)) {
      if (piece.range.begin + box.range.begin > byte) break;
      x = left + std::round(after != piece.right_to_left ? box.right : box.left);
    }
  });
  return x;
}

std::optional<GraphemeBox> LineView::grapheme_at(float x) const {
  std::optional<GraphemeBox> found;
  for_each_piece([&](const TextPiece& piece, const TextLine&, float left, float right) {
    if (x < left || x >= right) return;
    for (const GraphemeBox& box : engine_.piece_boxes(text_, piece)) {
      if (left + box.left > x || (found && found->left > left + box.left)) continue;
      found = {{piece.range.begin + box.range.begin, piece.range.begin + box.range.end},
               left + box.left,
               left + box.right,
               box.right_to_left};
    }
  });
  return found;
}

TextPlace LineView::place_at(float x) const {
  const auto box = grapheme_at(x);
  const TextRange range = box ? box->range : line_.range;
  const bool after = box ? (x >= (box->left + box->right) / 2) != box->right_to_left
                         : (x >= 0) != line_.right_to_left;
  return {after ? range.end : range.begin, after && range.begin != range.end};
}

}  // namespace zui::detail
