#include "platform/glfw/endless_drag.hpp"

#include <cmath>

#include "platform/glfw/window_system.hpp"

namespace zui::detail {
namespace {

double distance(Vec2d a, Vec2d b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Without the focus, GLFW ignores a request to move the pointer.
bool has_focus(GLFWwindow* window) {
  return glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_TRUE;
}

}  // namespace

EndlessDrag::EndlessDrag(GLFWwindow* window, Vec2d pressed_at, Vec2d pointer)
    : window_(window), rest_(pressed_at), last_(pointer) {
  if (on_wayland()) {
    glfwSetInputMode(window_, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    rest_ = pointer;
    hidden_ = true;
    return;
  }
  monitors_ = list_monitors();
  glfwGetWindowPos(window_, &origin_.x, &origin_.y);
  // A window manager need not give the focus for a middle or a right button.
  if (!has_focus(window_)) glfwFocusWindow(window_);
  wrap_at_edge();
}

EndlessDrag::~EndlessDrag() {
  if (!hidden_) return;
  glfwSetCursorPos(window_, rest_.x, rest_.y);
  confine_pointer(std::nullopt);
  glfwSetInputMode(window_, GLFW_CURSOR, GLFW_CURSOR_NORMAL);
}

Vec2d EndlessDrag::follow(Vec2d reported) {
  // Reports from before the jump may still come. With a tablet or in a virtual machine there is no
  // jump at all, since the device says where the pointer is.
  if (sent_to_ && distance(reported, last_) > jump_ / 4) {
    offset_ = offset_ + (last_ - *sent_to_);
    sent_to_.reset();
  }
  last_ = reported;
  if (!sent_to_) wrap_at_edge();
  return reported + offset_;
}

void EndlessDrag::wrap_at_edge() {
  const PixelVec at = origin_ + last_.as<int>();
  const std::optional<Monitor> monitor = monitor_at(monitors_, at);
  if (!monitor) return;
  const PixelRect area{monitor->area.x + 1, monitor->area.y + 1, monitor->area.width - 2,
                       monitor->area.height - 2};
  if (at.x > area.x && at.x < area.right() - 1 && at.y > area.y && at.y < area.bottom() - 1) return;
  if (!has_focus(window_)) return;
  // XWayland moves only a hidden pointer.
  glfwSetInputMode(window_, GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
  confine_pointer(area);
  hidden_ = true;
  sent_to_ = (area.origin() + PixelVec{area.width / 2, area.height / 2} - origin_).as<double>();
  jump_ = distance(last_, *sent_to_);
  glfwSetCursorPos(window_, sent_to_->x, sent_to_->y);
}

}  // namespace zui::detail
