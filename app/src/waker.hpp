#pragma once

#include <mutex>
#include <utility>

#include "platform/platform.hpp"

namespace zui::detail {

/// Lets other threads ask for a frame. Unlike the platform, it may outlive the App.
class Waker {
 public:
  void wake() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(woken_, true) && platform_ != nullptr) platform_->wake();
  }

  /// Whether wake() was called since the last time.
  bool take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(woken_, false);
  }

  /// Names the platform whose wait() a wake() ends, or null.
  void attach(Platform* platform) {
    const std::lock_guard lock(mutex_);
    platform_ = platform;
  }

 private:
  std::mutex mutex_;
  Platform* platform_ = nullptr;
  bool woken_ = false;
};

}  // namespace zui::detail
