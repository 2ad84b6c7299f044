// offscreen_gl_context() for a system on which any program can open a window.

#include <GLFW/glfw3.h>

#include "platform/glfw/glfw_gl_context.hpp"

namespace zui::detail {
namespace {

class HiddenGlContext final : public GlfwGlContext {
 public:
  using GlfwGlContext::GlfwGlContext;
  HiddenGlContext(const HiddenGlContext&) = delete;
  HiddenGlContext& operator=(const HiddenGlContext&) = delete;
  // GLFW itself stays, since the program may have windows of its own.
  ~HiddenGlContext() override { glfwDestroyWindow(window()); }
};

}  // namespace

Result<std::unique_ptr<GlContext>> offscreen_gl_context() {
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    if (GLFWwindow* window = GlfwGlContext::create_window("")) {
      return std::make_unique<HiddenGlContext>(window);
    }
  }
  return fail("no driver for OpenGL 3.3: install your GPU's driver");
}

}  // namespace zui::detail
