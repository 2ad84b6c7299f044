#pragma once

#include <X11/Xlib.h>

struct GLFWwindow;

// Weak, since a GLFW built for Wayland alone lacks the first two, and one before 3.4 the third.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] Display* glfwGetX11Display();
extern "C" [[gnu::weak]] Window glfwGetX11Window(GLFWwindow* window);
extern "C" [[gnu::weak]] int glfwGetPlatform();
// NOLINTEND(readability-identifier-naming)

namespace zui::detail {

/// GLFW's connection, or null where it does not run on X11.
inline Display* x11_display() {
  // On another platform the question is an error, which a host's error callback would hear of.
  constexpr int glfw_platform_x11 = 0x00060004;
  if (glfwGetPlatform != nullptr && glfwGetPlatform() != glfw_platform_x11) return nullptr;
  return glfwGetX11Display != nullptr ? glfwGetX11Display() : nullptr;
}

}  // namespace zui::detail
