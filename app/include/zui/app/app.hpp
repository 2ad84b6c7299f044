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
#include <zui/ui/host.hpp>

namespace zui {

namespace render {
class Pass;
enum class PassStage : std::uint8_t;
struct DeviceHandles;
}  // namespace render

/// What a program says about itself.
struct AppOptions {
  /// The window's title, until App::set_title() changes it.
  std::string title = "ZUI";
  /// The window's size in logical pixels, shrunk to fit the screen. --size replaces it.
  Vec2 size{1600, 900};
  /// The smallest that the user can make the window, in logical pixels.
  Vec2 min_size{160, 90};
  /// The theme, unless the user's preferences choose another. Default: the dark theme.
  Theme theme{};
  /// What --help says of the program. Default: the title.
  std::string description{};
  /// What --help says of FILE. Default: empty, and the program takes no FILE.
  std::string file_help{};
  /// The key that opens and closes the UI inspector. Key::None leaves the inspector out.
  Key inspector_key = Key::F12;
};

/// What a program draws with. Only Vulkan draws scene views and runs passes.
enum class GraphicsApi : std::uint8_t { Vulkan, OpenGl };

/// The command line that docs/scripts.md describes. An option that was not given is empty or false.
struct CommandLine {
  /// The program's name, which starts its messages and names its settings folder.
  std::string program{};
  /// FILE, which the program itself opens.
  std::string file{};
  /// --headless: run with no window or display.
  bool headless = false;
  /// --size, in logical pixels. Default: AppOptions::size.
  std::optional<Vec2d> size{};
  /// --scale: physical pixels for each logical one. Default: the screen's, or 1 when headless.
  std::optional<float> scale{};
  /// --script: the file to play, or "-" for standard input.
  std::string script{};
  /// --record: the file to write the input to, as a script.
  std::string record{};
  /// --screenshot: the PNG file for the last picture.
  std::string screenshot{};
  /// --gpu: part of a Vulkan device's name. Default: the best device.
  std::string gpu{};
  /// --validate: any message from Vulkan's validation layer makes the exit status 1.
  bool validate = false;
  /// --no-config: read and write no settings.
  bool no_config = false;
  /// --renderer. Default: the program chooses, as docs/rendering.md describes.
  std::optional<GraphicsApi> renderer{};
};

/// A program's window, renderer, command line and script player around one Context. Use it on the
/// main thread, except for wake().
///
///     auto app = zui::App::create(argc, argv, {.title = "Tool"});
///     if (!app) return app.error();
///     return app->run([&](zui::Ui& ui) { label(ui, "Hello"); });
class App {
 public:
  /// Makes a render pass once there is a device, or returns null for none. A headless run that
  /// draws nothing never calls it. It is called again for the device that replaces a lost one.
  using PassFactory = std::function<std::shared_ptr<render::Pass>(const render::DeviceHandles&)>;

  /// Makes an App from the command line. After --help or wrong usage, which it prints, the error is
  /// the status to exit with. No window opens before run() or step().
  static tl::expected<App, int> create(int argc, const char* const* argv, AppOptions options = {});
  /// Makes an App for a program that reads its command line itself.
  App(const CommandLine& command_line, AppOptions options);
  App(App&& other) noexcept;
  App& operator=(App&& other) noexcept;
  ~App();

  const CommandLine& command_line() const;
  /// Whether a person gives the input: there is a window, and no script.
  bool interactive() const;
  /// The UI's context, for adding fonts or changing the theme.
  Context& context();
  /// The user's settings, in config_folder(program). With --no-config they are not stored.
  Settings& settings();
  /// The renderer's totals, which trail the UI by a frame or two. It never waits for the GPU.
  render::RenderStats render_stats() const;
  /// The API and the device that draw now, as in "Vulkan on llvmpipe". Empty until there is one.
  std::string renderer_name() const;

  /// Adds a script command, or replaces the one with that name.
  void add_command(testing::ScriptCommand command);
  /// Adds a render pass to every later frame. The pass runs on the render thread. It needs Vulkan.
  void add_pass(render::PassStage stage, PassFactory make);
  /// While `busy` returns true, frames keep running, and scripts and --screenshot wait. For a load
  /// on another thread, return true until the UI function has taken the result.
  void set_busy(std::function<bool()> busy);
  /// `may_close` is called when the user closes the window. If it returns false, the window stays
  /// open and a frame runs, in which to ask a question; call quit() once that is answered. The end
  /// of a script does not call it. Typed text is committed first, as it is before the last step.
  void on_close_request(std::function<bool()> may_close);
  /// `ending` is called once after the last frame, however the program ends, while the device and
  /// the window are still open. Save here what must not be lost: after a fault, closing those may
  /// hang or end the process. If the X server goes, it is called at once, perhaps within a frame,
  /// and the process ends with status 1.
  void on_end(std::function<void()> ending);
  /// Whether SIGTERM, SIGHUP, SIGINT or SIGPIPE has come since the first step. The frames then
  /// stop, and the signal ends the process after on_end(). A signal that the program handles or
  /// ignores is left alone.
  bool interrupted() const;

  /// Runs `body` until the window closes, the script ends or quit() is called, and returns the exit
  /// status. Call it once. It is `while (step(body)) wait(); return finish();`, which a program may
  /// write itself.
  ///
  /// An exception from `body` is reported on standard error and not rethrown. The frames stop, the
  /// program ends as usual, with on_end(), and the status is 1.
  int run(const UiFunction& body);
  /// Takes the window's events, and runs one frame if they, wake() or a deadline call for it. It
  /// never waits for input, for time to pass or for the GPU. Returns false once the program should
  /// finish(). The first call opens the window, and the last takes any --screenshot.
  ///
  /// With --script, it plays the next line if that has come. A line includes the frames, loads and
  /// picks that follow from it.
  bool step(const UiFunction& body);
  /// Sleeps until step() may have something to do.
  void wait();
  /// Stores the settings, destroys the state of all widgets, calls on_end(), and closes the
  /// renderer and the window. Returns the exit status. Do not call it from the UI function.
  int finish();

  /// Sets the window's title. It is cheap when the title is unchanged, so call it in any frame.
  void set_title(std::string_view title);
  /// Sets the user's magnification, from 0.5 to 4, on top of the screen's scale. The window keeps
  /// its pixels. It applies from the next frame, is remembered, and is cheap when unchanged.
  void set_ui_scale(float factor);
  /// Stops the frames after this one, without calling on_close_request().
  void quit();
  /// Reports the error, and stops the frames after this one. Returns the exit status, which is 1.
  int quit(const Error& error);
  /// Writes "program: message" to standard error.
  void report(std::string_view message) const;

  /// Has a frame run soon. Safe from any thread.
  void wake() const;
  /// Returns wake() as a function, which stays safe to call when the App is gone.
  std::function<void()> waker() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

/// Runs `body` as a whole program, and returns its exit status. See App::run().
int run(int argc, const char* const* argv, const AppOptions& options, const UiFunction& body);

}  // namespace zui
