#pragma once

#include <zui/ui/trace.hpp>

#include "paint/paint_context.hpp"

namespace zui::detail {

/// Adds a deferred paint to `node`, after those that it already has. A null `theme` means the
/// window's.
void append_paint(Arena& bytes, Node& node, PaintCall call, std::span<const std::byte> closure,
                  std::string_view tail, const Theme* theme);

/// The last frame's draw list, from which retained regions copy their quads.
struct PaintCache {
  DrawList previous;
  /// That of the list being painted, or last painted.
  std::uint64_t serial = 1;
  /// Paints each region anyway, and adds to `stale` those whose copy would have differed.
  bool check = false;
  std::vector<CallSite> stale;
};

/// Turns the tree into `list`, which must be the list of the last call.
void paint_tree(const PaintContext& context, PixelVec size, PaintCache& cache, DrawList& list);
/// Paints the tree of `painted` again, with no effect on what retained regions remember.
FrameTrace trace_tree(const PaintContext& context, const DrawList& painted);

}  // namespace zui::detail
