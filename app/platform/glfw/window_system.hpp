#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <zui/base/rect.hpp>

// What GLFW does not tell of the system that it runs on.
namespace zui::detail {

bool on_x11();
bool on_wayland();

/// On Windows, keeps the pointer within a part of the screen, or frees it. Without this, Wine sends
/// no more of a drag's events once the program has moved the pointer.
void confine_pointer(std::optional<PixelRect> area);

/// Keeps an X11 window or an HWND in front of another, or with zero, no longer. It does nothing on
/// Wayland.
void set_native_owner(std::uintptr_t window, std::uintptr_t owner);

/// X11's scale, Xft.dpi, which GLFW reads only once. A change ends glfwWaitEvents().
class ScaleWatcher {
 public:
  virtual ~ScaleWatcher() = default;
  virtual float scale() const = 0;
};

/// Null where GLFW follows the scale itself. Let go of it before GLFW ends.
std::shared_ptr<ScaleWatcher> watch_scale();

}  // namespace zui::detail
