#pragma once

#include <optional>

#include <zui/base/seconds.hpp>

namespace zui::detail {

/// Works out Ui::dt(): the time since the last frame, unless the UI has been idle since.
class FrameClock {
 public:
  /// `due` is when the last frame asked for the next.
  Seconds advance(Seconds now, std::optional<Seconds> due, bool has_input);

 private:
  std::optional<Seconds> last_;
  /// The host runs frames that nothing asks for, as a game does, and so is never idle.
  bool free_running_ = false;
};

}  // namespace zui::detail
