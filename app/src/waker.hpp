#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

#include "window/window.hpp"

namespace zui::detail {

/// Lets other threads end the main thread's sleep, with or without a window.
class Waker {
 public:
  void wake() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(woken_, true)) return;
    if (has_window_) Window::wake();
    signal_.notify_one();
  }

  /// Whether wake() was called since the last time, or is within `patience`.
  bool take(Seconds patience = {}) {
    std::unique_lock lock(mutex_);
    if (patience > Seconds(0)) signal_.wait_for(lock, patience, [this] { return woken_; });
    return std::exchange(woken_, false);
  }

  void set_has_window(bool open) {
    const std::lock_guard lock(mutex_);
    has_window_ = open;
  }

 private:
  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
  bool has_window_ = false;
};

}  // namespace zui::detail
