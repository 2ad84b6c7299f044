#include "platform/glfw/display_guard.hpp"

#ifdef ZUI_WITH_X11

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "platform/linux/glfw_x11.hpp"

namespace zui::detail {

struct DisplayGuard::Handlers {
  // Other failures do no harm, as when a program asks for the clipboard and ends before the answer.
  static int on_failed_request(Display* display, XErrorEvent* event) {
    if (display != active->display) return active->former_on_failed_request(display, event);
    if (event->error_code == BadWindow || event->error_code == BadDrawable) {
      const std::lock_guard lock(active->mutex);
      active->missing.insert(event->resourceid);
    }
    return 0;
  }

  // It must not return: GLFW and Xlib would wait for ever for what the server cannot send.
  static int on_broken_connection(Display* display) {
    if (display != active->display || std::this_thread::get_id() != active->main_thread) {
      return active->former_on_broken_connection(display);
    }
    active->on_lost({"the connection to the display was lost"});
    std::fflush(nullptr);
    // Other threads still use what exit() would destroy.
    std::_Exit(EXIT_FAILURE);
  }

  /// Xlib gives its handlers no pointer of ours.
  static inline Handlers* active = nullptr;

  Display* display = x11_display();
  std::function<void(const Error&)> on_lost;
  std::thread::id main_thread = std::this_thread::get_id();
  /// A Vulkan driver makes requests from other threads.
  std::mutex mutex;
  std::set<XID> missing;
  XErrorHandler former_on_failed_request = nullptr;
  XIOErrorHandler former_on_broken_connection = nullptr;
};

DisplayGuard::DisplayGuard(std::function<void(const Error&)> on_lost) {
  if (x11_display() == nullptr) return;
  handlers_ = std::make_unique<Handlers>();
  handlers_->on_lost = std::move(on_lost);
  Handlers::active = handlers_.get();
  handlers_->former_on_failed_request = XSetErrorHandler(Handlers::on_failed_request);
  handlers_->former_on_broken_connection = XSetIOErrorHandler(Handlers::on_broken_connection);
}

DisplayGuard::~DisplayGuard() {
  if (!handlers_) return;
  XSetErrorHandler(handlers_->former_on_failed_request);
  XSetIOErrorHandler(handlers_->former_on_broken_connection);
  Handlers::active = nullptr;
}

bool DisplayGuard::window_gone(GLFWwindow* window) const {
  if (!handlers_) return false;
  const std::lock_guard lock(handlers_->mutex);
  return handlers_->missing.contains(glfwGetX11Window(window));
}

}  // namespace zui::detail

#else

namespace zui::detail {

struct DisplayGuard::Handlers {};

DisplayGuard::DisplayGuard(std::function<void(const Error&)> /*on_lost*/) {}
DisplayGuard::~DisplayGuard() = default;
bool DisplayGuard::window_gone(GLFWwindow* /*window*/) const { return false; }

}  // namespace zui::detail

#endif
