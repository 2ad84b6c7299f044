#pragma once

// The sizing rules along one axis, written once for both.

#include <algorithm>

#include "tree/node.hpp"

namespace zui::detail {

struct AxisX {
  static const Size& rule(const Node& n) { return n.width; }
  static float content(const Node& n) { return n.content.x; }
  static float& start(Node& n) { return n.rect.x; }
  static float& length(Node& n) { return n.rect.width; }
  static float inner_start(const Node& n) { return n.rect.x + n.padding.left - n.scroll.x; }
  static float inner_length(const Node& n) {
    return std::max(0.0F, n.rect.width - n.padding.left - n.padding.right);
  }
  static Align align(const Node& n) { return n.align_x; }
  static bool scrolls(const Node& n) { return n.has(Flag::ScrollsX); }
  static constexpr bool shrinks = true;
};

struct AxisY {
  static const Size& rule(const Node& n) { return n.height; }
  static float content(const Node& n) { return n.content.y; }
  static float& start(Node& n) { return n.rect.y; }
  static float& length(Node& n) { return n.rect.height; }
  static float inner_start(const Node& n) { return n.rect.y + n.padding.top - n.scroll.y; }
  static float inner_length(const Node& n) {
    return std::max(0.0F, n.rect.height - n.padding.top - n.padding.bottom);
  }
  static Align align(const Node& n) {
    const bool in_rows = n.flow == Flow::Row || n.flow == Flow::Wrap || n.flow == Flow::Grid;
    return n.align_y == Align::Auto && in_rows ? Align::Center : n.align_y;
  }
  static bool scrolls(const Node& n) { return n.has(Flag::ScrollsY); }
  static constexpr bool shrinks = false;
};

/// Calls `visit` for each child that takes part in the parent's flow.
template <class Visit>
void for_each_in_flow(Node& parent, Visit visit) {
  for_each_child(parent, [&](Node& child) {
    if (!child.has(Flag::Floats)) visit(child);
  });
}

/// The minimum wins over the maximum, and over a NaN.
inline float limited(const Size& size, float length) {
  return std::max(size.min, std::min(length, size.max));
}

/// The length that a box asks for, before its parent has one.
template <class Axis>
float preferred(const Node& node) {
  const Size& size = Axis::rule(node);
  return limited(size, size.rule == Size::Rule::Fixed ? size.value : Axis::content(node));
}

/// The width down to which a box shrinks.
inline float min_content_width(const Node& node) {
  return limited(node.width,
                 node.width.rule == Size::Rule::Fixed ? node.width.value : node.min_content_width);
}

/// A box's length where it has `room` to itself. In a scrolled axis nothing shrinks.
template <class Axis>
float length_within(const Node& node, float room, bool scrolled) {
  const Size& size = Axis::rule(node);
  const float content = Axis::content(node);
  switch (size.rule) {
    case Size::Rule::Fixed: return limited(size, size.value);
    case Size::Rule::Percent: return limited(size, room * size.value / 100);
    case Size::Rule::Grow: return limited(size, scrolled ? std::max(room, content) : room);
    case Size::Rule::Fit: break;
  }
  if (!Axis::shrinks || scrolled) return limited(size, content);
  return limited(size, std::min(content, std::max(room, node.min_content_width)));
}

/// Gives a child with Flag::Bleeds the whole width of its parent, padding included.
inline void bleed(Node& child) {
  child.rect.x = child.parent()->rect.x;
  child.rect.width = length_within<AxisX>(child, child.parent()->rect.width, false);
}

/// How far in something starts that leaves `spare` unused. What does not fit starts at the start.
inline float aligned(Align align, float spare) {
  if (align == Align::Center) return std::max(0.0F, spare / 2);
  return align == Align::End ? std::max(0.0F, spare) : 0;
}

/// Shares `room` among the growing children by weight. A child that meets a limit keeps it, and the
/// others share again. Returns what they take together.
template <class Axis>
float share_among_growing(Node& parent, float room, float weight) {
  const bool scrolled = Axis::scrolls(parent);
  const auto for_each_free = [&](auto visit) {
    for_each_in_flow(parent, [&](Node& child) {
      if (Axis::rule(child).rule == Size::Rule::Grow && !child.has(Flag::Frozen)) visit(child);
    });
  };
  float frozen = 0;
  while (true) {
    const float unit = weight > 0 ? std::max(0.0F, room - frozen) / weight : 0;
    float excess = 0;
    float taken = 0;
    for_each_free([&](Node& child) {
      const float share = unit * Axis::rule(child).value;
      Axis::length(child) = length_within<Axis>(child, share, scrolled);
      excess += Axis::length(child) - share;
      taken += Axis::length(child);
    });
    if (!(excess > 0 || excess < 0)) return frozen + taken;
    // Only the limits that push the total the way it is out are certain to hold in the end.
    for_each_free([&](Node& child) {
      const float over = Axis::length(child) - unit * Axis::rule(child).value;
      if (excess > 0 ? over <= 0 : over >= 0) return;
      child.set(Flag::Frozen);
      frozen += Axis::length(child);
      weight -= Axis::rule(child).value;
    });
  }
}

/// Takes up to `excess` from the children that fit their content, each by how much it can spare.
inline float shrink_children(Node& parent, float excess) {
  const auto spare = [](const Node& child) {
    return child.width.rule == Size::Rule::Fit ? child.rect.width - min_content_width(child) : 0;
  };
  float total = 0;
  for_each_in_flow(parent, [&](const Node& child) { total += spare(child); });
  if (!(total > 0)) return 0;
  const float part = std::min(1.0F, excess / total);
  for_each_in_flow(parent, [&](Node& child) { child.rect.width -= spare(child) * part; });
  return total * part;
}

/// Sizes the children along the axis in which they follow one another. Returns the room left.
template <class Axis>
float size_along(Node& parent) {
  float gaps = -parent.gap;
  float used = 0;
  float weight = 0;
  float parts = 0;
  bool grows = false;
  for_each_in_flow(parent, [&](Node& child) {
    const Size& size = Axis::rule(child);
    gaps += parent.gap;
    if (size.rule == Size::Rule::Grow) {
      child.clear(Flag::Frozen);
      weight += size.value;
      grows = true;
    } else if (size.rule == Size::Rule::Percent) {
      ++parts;
    } else {
      used += Axis::length(child) = preferred<Axis>(child);
    }
  });
  const float room = Axis::inner_length(parent) - gaps;
  if (parts > 0) {
    for_each_in_flow(parent, [&](Node& child) {
      if (Axis::rule(child).rule != Size::Rule::Percent) return;
      used += Axis::length(child) = length_within<Axis>(child, std::max(0.0F, room), false);
    });
  }
  if (grows) used += share_among_growing<Axis>(parent, room - used, weight);
  constexpr float rounding = 1e-3F;
  if (Axis::shrinks && used > room + rounding && !Axis::scrolls(parent)) {
    used -= shrink_children(parent, used - room);
  }
  return room - used;
}

}  // namespace zui::detail
