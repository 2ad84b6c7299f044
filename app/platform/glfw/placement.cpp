// Where a GlfwWindow is on the desktop.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <GLFW/glfw3.h>

#include "platform/glfw/glfw_window.hpp"
#include "platform/glfw/window_system.hpp"
#include "platform/on_screen.hpp"

namespace zui::detail {
namespace {

/// What the desktop's panels leave of each monitor.
std::vector<PixelRect> work_areas() {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  std::vector<PixelRect> areas;
  for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
    PixelRect area;
    glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
    if (!area.empty()) areas.push_back(area);
  }
  return areas;
}

PixelVec rounded(Vec2d value) {
  return Vec2d{std::round(value.x), std::round(value.y)}.as<std::int32_t>();
}

}  // namespace

void GlfwWindow::find_origin() {
  current_state.has_origin = !on_wayland();
  if (!current_state.has_origin) return;
  glfwGetWindowPos(handle_, &current_state.origin.x, &current_state.origin.y);
}

void GlfwWindow::place(const WindowPlacement& placement) {
  if (shown_ && current_state.maximized) glfwRestoreWindow(handle_);
  const auto in_units = [&] {
    return rounded(placement.size.as<double>() * (current_state.scale / current_state.pixel_ratio));
  };
  PixelVec size = in_units();
  if (current_state.has_origin) {
    const PixelVec wanted =
        placement.position
            ? rounded(placement.position->as<double>() * (1 / current_state.pixel_ratio))
            : current_state.origin;
    int title = 0;
    glfwGetWindowFrameSize(handle_, nullptr, &title, nullptr, nullptr);
    const std::vector<PixelRect> screens = work_areas();
    // On Windows the first move may bring another monitor's scale, and so another size.
    for (int round = 0; round < 2; ++round) {
      size = in_units();
      const PixelRect rect =
          on_screen({wanted.x, wanted.y - title, size.x, size.y + title}, screens);
      size = {rect.width, rect.height - title};
      if (!placement.position) break;
      current_state.origin = {rect.x, rect.y + title};
      glfwSetWindowPos(handle_, rect.x, rect.y + title);
    }
  }
  size = {std::max(1, size.x), std::max(1, size.y)};
  const PixelVec pixels = rounded(size.as<double>() * current_state.pixel_ratio);
  fit_ = {wanted_size_ = placement.size.as<double>(), pixels};
  if (pixels != current_state.pixels) {
    glfwSetWindowSize(handle_, size.x, size.y);
    set_pixels(pixels);
  }
  current_state.maximized = placement.maximized;
  if (shown_ && placement.maximized) glfwMaximizeWindow(handle_);
}

void GlfwWindow::set_owner(const Window* owner) {
  set_native_owner(native_handle(), owner != nullptr ? owner->native_handle() : 0);
}

void GlfwWindow::raise() {
  // Wayland lets no program take the focus.
  if (!current_state.has_origin) return;
  if (current_state.minimized) glfwRestoreWindow(handle_);
  glfwFocusWindow(handle_);
}

}  // namespace zui::detail
