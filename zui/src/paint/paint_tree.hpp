#pragma once

#include <zui/ui/trace.hpp>

#include "paint/paint_context.hpp"

namespace zui::detail {

/// Heads a deferred paint in the arena; its theme, if it has one, and its closure follow.
struct PaintRecord {
  PaintCall call = nullptr;
  /// The distance to another record of the box, or zero; link_paint() says to which.
  std::uint32_t to_next = 0;
  std::uint32_t themed = 0;
};

struct PaintTheme {
  const Theme* theme = nullptr;
};

/// Puts the record at `offset` after those that `node` has.
void link_paint(Arena& bytes, const Node& node, std::uint32_t offset);

/// Adds a deferred paint to `node`, after those that it already has. A null `theme` means the
/// window's.
[[gnu::always_inline]] inline void append_paint(Arena& bytes, Node& node, PaintCall call,
                                                std::span<const std::byte> closure,
                                                const Theme* theme) {
  const std::uint32_t offset = bytes.add_members<PaintRecord>(call, 0U, theme != nullptr ? 1U : 0U);
  if (theme != nullptr) bytes.add_value(PaintTheme{theme});
  bytes.add({reinterpret_cast<const char*>(closure.data()), closure.size()});
  if (node.has(Flag::Paints)) return link_paint(bytes, node, offset);
  node.set(Flag::Paints);
  node.paints = offset;
}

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
