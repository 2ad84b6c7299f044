#include "render_gl/context.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#ifndef _WIN32
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

namespace zui::test {
namespace {

const GLubyte* disguised_string(GLenum what) {
  return what == GL_RENDERER ? reinterpret_cast<const GLubyte*>("A GPU") : glGetString(what);
}

// Few GPUs have this in OpenGL ES, and WebGL lacks it.
const GLubyte* disguised_extension(GLenum what, GLuint index) {
  const GLubyte* name = glGetStringi(what, index);
  const bool hidden =
      std::string_view(reinterpret_cast<const char*>(name)) == "GL_EXT_sRGB_write_control";
  return hidden ? reinterpret_cast<const GLubyte*>("") : name;
}

#ifndef _WIN32
// Devices come in the drivers' order, with hardware first.
EGLDisplay first_device() {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query != nullptr) query(static_cast<EGLint>(devices.size()), devices.data(), &count);
  for (EGLDeviceEXT device : std::span(devices.data(), static_cast<std::size_t>(count))) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) return display;
  }
  return EGL_NO_DISPLAY;
}
#endif

}  // namespace

GlFunction find_gl_function(const char* name) {
#ifdef _WIN32
  // GLFW finds nothing while no context is current.
  if (std::string_view(name) == "glGetString") return reinterpret_cast<GlFunction>(glGetString);
  return glfwGetProcAddress(name);
#else
  return eglGetProcAddress(name);
#endif
}

const char* name_of(GlProfile profile) {
  return std::array{"core", "compatibility", "ES"}.at(static_cast<std::size_t>(profile));
}

#ifdef _WIN32
GlContext::GlContext(GlProfile profile) {
  REQUIRE(glfwInit() == GLFW_TRUE);
  const bool es = profile == GlProfile::Es;
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
  if (!es)
    glfwWindowHint(GLFW_OPENGL_PROFILE, profile == GlProfile::Core ? GLFW_OPENGL_CORE_PROFILE
                                                                   : GLFW_OPENGL_COMPAT_PROFILE);
  context_ = glfwCreateWindow(16, 16, "", nullptr, nullptr);
  if (context_ == nullptr) {
    skip(es ? std::string(linux_only) + "its part for OpenGL ES, which this driver lacks"
            : "there is no OpenGL 3.3 driver");
  } else {
    make_current();
  }
}

GlContext::~GlContext() {
  if (context_ == nullptr) return;
  make_current();
  CHECK(glGetError() == GL_NO_ERROR);
  glfwDestroyWindow(static_cast<GLFWwindow*>(context_));
}

void GlContext::make_current() const { glfwMakeContextCurrent(static_cast<GLFWwindow*>(context_)); }
#else
GlContext::GlContext(GlProfile profile) : display_(first_device()) {
  const bool es = profile == GlProfile::Es;
  const EGLint mask = profile == GlProfile::Core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                 : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
  const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         es ? 0 : 3,
                                         es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         mask,
                                         EGL_NONE};
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (context_ == nullptr) {
    skip("EGL has no OpenGL driver (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
  } else {
    make_current();
  }
}

GlContext::~GlContext() {
  if (context_ == nullptr) return;
  make_current();
  CHECK(glGetError() == GL_NO_ERROR);
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

void GlContext::make_current() const {
  CHECK(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE);
}
#endif

render_gl::Renderer GlContext::renderer(bool as_hardware) const {
  make_current();
  Result<render_gl::Renderer> made = render_gl::Renderer::create([&](const char* name) {
    using Address = void (*)();
    const std::string_view disguised = as_hardware ? name : "";
    if (disguised == "glGetString") return reinterpret_cast<Address>(disguised_string);
    if (disguised == "glGetStringi") return reinterpret_cast<Address>(disguised_extension);
    return find_gl_function(name);
  });
  if (!made) FAIL(made.error().message);
  return std::move(*made);
}

GlFramebuffer::GlFramebuffer(PixelVec size, GLenum format, int samples)
    : size_(size), format_(format), samples_(samples) {
  glGenFramebuffers(1, &framebuffer_);
  bind();
  glGenRenderbuffers(2, buffers_.data());
  const auto attach = [&](GLuint buffer, GLenum storage, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(buffers_[0], format, GL_COLOR_ATTACHMENT0);
  attach(buffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
  clear(rgb(0));
}

GlFramebuffer::~GlFramebuffer() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(2, buffers_.data());
}

void GlFramebuffer::clear(Color color) const {
  bind();
  const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  const std::array value{part(color.r), part(color.g), part(color.b), part(color.a)};
  glClearBufferfv(GL_COLOR, 0, value.data());
  glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
}

Image GlFramebuffer::read() const {
  if (samples_ > 0) {
    const GlFramebuffer resolved(size_, format_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    return resolved.read();
  }
  bind();
  const std::size_t row = static_cast<std::size_t>(size_.x) * 4;
  const auto rows = static_cast<std::size_t>(size_.y);
  std::vector<std::uint8_t> bytes(row * rows);
  if (format_ == GL_RGBA16F) {
    std::vector<float> values(bytes.size());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_FLOAT, values.data());
    std::ranges::transform(values, bytes.begin(), [](float value) {
      return static_cast<std::uint8_t>(std::lround(value * 255));
    });
  } else {
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  }
  Image image{.size = size_, .pixels = std::vector<std::uint8_t>(bytes.size())};
  for (std::size_t y = 0; y < rows; ++y) {
    std::copy_n(&bytes[y * row], row, &image.pixels[(rows - 1 - y) * row]);
  }
  return image;
}

}  // namespace zui::test
