#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>

#include <zui/app/app.hpp>
#include <zui/testing/detail/recorder.hpp>
#include <zui/ui/widgets/display.hpp>

#include "os/end_signals.hpp"
#include "os/streams.hpp"
#include "renderer.hpp"
#include "waker.hpp"
#include "window/window.hpp"

namespace zui {

/// All of an App. A person's session runs on the real clock, and any other on the driver's.
class App::Loop final : private testing::DriverHost {
 public:
  Loop(CommandLine command_line, AppOptions app_options);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() override = default;

  int run(const UiFunction& body);

 private:
  friend class App;
  class WindowClipboard;

  void on_event(const Event& event) override;
  void on_frame(const FrameOutput& output) override;
  Result<bool> wait_for_work() override;

  Result<> run_to_end();
  Result<> open_window();
  Result<> start_recording();
  /// Writes the settings, and ends the recording.
  void store();
  void shut_down();

  Result<> play(os::LineReader& script);
  /// Shows the settled frame, if a window or --validate wants it.
  Result<> show_settled();
  Result<> take_late_scale();
  Result<> keep_window_alive();
  Result<> save_screenshot(const std::string& path);
  /// Saves the last frame as it is, settled or not.
  Result<> save_picture(const std::string& path);

  /// The program's UI, within its settings.
  void declare(Ui& ui);
  void report_settings();

  Result<> interact();
  /// Lets the UI act on the input that came before a signal.
  Result<> drain_input();
  Result<> show_live(bool picture_lost);

  /// Whether it changed.
  bool apply_ui_scale();
  /// Whether there were any.
  Result<bool> deliver_picks();
  bool interactive() const { return !line_.headless && line_.script.empty(); }
  static bool interrupted() { return os::EndSignals::caught(); }
  bool busy() const { return busy_ && busy_(); }
  void write(std::FILE* file, std::string_view line, std::string_view name);
  void report(std::string_view message) const;
  void report_once(const std::string& message);
  void report_rendering();
  void quit(const Error& error);

  CommandLine line_;
  AppOptions options_;
  std::function<bool()> busy_;
  std::function<bool()> may_close_;
  std::function<void()> ending_;
  const UiFunction* body_ = nullptr;
  Settings settings_{line_.no_config ? "" : config_folder(line_.program)};
  Toasts notices_;

  std::shared_ptr<detail::Waker> waker_;
  std::unique_ptr<detail::Window> window_;
  detail::Renderer renderer_;
  testing::Driver driver_;
  testing::ScriptPlayer player_;
  os::File record_file_;
  std::optional<testing::ScriptRecorder> recorder_;
  std::optional<os::EndSignals> signals_;

  /// "file:line: " while a script's line runs.
  std::string place_;
  std::unordered_set<std::string> reported_;
  /// What a script last asked the window to be.
  PixelVec window_pixels_;
  float ui_scale_ = 1;
  bool ran_for_wake_ = false;
  bool quitting_ = false;
  bool failed_ = false;
  /// Something went wrong that makes the status 1, but does not stop the program.
  bool tainted_ = false;
};

}  // namespace zui
