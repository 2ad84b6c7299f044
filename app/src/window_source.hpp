#pragma once

#include <chrono>

#include "platform/screen_readers.hpp"
#include "runtime.hpp"

namespace zui::detail {

/// A person's input, from the window and from screen readers, on the real clock.
class WindowSource final : public EventSource {
 public:
  /// The runtime must be open.
  explicit WindowSource(Runtime& runtime);

  /// Runs one frame, if input, a wake or a deadline calls for it.
  Result<bool> step() override;
  void wait() override;
  /// How long until step() has something to do, unless an event comes. Nothing means no limit.
  std::optional<Seconds> idle_time();

 private:
  Seconds clock() const { return std::chrono::steady_clock::now() - start_; }
  /// Queues the windows' input, and notes whether anything calls for a frame.
  Result<> take_events();
  /// Adds the other windows' input to the main one's, in the order in which it all happened.
  void merge_other_events(WindowEvents& events);
  const FrameOutput& run_frame();
  Result<> show_frame();
  /// Gives a window its cursor, the input method's state and the focus, as the frame has them.
  void follow_frame(Window& window, Id id, const FrameOutput& output);
  /// The least time between the frames of an animation.
  Seconds frame_gap();

  Runtime& runtime_;
  ScreenReaders readers_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  /// As of the last take_events().
  Seconds now_{};
  Seconds last_frame_{};
  /// When input last came, and when the renderer was last seen at work.
  Seconds last_input_{};
  Seconds last_presenting_{};
  std::optional<Seconds> deadline_;
  bool first_frame_ = true;
  bool frame_wanted_ = true;
  bool needs_redraw_ = true;
  bool close_requested_ = false;
};

}  // namespace zui::detail
