#pragma once

#define GL_GLEXT_PROTOTYPES
#ifdef _WIN32
// It includes OpenGL's headers without windows.h.
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include "gl_functions.inc"
#else
#include <GL/gl.h>
#endif

#include <zui/render_gl/renderer.hpp>

#include "support/catch.hpp"

namespace zui::test {

enum class GlProfile : std::uint8_t { Core, Compatibility, Es };
const char* name_of(GlProfile profile);

using GlFunction = void (*)();
GlFunction find_gl_function(const char* name);

/// A context through EGL, or on Windows in a hidden window. It is current from the start, and fails
/// the test if it ends with an error in its queue.
class GlContext {
 public:
  explicit GlContext(GlProfile profile = GlProfile::Core);
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  /// False after it has reported a skip.
  explicit operator bool() const { return context_ != nullptr; }
  void make_current() const;
  /// The renderer takes shortcuts on a CPU. `as_hardware` hides the device's name from it.
  render_gl::Renderer renderer(bool as_hardware = false) const;

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

/// A framebuffer with a depth and stencil buffer, in the current context. It is bound and black
/// from the start.
class GlFramebuffer {
 public:
  explicit GlFramebuffer(PixelVec size, GLenum format = GL_RGBA8, int samples = 0);
  GlFramebuffer(const GlFramebuffer&) = delete;
  GlFramebuffer& operator=(const GlFramebuffer&) = delete;
  ~GlFramebuffer();

  void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }
  void clear(Color color) const;
  /// The stored values, top row first. It needs the context's default state.
  Image read() const;

 private:
  PixelVec size_;
  GLenum format_;
  int samples_;
  GLuint framebuffer_ = 0;
  std::array<GLuint, 2> buffers_{};
};

}  // namespace zui::test
