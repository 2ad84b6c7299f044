#include "platform/linux/native_window.hpp"

#include "platform/glfw/input_method.hpp"

#ifdef ZUI_WITH_X11

#include <X11/XKBlib.h>

#include "platform/linux/glfw_x11.hpp"

namespace zui::detail {

bool on_x11() { return x11_display() != nullptr; }

std::uintptr_t native_handle_of(GLFWwindow* window) {
  return on_x11() ? glfwGetX11Window(window) : 0;
}

std::uint32_t keysym_of(int scancode, bool shift) {
  KeySym symbol = NoSymbol;
  unsigned unused = 0;
  if (on_x11())
    XkbLookupKeySym(x11_display(), static_cast<KeyCode>(scancode), shift ? ShiftMask : 0, &unused,
                    &symbol);
  return static_cast<std::uint32_t>(symbol);
}

}  // namespace zui::detail

#else

namespace zui::detail {

bool on_x11() { return false; }
std::uintptr_t native_handle_of(GLFWwindow* /*window*/) { return 0; }
std::uint32_t keysym_of(int /*scancode*/, bool /*shift*/) { return 0; }

}  // namespace zui::detail

#endif
