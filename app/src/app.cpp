#include <exception>

#include <zui/app/app.hpp>

#include "browser_loop.hpp"
#include "command_line.hpp"
#include "os/end_signals.hpp"
#include "script_source.hpp"
#include "window_source.hpp"

namespace zui {

/// An App's life, from its first step to its exit status.
class App::Loop {
 public:
  Loop(const CommandLine& line, AppOptions options)
      : runtime(line, std::move(options),
                line.headless ? detail::headless_platform() : detail::system_platform()) {
    runtime.platform->on_display_lost = [this](const Error& error) {
      os::EndSignals::acknowledge();
      runtime.report(error.message);
      runtime.store();
      if (on_end) std::exchange(on_end, nullptr)();
    };
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  // What `on_end` refers to may be gone by now, but the settings are the App's own.
  ~Loop() {
    if (signals_) runtime.store();
  }

  bool step(const UiFunction& body) {
    runtime.body = &body;
    if (!std::exchange(started_, true)) attempt([this] { return start(); });
    if (source_ != nullptr && !attempt([this] { return advance(); })) stop();
    return source_ != nullptr;
  }

  void wait() {
#ifdef __EMSCRIPTEN__
    if (live_) return runtime.quit({"a page cannot wait; call App::run() instead of App::wait()"});
#endif
    if (source_ != nullptr && !runtime.quitting) source_->wait();
  }

  std::optional<Seconds> idle_time() { return live_ ? live_->idle_time() : Seconds(0); }

  int finish() {
    if (!runtime.platform) return runtime.exit_status;
    started_ = true;
    if (source_ != nullptr) attempt([this] { return stop_with_screenshot(false); });
    if (!runtime.failed && !detail::Runtime::interrupted()) {
      attempt([this] { return runtime.finish_drawing(); });
    }
    os::EndSignals::acknowledge();
    runtime.store();
    // Widgets' state may refer to the caller's objects, which need only outlive this call.
    runtime.context = Context();
    if (on_end) std::exchange(on_end, nullptr)();
    signals_.reset();
    runtime.close();
    return runtime.exit_status;
  }

  detail::Runtime runtime;
  detail::ScriptSource script{runtime};
  std::function<void()> on_end;

 private:
  /// An error or an exception ends the program. Returns whether there was none.
  bool attempt(FunctionRef<Result<>()> action) {
    Result<> result;
    try {
      result = action();
    } catch (const std::exception& exception) {
      result = fail(exception.what());
    } catch (...) {
      result = fail("an exception that is not a std::exception was thrown");
    }
    if (!result) runtime.quit(result.error());
    return result.has_value();
  }

  Result<> start() {
    signals_.emplace(runtime.wake_function());
    if (runtime.quitting) return {};
    return script.open().and_then([this] { return runtime.open(); }).map([this] {
      source_ = &script;
      if (runtime.interactive()) source_ = &live_.emplace(runtime);
    });
  }

  Result<> advance() {
    const Result<bool> more = runtime.quitting ? Result<bool>(false) : source_->step();
    if (!more) return fail(more.error());
    if (*more && !runtime.quitting) return {};
    // The picture comes first, since a script may end in the middle of a drag to show it.
    Result<> stopped = stop_with_screenshot(true);
    runtime.end_edits();
    return stopped;
  }

  void stop() {
    source_ = nullptr;
    live_.reset();
  }

  /// Only a step has the UI function with which to `settle` first.
  Result<> stop_with_screenshot(bool settle) {
    stop();
    runtime.script_location.clear();
    const std::string& path = runtime.line.screenshot;
    if (path.empty()) return {};
    if (runtime.failed) return runtime.line.script.empty() ? Result<>() : script.save_picture(path);
    if (detail::Runtime::interrupted()) return {};
    if (!settle) return script.save_picture(path);
    if (runtime.interactive()) script.follow_window();
    return script.save_screenshot(path);
  }

  std::optional<detail::WindowSource> live_;
  /// `script` or `live_`, until the frames stop.
  detail::EventSource* source_ = nullptr;
  std::optional<os::EndSignals> signals_;
  bool started_ = false;
};

tl::expected<App, int> App::create(int argc, const char* const* argv, AppOptions options) {
  return detail::parse_command_line(argc, argv, options).map([&](const CommandLine& line) {
    return App(line, std::move(options));
  });
}

App::App(const CommandLine& command_line, AppOptions options)
    : loop_(std::make_unique<Loop>(command_line, std::move(options))) {}

App::App(App&& other) noexcept = default;
App& App::operator=(App&& other) noexcept = default;
App::~App() = default;

const CommandLine& App::command_line() const { return loop_->runtime.line; }
bool App::interactive() const { return loop_->runtime.interactive(); }
Context& App::context() { return loop_->runtime.context; }
Settings& App::settings() { return loop_->runtime.settings; }
render::RenderStats App::render_stats() const { return loop_->runtime.renderer->graphics.stats(); }
std::string App::renderer_name() const { return loop_->runtime.renderer->name(); }

void App::add_command(testing::ScriptCommand command) {
  loop_->script.add_command(std::move(command));
}

void App::add_pass(render::PassStage stage, PassFactory make) {
  loop_->runtime.others.add_pass(stage, make);
  loop_->runtime.renderer->graphics.add_pass(stage, std::move(make));
}

void App::set_busy(std::function<bool()> busy) { loop_->runtime.is_busy = std::move(busy); }

void App::on_close_request(std::function<bool()> may_close) {
  loop_->runtime.may_close = std::move(may_close);
}

void App::on_end(std::function<void()> ending) { loop_->on_end = std::move(ending); }
bool App::interrupted() const { return detail::Runtime::interrupted(); }

int App::run(const UiFunction& body) {
#ifdef __EMSCRIPTEN__
  if (interactive()) {
    detail::run_in_browser(*this, loop_->runtime, body, [this] { return loop_->idle_time(); });
  }
#endif
  while (step(body)) wait();
  return finish();
}

bool App::step(const UiFunction& body) { return loop_->step(body); }
void App::wait() { loop_->wait(); }
int App::finish() { return loop_->finish(); }

void App::set_title(std::string_view title) {
  detail::Runtime& runtime = loop_->runtime;
  if (title == runtime.options.title) return;
  runtime.options.title = title;
  if (runtime.window != nullptr) runtime.window->set_title(runtime.options.title);
}

void App::set_ui_scale(float factor) {
  Preferences wanted = settings().preferences();
  const float before = std::exchange(wanted.ui_scale, factor);
  settings().set_preferences(wanted);
  if (settings().preferences().ui_scale != before) wake();
}

void App::quit() { loop_->runtime.quitting = true; }

int App::quit(const Error& error) {
  // A frame's later passes may well find the same fault again.
  if (!loop_->runtime.failed) loop_->runtime.quit(error);
  return detail::exit_failure;
}

void App::report(std::string_view message) const { loop_->runtime.report(message); }
void App::wake() const { loop_->runtime.waker->wake(); }
std::function<void()> App::waker() const { return loop_->runtime.wake_function(); }

int run(int argc, const char* const* argv, const AppOptions& options, const UiFunction& body) {
  tl::expected<App, int> app = App::create(argc, argv, options);
  return app ? app->run(body) : app.error();
}

}  // namespace zui
