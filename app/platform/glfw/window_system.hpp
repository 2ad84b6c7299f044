#pragma once

#include <memory>

// What GLFW does not tell of the system that it runs on.
namespace zui::detail {

bool on_x11();
bool on_wayland();

/// X11's scale, Xft.dpi, which GLFW reads only once. A change ends glfwWaitEvents().
class ScaleWatcher {
 public:
  virtual ~ScaleWatcher() = default;
  virtual float scale() const = 0;
};

/// Null where GLFW follows the scale itself. Let go of it before GLFW ends.
std::shared_ptr<ScaleWatcher> watch_scale();

}  // namespace zui::detail
