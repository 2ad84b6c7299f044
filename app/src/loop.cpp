#include "loop.hpp"

#include <exception>

#include <zui/app/system_fonts.hpp>

#include "command_line.hpp"
#include "os/png.hpp"

namespace zui {
namespace {

/// How often frames run while a script waits for a load that does not wake it.
constexpr Seconds busy_poll{0.01};
/// How often the window and signals are seen to while a script's next line has not come.
constexpr Seconds script_poll{0.05};
constexpr std::size_t max_reports = 1000;

}  // namespace

/// The system's clipboard while there is a window, and otherwise the program's own.
class App::Loop::WindowClipboard final : public Clipboard {
 public:
  explicit WindowClipboard(const std::unique_ptr<detail::Window>& window) : window_(&window) {}

  std::string text() override { return *window_ ? system_->text() : own_; }
  void set_text(std::string_view text) override {
    if (*window_) return system_->set_text(text);
    own_ = text;
  }

 private:
  const std::unique_ptr<detail::Window>* window_;
  std::shared_ptr<Clipboard> system_ = GlfwInput::clipboard();
  std::string own_;
};

App::Loop::Loop(CommandLine command_line, AppOptions app_options)
    : line_(std::move(command_line)),
      options_(std::move(app_options)),
      waker_(std::make_shared<detail::Waker>()),
      renderer_(line_, [waker = waker_] { waker->wake(); }),
      driver_([this](Ui& ui) { declare(ui); }, *this,
              {line_.size.value_or(options_.size.as<double>()), line_.scale.value_or(1)},
              {.theme = options_.theme,
               .clipboard = std::make_shared<WindowClipboard>(window_),
               .system_fonts = system_fonts(),
               .inspector_key = options_.inspector_key}),
      player_(driver_, [this](std::string_view text) { write(stdout, text, "standard output"); }) {
  player_.add(
      {.name = "screenshot",
       .usage = "PATH",
       .min_words = 1,
       .max_words = 1,
       .run =
           [this](testing::ScriptCall& call) { return save_screenshot(std::string(call.word(0))); },
       .takes_text = true});
}

int App::Loop::run(const UiFunction& body) {
  body_ = &body;
  signals_.emplace([waker = waker_] { waker->wake(); });
  try {
    if (const Result<> ran = quitting_ ? Result<>() : run_to_end(); !ran) quit(ran.error());
  } catch (const std::exception& exception) {
    quit({exception.what()});
  }
  shut_down();
  return failed_ || tainted_ ? detail::exit_failure : 0;
}

Result<> App::Loop::run_to_end() {
  std::optional<os::LineReader> script;
  if (!line_.script.empty()) {
    Result<os::LineReader> opened = os::LineReader::open(line_.script);
    if (!opened) return fail(opened.error());
    script = std::move(*opened);
  }
  Result<> result = line_.headless ? Result<>() : open_window();
  if (result && !line_.record.empty()) result = start_recording();
  if (!result) return result;

  if (interactive()) {
    result = interact();
  } else {
    result = driver_.settle().and_then([this] { return show_settled(); });
    if (result && window_ && window_->awaits_scale()) result = take_late_scale();
    if (result && script) {
      // The picture of a failure is the one most wanted, so the run goes on to take it.
      if (const Result<> played = play(*script); !played) quit(played.error());
      place_.clear();
      if (failed_) return line_.screenshot.empty() ? Result<>() : save_picture(line_.screenshot);
    }
  }
  if (interrupted()) return result;
  if (result && !failed_ && !line_.screenshot.empty()) result = save_screenshot(line_.screenshot);
  return result.and_then([this] { return renderer_.finish(); });
}

Result<> App::Loop::open_window() {
  const auto on_lost = [this](const Error& error) {
    os::EndSignals::acknowledge();
    report(error.message);
    store();
    if (ending_) std::exchange(ending_, nullptr)();
  };
  Result<std::unique_ptr<detail::Window>> opened = detail::Window::open(line_, options_, on_lost);
  if (!opened) return fail(opened.error());
  window_ = std::move(*opened);
  waker_->set_has_window(true);
  driver_.set_display(window_->display());
  window_pixels_ = driver_.display().pixels();
  return driver_.display()
      .check()
      .and_then([this] { return window_->surface(); })
      .and_then([this](render::WindowSurface&& to) { return renderer_.start(std::move(to)); })
      .map([this] { window_->show(); });
}

Result<> App::Loop::start_recording() {
  return os::open_file(line_.record, "wbe").map([this](os::File&& file) {
    record_file_ = std::move(file);
    recorder_.emplace(
        [this](std::string_view text) { write(record_file_.get(), text, line_.record); });
    recorder_->record(driver_.display(), driver_.now());
  });
}

void App::Loop::store() {
  place_.clear();
  settings_.save();
  report_settings();
  if (recorder_) recorder_->finish(driver_.now());
  recorder_.reset();
}

void App::Loop::shut_down() {
  os::EndSignals::acknowledge();
  store();
  // Widgets' state may refer to the caller's objects, which need only outlive run().
  driver_.context() = Context();
  if (ending_) std::exchange(ending_, nullptr)();
  signals_.reset();
  report_rendering();
  renderer_.stop();
  report_rendering();
  waker_->set_has_window(false);
  window_.reset();
  quitting_ = true;
}

Result<> App::Loop::play(os::LineReader& script) {
  for (std::size_t number = 1; !quitting_ && !interrupted() && !script.at_end();) {
    place_ = script.name() + ':' + std::to_string(number) + ": ";
    const auto line = script.next(script_poll);
    if (!line) return fail(line.error());
    Result<> result;
    if (*line) {
      ++number;
      const std::uint64_t frames = driver_.frame_count();
      result = player_.run_line(**line);
      if (recorder_) recorder_->flush();
      if (result && driver_.frame_count() != frames) result = show_settled();
    }
    if (result && window_) result = keep_window_alive();
    if (!result) return result;
  }
  return {};
}

Result<> App::Loop::show_settled() {
  if (failed_ || (!window_ && !line_.validate)) return {};
  const PixelVec pixels = driver_.display().pixels();
  if (window_ && std::exchange(window_pixels_, pixels) != pixels) window_->resize(pixels);
  Result<> shown = renderer_.draw(driver_.output().frame, false);
  // Waiting keeps the frame from being skipped, and ties any message to its line.
  if (shown && line_.validate) shown = renderer_.finish();
  report_rendering();
  return shown;
}

// Before the script, so that none of its lines depends on when the compositor answers.
Result<> App::Loop::take_late_scale() {
  if (Result<> shown = renderer_.finish(); !shown) return shown;
  window_->wait_for_scale();
  driver_.set_display(window_->display());
  window_pixels_ = driver_.display().pixels();
  return driver_.display().check().and_then([this] { return driver_.settle(); }).and_then([this] {
    return show_settled();
  });
}

// The script alone gives the input, so that a passing mouse cannot change the outcome.
Result<> App::Loop::keep_window_alive() {
  const Result<detail::WindowNews> news = window_->wait(Seconds(0));
  if (!news) return fail(news.error());
  if (news->close_requested) return fail("the window was closed before the script ended");
  return news->needs_picture ? renderer_.draw(driver_.output().frame, true) : Result<>();
}

Result<> App::Loop::save_screenshot(const std::string& path) {
  if (const Result<> settled = driver_.settle(); !settled) {
    return fail("cannot take " + path + ": " + settled.error().message);
  }
  return save_picture(path);
}

Result<> App::Loop::save_picture(const std::string& path) {
  const Result<Image> image = renderer_.screenshot(driver_.output().frame);
  report_rendering();
  if (!image) return fail("cannot take " + path + ": " + image.error().message);
  return os::encode_png(image->size.x, image->size.y, 4, image->pixels)
      .and_then([&](const std::string& png) { return os::write_file(path, png); });
}

void App::Loop::on_event(const Event& event) {
  if (recorder_) recorder_->hold(event);
}

void App::Loop::on_frame(const FrameOutput& output) {
  renderer_.keep(output.frame);
  if (recorder_) recorder_->release(output);
  if (recorder_) recorder_->record(driver_.display(), driver_.now());
  for (const Diagnostic& diagnostic : output.diagnostics) report_once(to_string(diagnostic));
}

void App::Loop::declare(Ui& ui) {
  settings_.run(ui, [&] { (*body_)(ui); });
  if (settings_.preferences().ui_scale != ui_scale_) waker_->wake();
  report_settings();
  if (!notices_.empty()) toasts(ui, notices_);
}

void App::Loop::report_settings() {
  for (std::string& message : settings_.take_messages()) {
    report(message);
    notices_.add(std::move(message), {.kind = ToastKind::Warning});
  }
}

bool App::Loop::apply_ui_scale() {
  const float wanted = settings_.preferences().ui_scale;
  if (ui_scale_ == wanted) return false;
  const float ratio = wanted / ui_scale_;
  ui_scale_ = wanted;
  if (window_) window_->set_ui_scale(ui_scale_);
  const testing::Display before = driver_.display();
  const float scale =
      std::clamp(before.scale * ratio, testing::Display::min_scale, testing::Display::max_scale);
  driver_.set_display({before.pixels().as<double>() * (1.0 / scale), scale});
  return true;
}

Result<bool> App::Loop::wait_for_work() {
  if (failed_ || interrupted()) return false;
  if (apply_ui_scale()) return true;
  Result<bool> picked = renderer_.finish_picks().and_then([this] { return deliver_picks(); });
  if (!picked || *picked) return picked;
  if (busy()) {
    waker_->take(busy_poll);
    ran_for_wake_ = false;
    return true;
  }
  // Work may have ended just after the frame looked. One more frame sees it, and no more than one
  // keeps a thread that never stops waking from stalling the script.
  ran_for_wake_ = !ran_for_wake_ && waker_->take();
  return ran_for_wake_;
}

Result<bool> App::Loop::deliver_picks() {
  return renderer_.take_picks().map([this](std::vector<PickResult>&& picks) {
    for (PickResult& pick : picks) driver_.context().push_pick_result(std::move(pick));
    return !picks.empty();
  });
}

void App::Loop::write(std::FILE* file, std::string_view line, std::string_view name) {
  if (std::ferror(file) != 0) return;
  const Result<> written = os::write_line(file, line, name);
  if (written || interrupted()) return;
  if (!interactive()) return quit(written.error());
  // A person's unsaved work matters more than the recording.
  report(written.error().message);
  tainted_ = true;
}

void App::Loop::report(std::string_view message) const {
  const std::string text = line_.program + ": " + place_ + std::string(message) + '\n';
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void App::Loop::report_once(const std::string& message) {
  if (reported_.size() == max_reports || !reported_.insert(message).second) return;
  report(message);
  if (reported_.size() == max_reports) report("further diagnostics are not shown");
}

void App::Loop::report_rendering() {
  for (const std::string& warning : renderer_.take_warnings()) report_once(warning);
  for (const std::string& message : renderer_.take_validation_messages()) {
    report_once("validation: " + message);
    tainted_ = true;
  }
}

void App::Loop::quit(const Error& error) {
  report(error.message);
  failed_ = true;
  quitting_ = true;
}

}  // namespace zui
