#include "platform/glfw/glfw_gl_context.hpp"

#include <memory>
#include <utility>

#include <GLFW/glfw3.h>

#include "platform/glfw/dispatch_lock.hpp"
#include "platform/glfw/window_system.hpp"

namespace zui::detail {

GLFWwindow* GlfwGlContext::create_window(const char* title, PixelVec size) {
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  GLFWwindow* window = nullptr;
  for (const bool desktop : {true, false}) {
    glfwWindowHint(GLFW_CLIENT_API, desktop ? GLFW_OPENGL_API : GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, desktop ? 3 : 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE,
                   desktop ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, desktop ? GLFW_TRUE : GLFW_FALSE);
    window = glfwCreateWindow(size.x, size.y, title, nullptr, nullptr);
    if (window != nullptr) break;
  }
  // A program may go on to make windows of its own.
  glfwDefaultWindowHints();
  return window;
}

Result<> GlfwGlContext::use(FunctionRef<Result<>()> body) {
  GLFWwindow* before = glfwGetCurrentContext();
  const auto restore = [before](GlfwGlContext* /*self*/) { glfwMakeContextCurrent(before); };
  const std::unique_ptr<GlfwGlContext, decltype(restore)> scope(this, restore);
  glfwMakeContextCurrent(window_);
  if (glfwGetCurrentContext() != window_) return fail("the window's OpenGL context was lost");
  if (!on_wayland()) return body();
  // On a render thread, the scale must not change between the drawing and the swap.
  Result<> result;
  DispatchLock::get().present([&] { result = body(); });
  return result;
}

GlContext::Function GlfwGlContext::find(const char* name) { return glfwGetProcAddress(name); }

void GlfwGlContext::swap() {
  // The App paces its own frames. Wayland would have a hidden window wait for ever.
  if (!std::exchange(swapped_, true)) glfwSwapInterval(0);
  glfwSwapBuffers(window_);
}

}  // namespace zui::detail
