#include "platform/glfw/input_method.hpp"

#ifdef ZUI_WITH_X11
#include "platform/linux/glfw_x11.hpp"
#endif

namespace zui::detail {

std::uintptr_t native_handle_of([[maybe_unused]] GLFWwindow* window) {
#ifdef ZUI_WITH_X11
  if (x11_display() != nullptr) return glfwGetX11Window(window);
#endif
  return 0;
}

}  // namespace zui::detail
