#include "layout/layout.hpp"

#include <cmath>

#include "layout/floating.hpp"
#include "layout/sizing.hpp"
#include "tree/text.hpp"

namespace zui::detail {
namespace {

constexpr float rounding = 1e-2F;

/// One row of a wrapping box or a grid. It may have floating boxes between `first` and `end`.
struct Line {
  Node* first = nullptr;
  Node* end = nullptr;
  float width = 0;
  float height = 0;
};

int column_count(const Node& grid) { return std::max<int>(1, grid.columns); }

float cell_width(const Node& grid) {
  const auto columns = static_cast<float>(column_count(grid));
  return std::max(0.0F, (AxisX::inner_length(grid) - grid.gap * (columns - 1)) / columns);
}

/// Breaks the children into lines; those of a wrapping box must have their widths.
template <class Visit>
void for_each_line(Node& parent, Visit visit) {
  const float room = AxisX::inner_length(parent) + rounding;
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

float height_of_lines(Node& parent) {
  float height = -parent.gap;
  for_each_line(parent, [&](const Line& line) { height += parent.gap + line.height; });
  return std::max(0.0F, height);
}

/// The children's preferred sizes, added up and at their greatest.
struct Extent {
  Vec2 sum{};
  Vec2 greatest{};
  float min_content_sum = 0;
  float min_content_greatest = 0;
  float gaps = 0;
};

Extent extent_of_children(Node& parent) {
  Extent extent{.gaps = -parent.gap};
  for_each_in_flow(parent, [&](const Node& child) {
    const Vec2 size{preferred<AxisX>(child), preferred<AxisY>(child)};
    const float min_content = min_content_width(child);
    extent.sum = extent.sum + size;
    extent.greatest = {std::max(extent.greatest.x, size.x), std::max(extent.greatest.y, size.y)};
    extent.min_content_sum += min_content;
    extent.min_content_greatest = std::max(extent.min_content_greatest, min_content);
    extent.gaps += parent.gap;
  });
  extent.gaps = std::max(0.0F, extent.gaps);
  return extent;
}

void size_widths(Node& parent) {
  if (parent.flow == Flow::Row) {
    size_along<AxisX>(parent);
    return;
  }
  const float room = parent.flow == Flow::Grid ? cell_width(parent) : AxisX::inner_length(parent);
  for_each_in_flow(parent, [&](Node& child) {
    child.rect.width = length_within<AxisX>(child, room, AxisX::scrolls(parent));
  });
}

/// What the height of wrapped text depends on.
struct Wrapping {
  const Tree& tree;
  TextEngine& text;
  float window_scale = 1;
};

float text_height(const Wrapping& wrapping, const Node& node) {
  const float scale = wrapping.window_scale * node.zoom;
  if (!is_text_block(node)) {
    return static_cast<float>(wrapping.text.metrics(font_of(node)).line_height) / scale;
  }
  const float width = AxisX::inner_length(node) * scale;
  return TextBlock(wrapping.text, wrapping.tree, node, width).height() / scale;
}

/// What the content of a box takes vertically, now that it and its children have their widths.
void measure_height(const Wrapping& wrapping, Node& node) {
  float height = 0;
  if (node.has(Flag::Text)) height = text_height(wrapping, node);
  if (node.flow == Flow::Wrap || node.flow == Flow::Grid) {
    height = std::max(height, height_of_lines(node));
  } else {
    const Extent extent = extent_of_children(node);
    height = std::max(height,
                      node.flow == Flow::Column ? extent.sum.y + extent.gaps : extent.greatest.y);
  }
  node.content.y = height + node.padding.top + node.padding.bottom;
}

// Widths go down the tree and heights come back up, but only along the branches that wrap.
void resolve_wrapping(const Wrapping& wrapping, Node& node) {
  size_widths(node);
  for_each_child(node, [&](Node& child) {
    if (child.has(Flag::Floats)) size_floating_width(wrapping.tree, child);
    if (child.has(Flag::HeightForWidth)) resolve_wrapping(wrapping, child);
  });
  measure_height(wrapping, node);
}

[[gnu::noinline]] void spread_overflow(Node* parent) {
  for (; parent != nullptr && !parent->has(Flag::Overflows); parent = parent->parent()) {
    parent->set(Flag::Overflows);
    if (parent->has(Flag::Clip | Flag::OwnLayer)) break;
  }
}

/// Notes on a box, and those around it, when a child that has been placed may reach outside it.
class OverflowWatch {
 public:
  explicit OverflowWatch(Node& parent)
      : parent_(parent),
        min_{parent.rect.x - rounding, parent.rect.y - rounding},
        max_{parent.rect.right() + rounding, parent.rect.bottom() + rounding} {}

  void check(const Node& child) const {
    const Rect& rect = child.rect;
    const bool inside =
        rect.x >= min_.x && rect.y >= min_.y && rect.right() <= max_.x && rect.bottom() <= max_.y;
    if (inside && !child.has(Flag::Zooms | Flag::Overflows)) return;
    if (!inside || child.has(Flag::Zooms) || !child.has(Flag::Clip)) spread_overflow(&parent_);
  }

 private:
  Node& parent_;
  Vec2 min_;
  Vec2 max_;
};

void note_overflow(Node& child) { OverflowWatch(*child.parent()).check(child); }

template <class Axis>
void place_across(const Node& parent, Node& child, float start, float room) {
  Axis::length(child) = length_within<Axis>(child, room, Axis::scrolls(parent));
  Axis::start(child) = start + aligned(Axis::align(parent), room - Axis::length(child));
}

template <class Along, class Across>
[[gnu::flatten]] void place_in_sequence(Node& parent) {
  float at = Along::inner_start(parent) + aligned(Along::align(parent), size_along<Along>(parent));
  const float across_start = Across::inner_start(parent);
  const float across_room = Across::inner_length(parent);
  const OverflowWatch watch(parent);
  for_each_in_flow(parent, [&](Node& child) {
    Along::start(child) = at;
    at += Along::length(child) + parent.gap;
    place_across<Across>(parent, child, across_start, across_room);
    watch.check(child);
  });
}

void place_in_lines(Node& parent) {
  size_widths(parent);
  const bool grid = parent.flow == Flow::Grid;
  float y = AxisY::inner_start(parent);
  for_each_line(parent, [&](const Line& line) {
    float x = AxisX::inner_start(parent);
    if (!grid) x += aligned(parent.align_x, AxisX::inner_length(parent) - line.width);
    for (Node* child = line.first; child != line.end; child += child->span) {
      if (child->has(Flag::Floats)) continue;
      const float room = grid ? cell_width(parent) : child->rect.width;
      child->rect.x = x + aligned(parent.align_x, room - child->rect.width);
      x += room + parent.gap;
      place_across<AxisY>(parent, *child, y, line.height);
      note_overflow(*child);
    }
    y += line.height + parent.gap;
  });
}

void place_stacked(Node& parent) {
  for_each_in_flow(parent, [&](Node& child) {
    place_across<AxisX>(parent, child, AxisX::inner_start(parent), AxisX::inner_length(parent));
    place_across<AxisY>(parent, child, AxisY::inner_start(parent), AxisY::inner_length(parent));
    note_overflow(child);
  });
}

void place_children(Tree& tree, Node& parent) {
  switch (parent.flow) {
    case Flow::Row: place_in_sequence<AxisX, AxisY>(parent); break;
    case Flow::Column: place_in_sequence<AxisY, AxisX>(parent); break;
    case Flow::Wrap:
    case Flow::Grid: place_in_lines(parent); break;
    case Flow::Stack: place_stacked(parent); break;
  }
  if (!parent.has(Flag::HasFloats)) return;
  for_each_child(parent, [&](Node& child) {
    if (!child.has(Flag::Floats)) return;
    place_floating(tree, child);
    if (!child.has(Flag::OwnLayer)) note_overflow(child);
  });
}

}  // namespace

[[gnu::flatten]] void measure_children(Node& node) {
  const Extent extent = extent_of_children(node);
  Vec2 size = extent.greatest;
  float min_content = extent.min_content_greatest;
  switch (node.flow) {
    case Flow::Column: size.y = extent.sum.y + extent.gaps; break;
    case Flow::Row:
      size.x = extent.sum.x + extent.gaps;
      min_content = extent.min_content_sum + extent.gaps;
      break;
    case Flow::Wrap:
      size.x = extent.sum.x + extent.gaps;
      node.set(Flag::HeightForWidth);
      break;
    case Flow::Grid: {
      const auto columns = static_cast<float>(column_count(node));
      size = {(size.x + node.gap) * columns - node.gap, height_of_lines(node)};
      min_content = (min_content + node.gap) * columns - node.gap;
      break;
    }
    case Flow::Stack: break;
  }
  node.content = {std::max(node.content.x, size.x), std::max(node.content.y, size.y)};
  node.min_content_width = std::max(node.min_content_width, min_content);
}

void lay_out(Tree& tree, TextEngine& text, float window_scale) {
  Node& root = tree.nodes.front();
  root.rect = {0, 0, root.width.value, root.height.value};
  if (root.has(Flag::HeightForWidth)) resolve_wrapping({tree, text, window_scale}, root);

  // Parents come before their children, so one sweep places everything.
  for (Node* node = &root; root.contains(node);) {
    if (node->has(Flag::Measured)) tree.measured.push_back(tree.index_of(*node));
    if (node->has(Flag::OwnLayer)) add_layer(tree, *node);
    if (node->has(Flag::Replayed) && tree.region_of(*node).laid_out == node->rect) {
      node += node->span;
      continue;
    }
    if (node->span > 1) place_children(tree, *node);
    ++node;
  }
}

}  // namespace zui::detail
