#pragma once

#include <zui/ui/trace.hpp>

#include "tree/tree.hpp"

namespace zui::detail {

/// Follows the painting of a tree, and gives each quad and text to the box that made it.
class Tracer {
 public:
  Tracer(const Tree& tree, float window_scale, FrameTrace& trace)
      : tree_(tree), window_scale_(window_scale), trace_(trace) {}

  /// `node` painted whatever is new since the last call, up to the quad `end`.
  void attribute(const Node& node, std::uint32_t end);
  /// Likewise, where what is new is the node's own text.
  void attribute_text(const Node& node, std::uint32_t end);
  void find_undescribed(Id window);
  /// For the QuadWriter to add to.
  std::vector<TracedText>& texts() { return trace_.texts; }

 private:
  bool is_cut_off(const Node& node, const PixelRect& ink) const;

  const Tree& tree_;
  float window_scale_;
  FrameTrace& trace_;
  std::size_t texts_attributed_ = 0;
};

}  // namespace zui::detail
