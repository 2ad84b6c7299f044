#include "layout/layout.hpp"

#include <cmath>
#include <limits>
#include <span>

#include "layout/floating.hpp"
#include "layout/sizing.hpp"
#include "tree/number.hpp"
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
  /// Those of all the children, floating or not.
  Flag flags{};
};

Extent extent_of_children(const Node& parent) {
  // Not in an Extent, which the compiler would keep in memory.
  float width = 0;
  float height = 0;
  float widest = 0;
  float tallest = 0;
  float min_content_sum = 0;
  float min_content_greatest = 0;
  float gaps = -parent.gap;
  Flag flags{};
  for_each_child(parent, [&](const Node& child) {
    flags = flags | child.flags;
    if (child.has(Flag::Floats)) return;
    if (child.height.rule == Size::Rule::Percent) [[unlikely]]
      flags = flags | Flag::NeedsLayout;
    const Vec2 size{preferred<AxisX>(child), preferred<AxisY>(child)};
    const float min_content = min_content_width(child);
    width += size.x;
    height += size.y;
    widest = std::max(widest, size.x);
    tallest = std::max(tallest, size.y);
    min_content_sum += min_content;
    min_content_greatest = std::max(min_content_greatest, min_content);
    gaps += parent.gap;
  });
  return {{width, height},      {widest, tallest},    min_content_sum,
          min_content_greatest, std::max(0.0F, gaps), flags};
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
  const float scale = wrapping.tree.scale_of(node, wrapping.window_scale) * node.zoom;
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

void bleed(Node& child) {
  child.rect.x = child.parent()->rect.x;
  child.rect.width = length_within<AxisX>(child, child.parent()->rect.width, false);
}

// Widths go down the tree and heights come back up, but only along the branches that wrap.
void resolve_wrapping(const Wrapping& wrapping, Node& node) {
  // Text that has all the width it wants is as high as it was found to be.
  if (node.span == 1 && node.content.x <= node.rect.width && !node.has(Flag::Wrapped)) return;
  node.set(Flag::Wrapped);
  size_widths(node);
  for_each_child(node, [&](Node& child) {
    if (child.has(Flag::Floats | Flag::Bleeds)) {
      child.has(Flag::Floats) ? size_floating_width(wrapping.tree, child) : bleed(child);
    }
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
    if (!child.has(Flag::Floats | Flag::Bleeds)) return;
    child.has(Flag::Floats) ? place_floating(tree, child) : bleed(child);
    if (!child.has(Flag::OwnLayer)) note_overflow(child);
  });
}

struct Content {
  Vec2 size{};
  float min_width = 0;
};

/// What the children take together. It also passes on the flags that stand for a whole subtree.
Content measure_children(Node& node) {
  const Extent extent = extent_of_children(node);
  node.set(extent.flags & (Flag::HeightForWidth | Flag::NeedsLayout | Flag::Unmeasured));
  Content content{extent.greatest, extent.min_content_greatest};
  auto& [size, min_content] = content;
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
  return content;
}

/// Whether the children of a measured box may end up above or below it.
bool may_overflow_vertically(const Node& node) {
  const Size::Rule rule = node.height.rule;
  const bool own_height = rule == Size::Rule::Fit || rule == Size::Rule::Fixed;
  const float least_height = own_height ? preferred<AxisY>(node) : node.height.min;
  return !(node.content.y <= least_height) ||
         std::min({node.gap, node.padding.top, node.padding.bottom}) < 0;
}

/// The heights between which a box can be seen, in its own units.
struct View {
  float top = -std::numeric_limits<float>::infinity();
  float bottom = std::numeric_limits<float>::infinity();

  bool misses(const Rect& rect) const { return rect.y > bottom || rect.bottom() < top; }
};

void defer(Tree& tree, Node& node) {
  node.set(Flag::Deferred);
  const std::uint32_t index = tree.index_of(node);
  if (tree.out_of_view.empty() || tree.out_of_view.back().end != index) {
    tree.out_of_view.push_back({index, index});
  }
  tree.out_of_view.back().end += node.span;
}

/// Places what lies within `parent`, which has its own rectangle.
void place_within(Tree& tree, Node& parent, View view, float window_scale) {
  constexpr Flag unusual =
      Flag::Measured | Flag::OwnLayer | Flag::Zooms | Flag::Region | Flag::Clip | Flag::Deferred;
  if (parent.has(unusual)) {
    parent.clear(Flag::Deferred);
    if (parent.has(Flag::Measured)) tree.measured.push_back(tree.index_of(parent));
    if (parent.has(Flag::OwnLayer)) add_layer(tree, parent);
    if (parent.has(Flag::Window)) window_scale = tree.scale_of(parent, window_scale);
    if (parent.has(Flag::Replayed) && tree.region_of(parent).laid_out == parent.rect) return;
    // A region's layout is kept while its rectangle is, whatever becomes of the clips around it.
    if (parent.has(Flag::OwnLayer | Flag::Zooms | Flag::Region)) view = {};
    if (parent.has(Flag::Clip)) {
      // Edges are snapped to pixels before they are compared for painting.
      const float margin = 2 / (window_scale * parent.zoom);
      view = {std::max(view.top, parent.rect.y - margin),
              std::min(view.bottom, parent.rect.bottom() + margin)};
    }
  }
  if (parent.span == 1) return;
  place_children(tree, parent);
  for_each_child(parent, [&](Node& child) {
    const bool needed = child.has(Flag::NeedsLayout | Flag::HeightForWidth | Flag::Overflows);
    if (!needed && view.misses(child.rect)) return defer(tree, child);
    if (child.span > 1 || needed || child.has(Flag::Deferred)) {
      place_within(tree, child, view, window_scale);
    }
  });
}

void place_deferred(Tree& tree, Node& root) {
  for (Node& node : std::span(&root, root.span)) {
    node.clear(Flag::Deferred);
    if (node.span > 1) place_children(tree, node);
  }
}

}  // namespace

[[gnu::flatten]] void measure(Node& node) {
  if (node.span == 1) return measure_leaf(node, total(node.padding));
  const auto [size, min_content] = measure_children(node);
  const float least = std::max(std::min(node.content.x, min_text_width), min_content);
  node.content = {std::max(node.content.x, size.x), std::max(node.content.y, size.y)};
  add_padding(node, total(node.padding), least);
  node.set(Flag::NeedsLayout, may_overflow_vertically(node));
}

void measure_fully(Tree& tree, const Node& box, TextEngine& text, float window_scale) {
  if (!box.has(Flag::Unmeasured)) return;
  Node& node = tree.nodes[tree.index_of(box)];
  float width = 0;
  if (node.span > 1) {
    for_each_child(node,
                   [&](const Node& child) { measure_fully(tree, child, text, window_scale); });
    width = measure_children(node).size.x;
  }
  if (std::string number;
      node.has(Flag::Text) && !node.has(Flag::Caption) && !is_text_block(node)) {
    const TextExtent line = text.measure(text_of(tree, node, number), font_of(node));
    width = std::max(width, line.width / (tree.scale_of(node, window_scale) * node.zoom));
  }
  node.content.x = std::max(node.content.x, width + total(node.padding).x);
  node.clear(Flag::Unmeasured);
}

void lay_out(Tree& tree, TextEngine& text, float window_scale) {
  Node& root = tree.nodes.front();
  root.rect = {0, 0, root.width.value, root.height.value};
  if (root.has(Flag::HeightForWidth)) resolve_wrapping({tree, text, window_scale}, root);
  tree.out_of_view.clear();
  place_within(tree, root, {}, window_scale);
  tree.out_of_view.push_back(no_nodes);
}

const Node* with_layout(Tree& tree, const Node* node) {
  if (node == nullptr || node->has(Flag::NeedsLayout)) return node;
  Node* outermost = nullptr;
  for (Node* at = tree.nodes[tree.index_of(*node)].parent(); at != nullptr; at = at->parent()) {
    if (at->has(Flag::Deferred)) outermost = at;
  }
  if (outermost != nullptr) place_deferred(tree, *outermost);
  return node;
}

void finish_layout(Tree& tree) {
  for (Node& node : tree.nodes) {
    if (node.has(Flag::Deferred)) place_deferred(tree, node);
  }
}

}  // namespace zui::detail
