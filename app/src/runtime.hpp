#pragma once

#include <unordered_set>

#include <zui/app/app.hpp>
#include <zui/testing/detail/recorder.hpp>
#include <zui/ui/widgets/display.hpp>

#include "desktop_link.hpp"
#include "os/streams.hpp"
#include "other_windows.hpp"
#include "renderer.hpp"
#include "waker.hpp"
#include "window_memory.hpp"

namespace zui::detail {

/// Where an App's input and time come from.
class EventSource {
 public:
  virtual ~EventSource() = default;
  /// Acts on what has come, and waits for nothing more. Returns false when no more will.
  virtual Result<bool> step() = 0;
  /// Sleeps until step() may have something to do.
  virtual void wait() = 0;
};

/// What an App's event sources drive: its Context, between a Platform and a Renderer.
class Runtime {
 public:
  Runtime(CommandLine command_line, AppOptions app_options, std::unique_ptr<Platform> system);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime() { waker->attach(nullptr); }

  /// Opens the window, the renderer and the recording.
  Result<> open();
  /// Writes the settings, and ends the recording.
  void store();
  /// Destroys the renderer, the window and the platform.
  void close();

  /// The one way in for every event, whatever its source.
  void push_event(Event event);
  /// Runs `body`. `size` is the window's in logical pixels, for the recording.
  const FrameOutput& run_frame(const FrameInput& input, Vec2d size);
  /// Runs frames until the queued input is handled and no edit is under way.
  void end_edits();
  /// Hands the answers to picks to the context. Returns whether there were any.
  Result<bool> deliver_picks();
  Result<bool> deliver_picks(Renderer& from);
  /// Waits until every window has drawn what it was sent.
  Result<> finish_drawing();
  void flush_recording();

  /// A window's scale times `ui_scale`, and its size in logical pixels at that scale.
  float scale_of(const Window& shown) const;
  float scale() const { return scale_of(*window); }
  Vec2d window_size() const;
  Seconds now() const { return now_; }
  const FrameOutput& last_output() const { return *last_output_; }
  const Frame& last_frame() const { return last_output_->frame; }
  bool interactive() const { return !line.headless && line.script.empty(); }
  bool busy() const { return is_busy && is_busy(); }
  static bool interrupted();
  std::function<void()> wake_function() const;

  /// Writes a line of a script's output or of the recording.
  void write(std::FILE* file, std::string_view text, std::string_view name);
  void report(std::string_view message) const;
  /// Also shows it as a toast.
  void warn(std::string message);
  void report_rendering();
  void report_rendering(Renderer& of);
  /// Reports the error, and has the program end with status 1.
  void quit(const Error& error);

  const CommandLine line;
  AppOptions options;
  Settings settings{line.no_config ? "" : config_folder(line.program)};
  const std::shared_ptr<Waker> waker = std::make_shared<Waker>();
  std::unique_ptr<Platform> platform;
  /// Null before open() and after close().
  Window* window = nullptr;
  std::unique_ptr<Renderer> renderer;
  std::shared_ptr<Clipboard> clipboard = platform->clipboard();
  OtherWindows others{*this};
  WindowMemory window_memory;
  Context context;

  /// The program's UI, during App::step().
  const UiFunction* body = nullptr;
  std::function<bool()> is_busy;
  std::function<bool()> may_close;
  /// "file:line: " while a script's line runs.
  std::string script_location;
  /// The user's magnification as the source has applied it.
  float ui_scale = 1;
  bool quitting = false;
  /// Whether an error is ending the program. Some errors only set the exit status.
  bool failed = false;
  int exit_status = 0;

 private:
  Result<> start_recording();
  void run_body(Ui& ui);
  void record_windows(const FrameInput& input, Vec2d size);
  void report_settings();
  void report_once(const std::string& message);

  DesktopLink desktop_{wake_function()};
  Toasts notices_;
  std::unordered_set<std::string> reported_;
  os::File record_file_;
  std::optional<testing::ScriptRecorder> recorder_;
  Seconds now_{};
  FrameInput last_input_;
  Vec2d last_size_;
  bool input_waiting_ = false;
  const FrameOutput no_output_;
  const FrameOutput* last_output_ = &no_output_;
};

}  // namespace zui::detail
