#pragma once

#include <chrono>
#include <optional>

#include <zui/ui/ui.hpp>

namespace zui::detail {

/// Over all the passes of a frame.
struct FrameTimes {
  Seconds declaring{};
  Seconds layout{};
  Seconds painting{};

  Seconds total() const { return declaring + layout + painting; }
};

/// Times the parts of a frame. Until it is started, it never reads the clock.
class Stopwatch {
 public:
  void start() {
    times = {};
    last_ = std::chrono::steady_clock::now();
  }
  void stop() { last_.reset(); }
  /// Adds the time since the last lap to that part.
  void lap(Seconds FrameTimes::* part) {
    if (!last_) return;
    const auto now = std::chrono::steady_clock::now();
    times.*part += now - *last_;
    last_ = now;
  }

  FrameTimes times;

 private:
  std::optional<std::chrono::steady_clock::time_point> last_;
};

}  // namespace zui::detail
