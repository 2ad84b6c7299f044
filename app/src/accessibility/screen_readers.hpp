#pragma once

#include <memory>
#include <thread>

#include <zui/testing/driver.hpp>

#include "accessibility/exchange.hpp"
#include "window/window.hpp"

namespace zui::detail {

/// A window's link to assistive software. A thread of its own sleeps on the bus, so the UI's
/// thread only ever looks at one flag until a client comes.
class ScreenReaders {
 public:
  /// `wake` has a frame run, and must be safe from any thread and at any time.
  ScreenReaders(std::string program, std::function<void()> wake);
  ScreenReaders(const ScreenReaders&) = delete;
  ScreenReaders& operator=(const ScreenReaders&) = delete;
  ~ScreenReaders();

  bool listening() const { return exchange_->wanted(); }
  /// Queues what clients have asked for.
  void before_frame(testing::Driver& driver);
  /// The first call connects to the bus, which therefore never delays the first frame.
  void after_frame(const testing::Driver& driver, const Window& window, const std::string& title);

 private:
  void start();

  std::string program_;
  std::shared_ptr<Exchange> exchange_;
  std::thread server_;
  bool started_ = false;
  /// Whether the frame that is running is one to publish.
  bool publishing_ = false;
};

}  // namespace zui::detail
