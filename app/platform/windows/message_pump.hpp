#pragma once

#include <chrono>
#include <optional>

#include <zui/base/seconds.hpp>

namespace zui::detail {

/// Dispatches the thread's messages through GLFW, and never for long.
///
/// While the user drags a window's frame or has its system menu open, Windows runs a loop of its
/// own within one message. So messages are dispatched on a fiber, which a timer suspends, and the
/// program's frames go on.
class MessagePump {
 public:
  MessagePump() = default;
  MessagePump(const MessagePump&) = delete;
  MessagePump& operator=(const MessagePump&) = delete;
  ~MessagePump();

  /// As Platform::wait().
  void wait(std::optional<Seconds> timeout);
  /// Lets a suspended loop end. Call it once the windows have closed, and before GLFW ends.
  void finish();

 private:
  struct Callbacks;

  void dispatch();

  void* fiber_ = nullptr;
  void* caller_ = nullptr;
  bool made_thread_a_fiber_ = false;
  /// When the fiber was suspended within a message, if it is.
  std::optional<std::chrono::steady_clock::time_point> suspended_;
};

}  // namespace zui::detail
