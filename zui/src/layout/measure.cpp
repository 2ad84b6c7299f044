// The first half of layout: what each box's content takes, from the leaves up.

#include <algorithm>
#include <string>

#include "layout/floating.hpp"
#include "layout/layout.hpp"
#include "layout/lines.hpp"
#include "tree/number.hpp"
#include "tree/text.hpp"

namespace zui::detail {
namespace {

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

void measure_wrapped(Tree& tree, TextEngine& text, float window_scale) {
  resolve_wrapping({tree, text, window_scale}, tree.nodes.front());
}

}  // namespace zui::detail
