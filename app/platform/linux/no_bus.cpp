// For a build without D-Bus: no portal, and no input method but XIM.

#include <GLFW/glfw3.h>

#include "platform/desktop.hpp"
#include "platform/glfw/input_method.hpp"

namespace zui::detail {

std::unique_ptr<NativeFileDialog> open_native_file_dialog(const FileRequest& /*request*/,
                                                          std::uintptr_t /*parent*/,
                                                          const std::function<void()>& /*wake*/) {
  return nullptr;
}

std::unique_ptr<ColorScheme> watch_color_scheme(const std::function<void()>& /*wake*/) {
  return nullptr;
}

bool init_glfw() { return glfwInit() == GLFW_TRUE; }

std::unique_ptr<InputMethod> open_input_method(GLFWwindow* /*window*/, const WindowState& /*state*/,
                                               InputMethod::Source source) {
  return std::make_unique<InputMethod>(std::move(source));
}

}  // namespace zui::detail
