#include "window/display_guard.hpp"

#ifdef ZUI_WITH_X11

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "window/glfw_x11.hpp"

namespace zui::detail {

struct DisplayGuard::Handlers {
  // Other failures do no harm, as when a program asks for the clipboard and ends before the answer.
  static int on_failed_request(Display* display, XErrorEvent* event) {
    if (display != active->display) return active->former_on_failed_request(display, event);
    const bool missing = event->error_code == BadWindow || event->error_code == BadDrawable;
    if (missing && event->resourceid == active->window) active->window_gone = true;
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
  ::Window window = 0;
  OnDisplayLost on_lost;
  std::thread::id main_thread = std::this_thread::get_id();
  std::atomic<bool> window_gone = false;
  XErrorHandler former_on_failed_request = nullptr;
  XIOErrorHandler former_on_broken_connection = nullptr;
};

DisplayGuard::DisplayGuard(GLFWwindow* window, OnDisplayLost on_lost) {
  if (x11_display() == nullptr) return;
  handlers_ = std::make_unique<Handlers>();
  handlers_->window = glfwGetX11Window(window);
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

bool DisplayGuard::window_gone() const { return handlers_ && handlers_->window_gone; }

}  // namespace zui::detail

#else

namespace zui::detail {

struct DisplayGuard::Handlers {};

DisplayGuard::DisplayGuard(GLFWwindow* /*window*/, OnDisplayLost /*on_lost*/) {}
DisplayGuard::~DisplayGuard() = default;
bool DisplayGuard::window_gone() const { return false; }

}  // namespace zui::detail

#endif
