#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <zui/app/settings.hpp>
#include <zui/base/result.hpp>
#include <zui/render/stats.hpp>
#include <zui/testing/script.hpp>
#include <zui/ui/context.hpp>

namespace zui {

namespace render {
class Pass;
enum class PassStage : std::uint8_t;
struct DeviceHandles;
}  // namespace render

struct AppOptions {
  std::string title = "ZUI";
  /// In logical pixels, unless --size is given. A window shrinks to fit the screen.
  Vec2 size{1600, 900};
  /// The least that the user can make the window.
  Vec2 min_size{160, 90};
  Theme theme{};
  /// What --help says of the program.
  std::string description{};
  /// What --help says of FILE. With none, the program takes no FILE.
  std::string file_help{};
  /// Opens and closes the inspector. Key::None leaves it out.
  Key inspector_key = Key::F12;
};

/// The command line that docs/scripts.md describes. An empty string is an option not given.
struct CommandLine {
  /// The program's name, which starts its messages.
  std::string program{};
  std::string file{};
  bool headless = false;
  std::optional<Vec2d> size{};
  std::optional<float> scale{};
  std::string script{};
  std::string record{};
  std::string screenshot{};
  std::string gpu{};
  bool validate = false;
  bool no_config = false;
};

/// A program's window, renderer, command line and script player around one Context. Scene views
/// and picks travel in the UI's frames. Use it on the main thread.
///
///     auto app = zui::App::create(argc, argv, {.title = "Tool"});
///     if (!app) return app.error();
///     return app->run([&](zui::Ui& ui) { ... });
class App {
 public:
  /// Makes a graph pass, or null for none, once there is a device. A headless run may have none.
  using PassFactory = std::function<std::shared_ptr<render::Pass>(const render::DeviceHandles&)>;

  /// Reads the command line. After --help or wrong usage, which it reports, the error is the status
  /// to exit with. Nothing opens before run().
  static tl::expected<App, int> create(int argc, const char* const* argv, AppOptions options = {});
  App(CommandLine command_line, AppOptions options);
  App(App&& other) noexcept;
  App& operator=(App&& other) noexcept;
  ~App();

  const CommandLine& command_line() const;
  /// Whether a person is there: a window, and no script.
  bool interactive() const;
  /// For adding fonts, or changing the theme.
  Context& context();
  /// Kept in config_folder(program), except with --no-config, when their folder is empty.
  Settings& settings();

  /// The renderer's totals, which trail the UI by a frame or two. It never waits for the GPU.
  render::RenderStats render_stats() const;

  /// Adds a script command, or replaces the one with that name.
  void add_command(testing::ScriptCommand command);
  /// Adds a pass to every later frame. It runs on the render thread.
  void add_pass(render::PassStage stage, PassFactory make);
  /// While `busy` holds, scripts and the last screenshot wait, and frames keep running. For a load
  /// on another thread, make it hold until the UI function has taken the result.
  void set_busy(std::function<bool()> busy);
  /// Asked when the user closes the window. After false it stays open and a frame runs, in which to
  /// ask a question; call quit() once that is answered. The end of a script does not ask.
  void on_close_request(std::function<bool()> may_close);
  /// Called once after the last frame, however run() ends, and before the device and the window go.
  /// Save here what must not be lost: after a fault, closing those may hang or end the process. If
  /// the X server goes, it is called at once, perhaps within a frame, and the process ends with
  /// status 1.
  void on_end(std::function<void()> ending);
  /// Whether SIGTERM, SIGHUP, SIGINT or SIGPIPE has come during run(). The frames then stop, and
  /// the signal ends the process after on_end(). One that the program handles or ignores is left
  /// alone.
  bool interrupted() const;

  /// Runs until the window closes, the script ends or quit() is called. Returns the exit status.
  /// Call it once. Before it returns, it destroys the passes and the state of all widgets.
  int run(const UiFunction& body);

  /// Cheap when the title is unchanged, so it can be called in every frame.
  void set_title(std::string_view title);
  /// The user's own magnification, from 0.5 to 4, on top of the screen's scale. The window keeps
  /// its pixels. It applies from the next frame, is remembered, and is cheap when unchanged.
  void set_ui_scale(float factor);
  /// Ends run() after this frame, without asking.
  void quit();
  /// Reports the error, and ends run() after this frame. Returns the exit status, which is 1.
  int quit(const Error& error);
  /// Writes "program: message" to standard error.
  void report(std::string_view message) const;

  /// Has a frame run soon. Safe from any thread.
  void wake() const;
  /// wake() as a function, which stays safe to call when the App is gone.
  std::function<void()> waker() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

/// Runs `body` as a whole program, and returns its exit status.
int run(int argc, const char* const* argv, const AppOptions& options, const UiFunction& body);

}  // namespace zui
