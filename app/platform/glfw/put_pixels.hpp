#pragma once

#include <zui/render/device.hpp>

struct GLFWwindow;

namespace zui::detail {

using PutPixels = decltype(render::WindowSurface::put_pixels);

/// What copies pixels into `window` from any one thread, over a connection of its own. It is empty
/// unless the window is on X11, with eight bits for each colour.
PutPixels put_pixels_for(GLFWwindow* window);

}  // namespace zui::detail
