#pragma once

// The rows of a wrapping box or a grid, which both measuring and placing need.

#include <algorithm>

#include "layout/sizing.hpp"

namespace zui::detail {

/// Lengths that differ by less than this are the same, but for the rounding of floats.
inline constexpr float layout_rounding = 1e-2F;

/// One row of a wrapping box or a grid. It may have floating boxes between `first` and `end`.
struct Line {
  Node* first = nullptr;
  Node* end = nullptr;
  float width = 0;
  float height = 0;
};

inline int column_count(const Node& grid) { return std::max<int>(1, grid.columns); }

inline float cell_width(const Node& grid) {
  const auto columns = static_cast<float>(column_count(grid));
  return std::max(0.0F, (AxisX::inner_length(grid) - grid.gap * (columns - 1)) / columns);
}

/// Breaks the children into lines; those of a wrapping box must have their widths.
template <class Visit>
void for_each_line(Node& parent, Visit visit) {
  const float room = AxisX::inner_length(parent) + layout_rounding;
  Line line;
  int count = 0;
  for_each_in_flow(parent, [&](Node& child) {
    const bool full = parent.flow == Flow::Grid ? count == column_count(parent)
                                                : line.width + parent.gap + child.rect.width > room;
    if (count > 0 && full) {
      visit(line);
      count = 0;
    }
    if (count++ == 0) line = {.first = &child, .width = -parent.gap};
    line.end = &child + child.span;
    line.width += parent.gap + child.rect.width;
    line.height = std::max(line.height, preferred<AxisY>(child));
  });
  if (count > 0) visit(line);
}

/// Gives the children their widths, which their lines and their wrapped text depend on.
inline void size_widths(Node& parent) {
  if (parent.flow == Flow::Row) {
    size_along<AxisX>(parent);
    return;
  }
  const float room = parent.flow == Flow::Grid ? cell_width(parent) : AxisX::inner_length(parent);
  for_each_in_flow(parent, [&](Node& child) {
    child.rect.width = length_within<AxisX>(child, room, AxisX::scrolls(parent));
  });
}

}  // namespace zui::detail
