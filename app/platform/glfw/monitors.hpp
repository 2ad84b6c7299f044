#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <GLFW/glfw3.h>

#include <zui/base/rect.hpp>

namespace zui::detail {

struct Monitor {
  /// In the screen's units.
  PixelRect area{};
  /// In hertz, or zero if it is unknown.
  int refresh_rate = 0;
};

inline std::vector<Monitor> list_monitors() {
  int count = 0;
  GLFWmonitor** handles = glfwGetMonitors(&count);
  std::vector<Monitor> monitors;
  for (GLFWmonitor* handle : std::span(handles, static_cast<std::size_t>(count))) {
    const GLFWvidmode* mode = glfwGetVideoMode(handle);
    if (mode == nullptr) continue;
    Monitor& monitor =
        monitors.emplace_back(Monitor{{0, 0, mode->width, mode->height}, mode->refreshRate});
    glfwGetMonitorPos(handle, &monitor.area.x, &monitor.area.y);
  }
  return monitors;
}

inline std::optional<Monitor> monitor_at(std::span<const Monitor> monitors, PixelVec point) {
  const auto found = std::ranges::find_if(
      monitors, [&](const Monitor& monitor) { return monitor.area.contains(point); });
  return found != monitors.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace zui::detail
