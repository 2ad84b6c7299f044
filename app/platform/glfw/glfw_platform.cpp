#include <algorithm>

#include <GLFW/glfw3.h>

#include "platform/glfw/dispatch_lock.hpp"
#include "platform/glfw/glfw_window.hpp"
#ifdef _WIN32
#include "platform/windows/message_pump.hpp"
#endif

namespace zui::detail {
namespace {

class GlfwPlatform final : public Platform {
 public:
  ~GlfwPlatform() override {
    windows.clear();
#ifdef _WIN32
    pump_.finish();
#endif
    if (started_) glfwTerminate();
  }

  void wait(std::optional<Seconds> timeout) override {
#ifdef _WIN32
    pump_.wait(timeout);
#else
    constexpr double an_hour = 3600;
    DispatchLock::get().dispatch([&] {
      if (!timeout) return glfwWaitEvents();
      if (*timeout > Seconds(0)) return glfwWaitEventsTimeout(std::min(timeout->count(), an_hour));
      glfwPollEvents();
    });
#endif
  }

  void wake() override { glfwPostEmptyEvent(); }
  std::shared_ptr<Clipboard> clipboard() override { return GlfwInput::clipboard(); }

 private:
  static std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no cause given";
  }

  Result<std::unique_ptr<Window>> create_window(const WindowOptions& options) override {
    started_ = init_glfw();
    if (!started_) {
      return fail("cannot open a display (" + last_error() + "); --headless runs without one");
    }
    // While it makes an OpenGL context, an older GLFW replaces the guard's handler for good.
    guard_.reset();
    GLFWwindow* handle = GlfwWindow::create_handle(options);
    const std::string cause = handle == nullptr ? last_error() : "";
    guard_.emplace([this](const Error& error) { on_display_lost(error); });
    if (handle == nullptr && options.opengl) {
      return fail("cannot open a window with OpenGL 3.3 or OpenGL ES 3 (" + cause +
                  "); install your GPU's driver");
    }
    if (handle == nullptr) return fail("cannot open a window: " + cause);
    return std::make_unique<GlfwWindow>(handle, options, *guard_);
  }

  bool started_ = false;
  std::optional<DisplayGuard> guard_;
#ifdef _WIN32
  MessagePump pump_;
#endif
};

}  // namespace

std::unique_ptr<Platform> system_platform() { return std::make_unique<GlfwPlatform>(); }

}  // namespace zui::detail
