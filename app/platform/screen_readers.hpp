#pragma once

#include <memory>
#include <thread>

#include "platform/exchange.hpp"
#include "platform/platform.hpp"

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
  /// Returns what clients have asked for, to be queued for the frame.
  std::vector<ActionEvent> before_frame(Context& context);
  /// The first call connects to the bus, which therefore never delays the first frame.
  void after_frame(const Context& context, const FrameOutput& output, const Window& window,
                   float scale, const std::string& title);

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
