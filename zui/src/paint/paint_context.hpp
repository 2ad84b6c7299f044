#pragma once

#include "paint/contours.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// All that painting one finished tree depends on.
struct PaintContext {
  /// Painting writes only each Region::painted.
  Tree& tree;
  const Theme& theme;
  TextEngine& text;
  PathScratch& paths;
  /// Physical pixels for each logical one, without any zoom.
  float window_scale = 1;
  /// The focused box while the keyboard is in use, or null.
  const Node* visible_focus = nullptr;
  /// The OS window to paint.
  Id window = Id::None;
};

}  // namespace zui::detail
