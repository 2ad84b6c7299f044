#include <zui/app/app.hpp>

#include "command_line.hpp"
#include "loop.hpp"

namespace zui {

tl::expected<App, int> App::create(int argc, const char* const* argv, AppOptions options) {
  return detail::parse_command_line(argc, argv, options).map([&](CommandLine&& line) {
    return App(std::move(line), std::move(options));
  });
}

App::App(CommandLine command_line, AppOptions options)
    : loop_(std::make_unique<Loop>(std::move(command_line), std::move(options))) {}

App::App(App&& other) noexcept = default;
App& App::operator=(App&& other) noexcept = default;
App::~App() = default;

const CommandLine& App::command_line() const { return loop_->line_; }

bool App::interactive() const { return loop_->interactive(); }

Context& App::context() { return loop_->driver_.context(); }

Settings& App::settings() { return loop_->settings_; }

render::RenderStats App::render_stats() const { return loop_->renderer_.stats(); }

void App::add_command(testing::ScriptCommand command) { loop_->player_.add(std::move(command)); }

void App::add_pass(render::PassStage stage, PassFactory make) {
  loop_->renderer_.add_pass(stage, std::move(make));
}

void App::set_busy(std::function<bool()> busy) { loop_->busy_ = std::move(busy); }

void App::on_close_request(std::function<bool()> may_close) {
  loop_->may_close_ = std::move(may_close);
}

void App::on_end(std::function<void()> ending) { loop_->ending_ = std::move(ending); }

bool App::interrupted() const { return os::EndSignals::caught(); }

int App::run(const UiFunction& body) { return loop_->run(body); }

void App::set_title(std::string_view title) {
  if (title == loop_->options_.title) return;
  loop_->options_.title = title;
  if (loop_->window_) loop_->window_->set_title(loop_->options_.title);
}

void App::set_ui_scale(float factor) {
  Preferences wanted = settings().preferences();
  const float before = std::exchange(wanted.ui_scale, factor);
  settings().set_preferences(wanted);
  if (settings().preferences().ui_scale != before) wake();
}

void App::quit() { loop_->quitting_ = true; }

int App::quit(const Error& error) {
  // A frame's later passes may well find the same fault again.
  if (!loop_->failed_) loop_->quit(error);
  return detail::exit_failure;
}

void App::report(std::string_view message) const { loop_->report(message); }

void App::wake() const { loop_->waker_->wake(); }

std::function<void()> App::waker() const {
  return [waker = loop_->waker_] { waker->wake(); };
}

int run(int argc, const char* const* argv, const AppOptions& options, const UiFunction& body) {
  tl::expected<App, int> app = App::create(argc, argv, options);
  return app ? app->run(body) : app.error();
}

}  // namespace zui
