#pragma once

#include <condition_variable>
#include <mutex>

#include <zui/base/function_ref.hpp>

namespace zui::detail {

/// On Wayland, GLFW sets a surface's scale while it dispatches events, and that takes effect with
/// whichever buffer is committed next. So a render thread must not present at the same time.
class DispatchLock {
 public:
  /// GLFW has one connection for the whole process.
  static DispatchLock& get();

  /// Runs `body`, which may dispatch events and sleep, once no thread is presenting.
  void dispatch(FunctionRef<void()> body);
  /// Wakes the main thread if it sleeps in dispatch(), and keeps it out while `body` runs.
  void present(FunctionRef<void()> body);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool dispatching_ = false;
  int presenting_ = 0;
};

}  // namespace zui::detail
