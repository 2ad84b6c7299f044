#pragma once

#include <cstdint>

namespace zui::detail {

/// Whether GLFW, which must have started, runs on X11 and not on Wayland.
bool on_x11();
/// From GLFW's scancode.
inline std::uint32_t kernel_key_code(int scancode) {
  return static_cast<std::uint32_t>(on_x11() ? scancode - 8 : scancode);
}
std::uint32_t keysym_of(int scancode, bool shift);

}  // namespace zui::detail
