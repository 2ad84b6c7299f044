#pragma once

#include <zui/base/rect.hpp>
#include <zui/ui/trace.hpp>

namespace zui::detail {

class Core;

/// Turns the finished tree into the frame's draw list.
void paint_tree(Core& self, PixelVec size);
/// Paints it again, with no effect on that list or on what retained regions remember.
FrameTrace trace_tree(Core& self);

}  // namespace zui::detail
