#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <zui/render_data/draw_list.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// One line of text or one icon, as it was painted.
struct TracedText {
  std::string shown{};           ///< The visible text, with any ellipsis.
  PixelRect ink{};               ///< The glyphs' bounds before clipping, in physical pixels.
  Color color{};                 ///< The text's colour.
  std::uint32_t first_quad = 0;  ///< The index of its first glyph in DrawList::quads.
  std::uint32_t quad_count = 0;  ///< The number of glyphs. Zero when the text is out of view.
  Id owner = Id::None;           ///< The nearest node of the semantic tree.
  CallSite site{};               ///< Where the box that painted the text was declared.
  bool disabled = false;         ///< That box is disabled.
  /// Part of the text is lost to an ellipsis, or is clipped where scrolling cannot reveal it.
  bool cut_off = false;
};

/// A box that takes input but has no semantics, so screen readers cannot find it.
struct UndescribedControl {
  Rect rect{};      ///< In logical window pixels.
  CallSite site{};  ///< Where the box was declared.
};

/// A frame's draw list, with the source of each part. See Context::trace().
struct FrameTrace {
  DrawList list{};                  ///< What was painted.
  std::vector<Id> owners{};         ///< For each quad, the nearest node of the semantic tree.
  std::vector<TracedText> texts{};  ///< Every line of text and every icon.
  /// Controls without semantics, except click-blocking containers and boxes with a shortcut.
  std::vector<UndescribedControl> undescribed{};
};

}  // namespace zui
