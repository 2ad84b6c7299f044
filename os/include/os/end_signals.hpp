#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace zui::os {

/// While it lasts, the signals that ask a program to end wait for it to put its work in safety.
/// Those that the program ignores or handles itself are left alone. On Windows they are Ctrl+C,
/// Ctrl+Break, the closing of the console and the end of the user's session.
class EndSignals {
 public:
  /// `wake` is called on another thread when one comes.
  explicit EndSignals(std::function<void()> wake);
  EndSignals(const EndSignals&) = delete;
  EndSignals& operator=(const EndSignals&) = delete;
  /// If one has come, it now ends the process.
  ~EndSignals();

  static bool caught();
  /// Says that the program is ending. Until then it may be stuck, so another Ctrl+C some
  /// seconds later ends it at once.
  static void acknowledge();

#ifndef __EMSCRIPTEN__
 private:
  std::vector<int> taken_;
  std::jthread watcher_;
#endif
};

/// From now on, a write to a pipe that nobody reads only fails, and does not end the program. A
/// handler of the program's own stays. Linux only.
void survive_broken_pipes();

}  // namespace zui::os
