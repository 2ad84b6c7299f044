#pragma once

struct wl_display;

// Weak, since a GLFW built for X11 alone lacks the first, and one before 3.4 the second.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] wl_display* glfwGetWaylandDisplay();
extern "C" [[gnu::weak]] int glfwGetPlatform();
// NOLINTEND(readability-identifier-naming)

namespace zui::detail {

/// GLFW's connection, or null where it does not run on Wayland.
inline wl_display* wayland_display() {
  constexpr int glfw_platform_wayland = 0x00060003;
  if (glfwGetPlatform != nullptr && glfwGetPlatform() != glfw_platform_wayland) return nullptr;
  return glfwGetWaylandDisplay != nullptr ? glfwGetWaylandDisplay() : nullptr;
}

}  // namespace zui::detail
