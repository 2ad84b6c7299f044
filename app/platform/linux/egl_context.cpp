// offscreen_gl_context() through EGL, which needs no display server. The library is loaded at run
// time, so that a program neither builds against it nor needs it to start.

#include <array>
#include <cstdint>
#include <span>

#include <dlfcn.h>

#include "platform/gl_context.hpp"

namespace zui::detail {
namespace {

namespace egl {

using Int = std::int32_t;
using Handle = void*;

constexpr unsigned platform_device = 0x313F, opengl_es_api = 0x30A0, opengl_api = 0x30A2;
constexpr Int none = 0x3038, draw = 0x3059, read = 0x305A;
constexpr Int major_version = 0x3098, minor_version = 0x30FB;
constexpr Int profile_mask = 0x30FD, core_profile_bit = 1;

struct Functions {
  GlContext::Function (*get_proc_address)(const char*);

  template <class F>
  F* find(const char* name) const {
    return reinterpret_cast<F*>(get_proc_address(name));
  }
  template <class R, class... Args>
  R call(const char* name, Args... args) const {
    const auto function = find<R(Args...)>(name);
    return function != nullptr ? function(args...) : R{};
  }
};

/// What is current on a thread.
struct Binding {
  Handle display = nullptr;
  Handle draw_surface = nullptr;
  Handle read_surface = nullptr;
  Handle context = nullptr;
};

}  // namespace egl

class EglContext final : public GlContext {
 public:
  EglContext(egl::Functions functions, egl::Handle display, egl::Handle context)
      : egl_(functions), own_{.display = display, .context = context} {}
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;
  // The display stays, since the whole process shares it.
  ~EglContext() override { egl_.call<unsigned>("eglDestroyContext", own_.display, own_.context); }

  Result<> use(FunctionRef<Result<>()> body) override {
    egl::Binding before{egl_.call<egl::Handle>("eglGetCurrentDisplay"),
                        egl_.call<egl::Handle>("eglGetCurrentSurface", egl::draw),
                        egl_.call<egl::Handle>("eglGetCurrentSurface", egl::read),
                        egl_.call<egl::Handle>("eglGetCurrentContext")};
    if (before.context == nullptr) before = {.display = own_.display};
    if (!bind(own_)) return fail("EGL cannot make its OpenGL context current");
    const auto restore = [this](const egl::Binding* binding) { bind(*binding); };
    const std::unique_ptr<egl::Binding, decltype(restore)> scope(&before, restore);
    return body();
  }

  Function find(const char* name) override { return egl_.get_proc_address(name); }

 private:
  bool bind(const egl::Binding& to) const {
    return egl_.call<unsigned>("eglMakeCurrent", to.display, to.draw_surface, to.read_surface,
                               to.context) != 0;
  }

  egl::Functions egl_;
  egl::Binding own_;
};

egl::Handle create_egl_context(const egl::Functions& functions, egl::Handle display) {
  constexpr std::array desktop{
      egl::major_version,    3,        egl::minor_version, 3, egl::profile_mask,
      egl::core_profile_bit, egl::none};
  constexpr std::array embedded{egl::major_version, 3, egl::none};
  const auto create = [&](unsigned api, const egl::Int* attributes) {
    functions.call<unsigned>("eglBindAPI", api);
    return functions.call<egl::Handle>("eglCreateContext", display, egl::Handle{}, egl::Handle{},
                                       attributes);
  };
  const auto programs_api = functions.call<unsigned>("eglQueryAPI");
  egl::Handle context = create(egl::opengl_api, desktop.data());
  if (context == nullptr) context = create(egl::opengl_es_api, embedded.data());
  functions.call<unsigned>("eglBindAPI", programs_api);
  return context;
}

}  // namespace

Result<std::unique_ptr<GlContext>> offscreen_gl_context() {
  const auto no_driver = fail(
      "no EGL driver for OpenGL 3.3 or OpenGL ES 3: install a graphics driver, or a software one "
      "(on Debian, libegl1 and libgl1-mesa-dri)");
  void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "eglGetProcAddress") : nullptr;
  if (entry == nullptr) return no_driver;
  const egl::Functions functions{reinterpret_cast<GlContext::Function (*)(const char*)>(entry)};

  // Drivers list their GPUs before any software device.
  std::array<egl::Handle, 32> devices{};
  egl::Int count = 0;
  functions.call<unsigned>("eglQueryDevicesEXT", static_cast<egl::Int>(devices.size()),
                           devices.data(), &count);
  for (egl::Handle device : std::span(devices.data(), static_cast<std::size_t>(count))) {
    egl::Int* const nothing = nullptr;
    egl::Handle display =
        functions.call<egl::Handle>("eglGetPlatformDisplayEXT", egl::platform_device, device,
                                    static_cast<const egl::Int*>(nothing));
    if (functions.call<unsigned>("eglInitialize", display, nothing, nothing) == 0) continue;
    if (egl::Handle context = create_egl_context(functions, display)) {
      return std::make_unique<EglContext>(functions, display, context);
    }
  }
  return no_driver;
}

}  // namespace zui::detail
