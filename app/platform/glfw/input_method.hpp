#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "platform/platform.hpp"

struct GLFWwindow;

namespace zui::detail {

/// What an input method needs to know of the UI after a frame.
struct Typing {
  /// Whether keys should go through it. They never do for a password.
  bool wanted = false;
  bool composing = false;
  /// In the window's pixels.
  std::optional<Rect> caret{};
  /// Another frame follows at once, which may turn `wanted` on.
  bool provisional = false;
};

/// Stands between a window's events and the UI. It adds composition and committed text, and takes
/// out the keys that made them. This one, for a system with none, changes nothing.
class InputMethod {
 public:
  /// Returns the window's events since the last call.
  using Source = std::function<std::vector<Event>()>;

  explicit InputMethod(Source source) : take_source(std::move(source)) {}
  InputMethod(const InputMethod&) = delete;
  InputMethod& operator=(const InputMethod&) = delete;
  virtual ~InputMethod() = default;

  /// GLFW's key callback, once the source has had it.
  virtual void on_key(int /*scancode*/, bool /*down*/, int /*mods*/) {}
  /// Call it after each frame that has handled all events so far.
  virtual void follow(const Typing& /*typing*/) {}
  /// With `closing`, no key is held back, and any composition is committed.
  virtual std::vector<Event> take_events(bool /*closing*/) { return take_source(); }

 protected:
  Source take_source;
};

/// glfwInit(), such that no key reaches the same input method by two ways.
bool init_glfw();
/// The window and its state must outlive the result.
std::unique_ptr<InputMethod> open_input_method(GLFWwindow* window, const WindowState& state,
                                               InputMethod::Source source);
/// See Window::native_handle().
std::uintptr_t native_handle_of(GLFWwindow* window);

}  // namespace zui::detail
