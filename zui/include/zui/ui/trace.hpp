#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <zui/render_data/draw_list.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// One line of text or one icon, as it was painted. Rectangles are in physical pixels.
struct TracedText {
  /// With any ellipsis.
  std::string shown{};
  /// Around its glyphs, before any clipping.
  PixelRect ink{};
  Color color{};
  /// Its glyphs in the draw list. It has none when it is out of view.
  std::uint32_t first_quad = 0;
  std::uint32_t quad_count = 0;
  /// The nearest node of the semantic tree, and where the box that painted it was declared.
  Id owner = Id::None;
  CallSite site{};
  bool disabled = false;
  /// Some of it is lost to an ellipsis, or past an edge that no scrolling moves it back from.
  bool cut_off = false;
};

/// A box that takes input but is not in the semantic tree.
struct UndescribedControl {
  Rect rect{};
  CallSite site{};
};

/// A frame's picture, with where each part of it came from.
struct FrameTrace {
  DrawList list{};
  /// For each quad, the nearest node of the semantic tree.
  std::vector<Id> owners{};
  std::vector<TracedText> texts{};
  /// It leaves out a box that only stops clicks from passing through what it holds, and one that
  /// has a shortcut.
  std::vector<UndescribedControl> undescribed{};
};

}  // namespace zui
