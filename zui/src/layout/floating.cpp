#include "layout/floating.hpp"

#include "layout/sizing.hpp"

namespace zui::detail {
namespace {

struct Interval {
  float start = 0;
  float length = 0;
};

/// Where a floating box goes along one axis.
struct Placement {
  Interval base{};
  float anchor = 0;
  float pivot = 0;
  float offset = 0;

  float start_of(float length) const {
    return base.start + base.length * anchor - length * pivot + offset;
  }
  Placement mirrored() const { return {base, 1 - anchor, 1 - pivot, -offset}; }
};

float overhang(float start, float length, Interval bounds) {
  return std::max(0.0F, bounds.start - start) +
         std::max(0.0F, start + length - bounds.start - bounds.length);
}

float start_inside(const Placement& placement, float length, Interval bounds, bool may_mirror) {
  float start = placement.start_of(length);
  if (may_mirror && placement.anchor != placement.pivot) {
    const float other = placement.mirrored().start_of(length);
    if (overhang(other, length, bounds) < overhang(start, length, bounds)) start = other;
  }
  return std::max(bounds.start, std::min(start, bounds.start + bounds.length - length));
}

Rect base_of(const Tree& tree, const Node& node, const Floating& floating) {
  return (floating.on_window ? tree.root_of(node) : *node.parent()).rect_at(node.zoom);
}

// A floating box that fits its content is not squeezed by its parent, only by what it must stay in.
template <class Axis>
float floating_length(const Node& node, const Floating& floating, float base, float window) {
  float length = length_within<Axis>(node, base, Axis::rule(node).rule == Size::Rule::Fit);
  if (floating.keep_inside) length = std::min(length, base);
  return node.has(Flag::OwnLayer) ? std::min(length, window) : length;
}

}  // namespace

void size_floating_width(const Tree& tree, Node& node) {
  const auto floating = tree.bytes.read<Floating>(node.floating);
  node.rect.width = floating_length<AxisX>(node, floating, base_of(tree, node, floating).width,
                                           tree.root_of(node).rect_at(node.zoom).width);
}

void place_floating(const Tree& tree, Node& node) {
  const auto floating = tree.bytes.read<Floating>(node.floating);
  const Rect window = tree.root_of(node).rect_at(node.zoom);
  const Rect base = base_of(tree, node, floating);
  Rect& rect = node.rect;
  size_floating_width(tree, node);
  rect.height = floating_length<AxisY>(node, floating, base.height, window.height);

  const Placement x{{base.x, base.width}, floating.anchor.x, floating.pivot.x, floating.offset.x};
  const Placement y{{base.y, base.height}, floating.anchor.y, floating.pivot.y, floating.offset.y};
  if (node.has(Flag::OwnLayer)) {
    rect.x = start_inside(x, rect.width, {0, window.width}, !floating.on_window);
    rect.y = start_inside(y, rect.height, {0, window.height}, !floating.on_window);
  } else if (floating.keep_inside) {
    rect.x = start_inside(x, rect.width, x.base, false);
    rect.y = start_inside(y, rect.height, y.base, false);
  } else {
    rect.x = x.start_of(rect.width);
    rect.y = y.start_of(rect.height);
  }
}

void add_layer(Tree& tree, const Node& node) {
  const auto layer_of = [&](std::uint32_t index) {
    return tree.bytes.read<Floating>(tree.nodes[index].floating).layer;
  };
  const std::uint32_t index = tree.index_of(node);
  tree.layers.insert(std::ranges::upper_bound(tree.layers, layer_of(index), {}, layer_of), index);
}

}  // namespace zui::detail
