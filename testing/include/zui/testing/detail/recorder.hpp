#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <zui/testing/script.hpp>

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
  /// Records `resize` and `scale` where this differs from the last one.
  void record(const Display& display, Seconds time);
  /// Writes what is held back in case the next event belongs with it.
  void flush();
  /// Flushes, and records the wait from the last event until `time`.
  void finish(Seconds time);

 private:
  bool is_secret(const Event& event);
  void write(std::string_view command, Seconds time);
  void write_wait(Seconds until);

  ScriptOutput output_;
  std::vector<Event> unjudged_;
  bool secret_ = false;
  /// Keys whose press was left out, so that their release is too.
  std::vector<Key> secret_keys_;
  std::optional<Event> held_back_;
  std::optional<Display> display_;
  Modifiers modifiers_;
  int buttons_down_ = 0;
  Seconds last_time_{};
};

}  // namespace zui::testing
