#pragma once

#include <memory>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

namespace zui::detail {

/// An OpenGL 3.3 or OpenGL ES 3 context. Use it from one thread at a time.
class GlContext {
 public:
  using Function = void (*)();

  virtual ~GlContext() = default;

  /// Runs `body` with this context current. One of the program's own is current again afterwards.
  virtual Result<> use(FunctionRef<Result<>()> body) = 0;
  /// These two only within use(). swap() shows what was drawn, and does not wait for the display.
  virtual Function find(const char* name) = 0;
  virtual void swap() {}
  /// Whether it has lost all its objects and come back since the last call, as WebGL's may.
  virtual bool take_restored() { return false; }
};

/// A context that needs no window on the screen, and may have no default framebuffer.
Result<std::unique_ptr<GlContext>> offscreen_gl_context();

}  // namespace zui::detail
