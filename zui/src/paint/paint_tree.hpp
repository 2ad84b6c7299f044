#pragma once

#include <zui/base/rect.hpp>

namespace zui::detail {

class Core;

/// Turns the finished tree into the frame's draw list.
void paint_tree(Core& self, PixelVec size);

}  // namespace zui::detail
