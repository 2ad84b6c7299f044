#pragma once

#include <span>

#include <zui/base/rect.hpp>

namespace zui::detail {

/// `window` if each of its corners lies on one of `screens`. Otherwise it is moved, and if need be
/// shrunk, onto the screen that shows most of it or else is nearest.
PixelRect on_screen(const PixelRect& window, std::span<const PixelRect> screens);

}  // namespace zui::detail
