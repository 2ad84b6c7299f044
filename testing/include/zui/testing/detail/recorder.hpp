#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <zui/testing/script.hpp>

namespace zui {
struct WindowOutput;
}

namespace zui::testing {

/// Writes events as a script that repeats them, with `wait` for the gaps.
class ScriptRecorder {
 public:
  explicit ScriptRecorder(ScriptOutput output) : output_(std::move(output)) {}

  void record(const Event& event);
  /// Like record(), but it waits for release() to learn whether the event typed a password.
  void hold(const Event& event) { unjudged_.push_back(event); }
  /// Records the held events once frames have taken them all, without what they typed in secret.
  void release(const FrameOutput& output);
  /// Records the size, scale and position of each window, the main one first, where they have
  /// changed. Call it after release(). The main window's position matters only beside another.
  void record(std::span<const SimulatedWindow> windows, Seconds time);
  /// Writes what is held back in case the next event belongs with it.
  void flush();
  /// Flushes, and records the wait from the last event until `time`.
  void finish(Seconds time);

 private:
  /// A window as a replay of the script so far would have it.
  struct Known {
    Id id = Id::None;
    std::string title{};
    std::optional<Display> display{};
    std::optional<PixelVec> position = PixelVec{};
  };

  /// Writes `window` if need be. Returns false for a window that has closed.
  bool address(Id window, Seconds time);
  void follow_windows(std::span<const WindowOutput> open);
  void record(Known& known, const Display& display, Seconds time);
  bool is_secret(const Event& event);
  void write(std::string_view command, Seconds time);
  void write_wait(Seconds until);

  ScriptOutput output_;
  std::vector<Event> unjudged_;
  bool secret_ = false;
  /// Keys whose press was left out, so that their release is too.
  std::vector<Key> secret_keys_;
  std::optional<Event> held_back_;
  std::vector<Known> windows_{1};
  Id addressed_ = Id::None;
  Modifiers modifiers_;
  int buttons_down_ = 0;
  Seconds last_time_{};
};

}  // namespace zui::testing
