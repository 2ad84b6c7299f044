#pragma once

#include <zui/base/rect.hpp>

#include "platform/gl_context.hpp"

struct GLFWwindow;

namespace zui::detail {

/// The context of a GLFW window, which must outlast it.
class GlfwGlContext : public GlContext {
 public:
  /// Makes a window with a context, and with the other hints as they are set. Null if it cannot.
  static GLFWwindow* create_window(const char* title, PixelVec size = {640, 480});
  explicit GlfwGlContext(GLFWwindow* window) : window_(window) {}

  Result<> use(FunctionRef<Result<>()> body) override;
  Function find(const char* name) override;
  void swap() override;

 protected:
  GLFWwindow* window() const { return window_; }

 private:
  GLFWwindow* window_;
  bool swapped_ = false;
};

}  // namespace zui::detail
