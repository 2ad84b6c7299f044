#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace zui {

/// A thread that sleeps between jobs. The destructor wakes it and waits for it, so declare a Worker
/// after all that its thread uses.
///
/// It stands in for waiting on a std::stop_token. With MinGW's GCC 12 that can hang for ever: a
/// std::stop_callback's destructor may miss the signal that the callback has ended.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    const std::scoped_lock lock(mutex);
    thread_.request_stop();
    changed.notify_all();
  }

  /// Runs `body(stop_token)` on the thread. Call it once.
  template <class Body>
  void start(Body body) {
    thread_ = std::jthread(std::move(body));
  }
  /// Whether start() has been called.
  bool started() const { return thread_.joinable(); }

  /// For the thread: sleeps, and returns false as soon as it is to stop.
  template <class Duration>
  bool sleep(const std::stop_token& stop, Duration time) {
    std::unique_lock lock(mutex);
    return !changed.wait_for(lock, time, [&] { return stop.stop_requested(); });
  }

  /// Guards what the thread shares.
  std::mutex mutex;
  /// Wakes the thread. A wait on it must also end once a stop is requested.
  std::condition_variable changed;

 private:
  std::jthread thread_;
};

}  // namespace zui
