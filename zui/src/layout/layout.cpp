#include "layout/layout.hpp"

#include <cmath>
#include <limits>
#include <span>

#include "layout/floating.hpp"
#include "layout/lines.hpp"
#include "layout/sizing.hpp"

namespace zui::detail {
namespace {

/// A box with any of these is laid out even when it is out of view.
constexpr Flag needs_layout = Flag::NeedsLayout | Flag::HeightForWidth | Flag::Overflows;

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
        min_{parent.rect.x - layout_rounding, parent.rect.y - layout_rounding},
        max_{parent.rect.right() + layout_rounding, parent.rect.bottom() + layout_rounding} {}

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

/// place_in_sequence() in one pass, for a column that starts at its top. It gives up, and returns
/// false, at a child whose height depends on the others'.
[[gnu::flatten]] bool place_from_top(Node& parent) {
  if (parent.align_y != Align::Auto && parent.align_y != Align::Start) return false;
  float y = AxisY::inner_start(parent);
  const float left = AxisX::inner_start(parent);
  const float room = AxisX::inner_length(parent);
  const OverflowWatch watch(parent);
  Node* const end = &parent + parent.span;
  for (Node* child = &parent + 1; child != end; child += child->span) {
    if (child->has(Flag::Floats)) continue;
    const Size::Rule rule = child->height.rule;
    if (rule == Size::Rule::Grow || rule == Size::Rule::Percent) return false;
    child->rect.y = y;
    child->rect.height = preferred<AxisY>(*child);
    y += child->rect.height + parent.gap;
    place_across<AxisX>(parent, *child, left, room);
    watch.check(*child);
  }
  return true;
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
    case Flow::Column:
      if (!place_from_top(parent)) place_in_sequence<AxisY, AxisX>(parent);
      break;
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

/// The heights between which a box can be seen, in its own units.
struct View {
  float top = -std::numeric_limits<float>::infinity();
  float bottom = std::numeric_limits<float>::infinity();

  bool misses(const Rect& rect) const { return rect.y > bottom || rect.bottom() < top; }
};

/// Defers `first`, and the siblings after it for as long as they are out of view. Returns their
/// end.
Node* defer_run(Tree& tree, Node& first, const Node* end, const View& view) {
  Node* at = &first;
  for (; at != end && !at->has(needs_layout) && view.misses(at->rect); at += at->span) {
    at->set(Flag::Deferred);
    at->bookmark = at->span;
  }
  first.bookmark = static_cast<std::uint32_t>(at - &first);
  const std::uint32_t index = tree.index_of(first);
  tree.out_of_view.push_back({index, index + first.bookmark});
  return at;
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
  const Node* const end = &parent + parent.span;
  for (Node* child = &parent + 1; child != end;) {
    if (!child->has(needs_layout) && view.misses(child->rect)) {
      child = defer_run(tree, *child, end, view);
      continue;
    }
    if (child->span > 1 || child->has(needs_layout | Flag::Deferred)) {
      place_within(tree, *child, view, window_scale);
    }
    child += child->span;
  }
}

void place_deferred(Tree& tree, Node& root) {
  for (Node& node : std::span(&root, root.span)) {
    node.clear(Flag::Deferred);
    if (node.span > 1) place_children(tree, node);
  }
}

}  // namespace

void lay_out(Tree& tree, TextEngine& text, float window_scale) {
  Node& root = tree.nodes.front();
  root.rect = {0, 0, root.width.value, root.height.value};
  if (root.has(Flag::HeightForWidth)) measure_wrapped(tree, text, window_scale);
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
