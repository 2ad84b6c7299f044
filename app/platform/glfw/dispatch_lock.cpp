#include "platform/glfw/dispatch_lock.hpp"

#include <chrono>

#include <GLFW/glfw3.h>

namespace zui::detail {

DispatchLock& DispatchLock::get() {
  static DispatchLock the_one;
  return the_one;
}

void DispatchLock::dispatch(FunctionRef<void()> body) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return presenting_ == 0; });
  dispatching_ = true;
  lock.unlock();
  body();
  lock.lock();
  dispatching_ = false;
  changed_.notify_all();
}

void DispatchLock::present(FunctionRef<void()> body) {
  std::unique_lock lock(mutex_);
  ++presenting_;
  // GLFW 3.3 sleeps through a wake that another thread has read off the connection.
  while (dispatching_) {
    glfwPostEmptyEvent();
    changed_.wait_for(lock, std::chrono::milliseconds(5));
  }
  lock.unlock();
  body();
  lock.lock();
  --presenting_;
  changed_.notify_all();
}

}  // namespace zui::detail
