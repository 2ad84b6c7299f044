#pragma once

#include "runtime.hpp"

namespace zui::detail {

/// A script's input, on a simulated clock. With no script, it settles the UI and ends.
class ScriptSource final : public EventSource, private testing::DriverHost {
 public:
  explicit ScriptSource(Runtime& runtime);

  /// Opens the script that the command line names, if any.
  Result<> open();
  void add_command(testing::ScriptCommand command) { player_.add(std::move(command)); }

  /// Settles the UI the first time, and after that plays a line if one has come.
  Result<bool> step() override;
  void wait() override { read_line(Seconds(0.05)); }

  /// Goes on from the window's size and the runtime's time.
  void follow_window();
  /// Settles the UI, and saves its picture.
  Result<> save_screenshot(const std::string& path);
  /// Saves the last frame of the window that the script addresses, as it is.
  Result<> save_picture(const std::string& path);

 private:
  void push_event(Event event) override { runtime_.push_event(std::move(event)); }
  const FrameOutput& run_frame(const FrameInput& input) override;
  Result<bool> wait_for_work() override;
  std::string title() const override { return runtime_.options.title; }
  bool can_open_windows() const override { return runtime_.others.can_open(); }

  Result<> start();
  void read_line(Seconds patience);
  Result<> play_line();
  /// Shows the settled frame, if a window or --validate wants it.
  Result<> show_settled();
  Result<> show_other(OtherWindow& other);
  Result<> keep_window_alive();
  /// Returns whether it changed.
  bool apply_ui_scale();

  Runtime& runtime_;
  testing::Driver driver_;
  testing::ScriptPlayer player_;
  std::optional<os::LineReader> script_;
  /// The line to play next, if it has come.
  Result<std::optional<std::string>> line_;
  std::size_t line_number_ = 1;
  /// What the script last asked the window to be.
  PixelVec window_pixels_;
  bool started_ = false;
  bool ran_for_wake_ = false;
};

}  // namespace zui::detail
