#include "script_source.hpp"

#include <algorithm>
#include <chrono>

#include "os/png.hpp"

namespace zui::detail {

ScriptSource::ScriptSource(Runtime& runtime)
    : runtime_(runtime),
      driver_(runtime.context, *this),
      player_(driver_, [this](auto text) { runtime_.write(stdout, text, "standard output"); }) {
  player_.add({.name = "screenshot",
               .usage = "PATH",
               .min_words = 1,
               .max_words = 1,
               .run = [this](auto& call) { return save_screenshot(std::string(call.word(0))); },
               .takes_text = true,
               .only_looks = true});
}

Result<> ScriptSource::open() {
  if (runtime_.line.script.empty()) return {};
  return os::LineReader::open(runtime_.line.script).map([this](os::LineReader&& opened) {
    script_ = std::move(opened);
  });
}

Result<bool> ScriptSource::step() {
  if (!std::exchange(started_, true)) return start().map([this] { return script_.has_value(); });
  read_line(Seconds(0));
  if (Runtime::interrupted() || (line_ && !*line_ && script_->at_end())) return false;
  runtime_.script_location = script_->name() + ':' + std::to_string(line_number_) + ": ";
  // The picture of a failure is the one most wanted, so the App goes on to take it.
  if (const Result<> played = play_line(); !played) runtime_.quit(played.error());
  return true;
}

Result<> ScriptSource::start() {
  const auto show = [this] {
    follow_window();
    // Before any other window opens, or its stored size would be divided by the scale.
    apply_ui_scale();
    return driver_.display().check().and_then([this] { return driver_.settle(); }).and_then([this] {
      return show_settled();
    });
  };
  if (Result<> shown = show(); !shown || !runtime_.window->scale_pending()) return shown;
  // Before the script, so that none of its lines depends on when the compositor answers.
  return runtime_.renderer->finish().and_then([&] {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (runtime_.window->scale_pending() && std::chrono::steady_clock::now() < end) {
      runtime_.platform->wait(Seconds(0.05));
    }
    return show();
  });
}

void ScriptSource::follow_window() {
  driver_.set_time(runtime_.now());
  driver_.set_display({runtime_.window_size(), runtime_.scale()});
  if (runtime_.window->state().on_screen) driver_.set_position(runtime_.window->state().position());
  window_pixels_ = driver_.display().pixels();
}

void ScriptSource::read_line(Seconds patience) {
  if (line_ && !*line_) line_ = script_->next(patience);
}

Result<> ScriptSource::play_line() {
  if (!line_) return fail(line_.error());
  Result<> result;
  if (const std::optional<std::string> line = std::exchange(*line_, std::nullopt)) {
    ++line_number_;
    const std::uint64_t frames = driver_.frame_count();
    result = player_.run_line(*line);
    runtime_.flush_recording();
    if (result && driver_.frame_count() != frames) result = show_settled();
  }
  return result.and_then([this] { return keep_window_alive(); });
}

Result<> ScriptSource::show_settled() {
  const bool validate = runtime_.line.validate;
  if (runtime_.failed || (!runtime_.window->state().on_screen && !validate)) return {};
  const PixelVec pixels = driver_.windows().front().display.pixels();
  if (std::exchange(window_pixels_, pixels) != pixels) runtime_.window->resize(pixels);
  Result<> shown = runtime_.renderer->draw(runtime_.last_frame(), false);
  if (shown)
    shown = runtime_.others.for_each([this](OtherWindow& other) { return show_other(other); });
  // Waiting keeps the frame from being skipped, and ties any message to its line.
  if (shown && validate) shown = runtime_.finish_drawing();
  runtime_.report_rendering();
  return shown;
}

Result<> ScriptSource::show_other(OtherWindow& other) {
  const auto windows = driver_.windows();
  const auto simulated = std::ranges::find(windows, other.id, &testing::SimulatedWindow::id);
  if (simulated == windows.end()) return {};
  const PixelVec pixels = simulated->display.pixels();
  if (std::exchange(other.script_pixels, pixels) != pixels) other.window->resize(pixels);
  return runtime_.others.draw(other);
}

// The window's input is dropped, so that a passing mouse cannot change the outcome.
Result<> ScriptSource::keep_window_alive() {
  runtime_.platform->wait(Seconds(0));
  const Result<WindowEvents> events = runtime_.window->take_events(1);
  if (!events) return fail(events.error());
  if (events->close_requested) return fail("the window was closed before the script ended");
  const Result<> drawn =
      events->needs_redraw ? runtime_.renderer->draw(runtime_.last_frame(), true) : Result<>();
  if (!drawn) return fail(drawn.error());
  return runtime_.others.for_each([this](OtherWindow& other) {
    return other.window->take_events(1).and_then([&](const WindowEvents& own) {
      other.needs_redraw |= own.needs_redraw;
      return own.needs_redraw ? runtime_.others.draw(other) : Result<>();
    });
  });
}

Result<> ScriptSource::save_screenshot(const std::string& path) {
  if (const Result<> settled = driver_.catch_up(); !settled) {
    return fail("cannot take " + path + ": " + settled.error().message);
  }
  return save_picture(path);
}

Result<> ScriptSource::save_picture(const std::string& path) {
  const OtherWindow* other = runtime_.others.find(driver_.window().id);
  const Result<Image> image = other != nullptr
                                  ? other->renderer->screenshot(driver_.window_frame())
                                  : runtime_.renderer->screenshot(runtime_.last_frame());
  runtime_.report_rendering();
  if (!image) return fail("cannot take " + path + ": " + image.error().message);
  return os::encode_png(image->size.x, image->size.y, 4, image->pixels)
      .and_then([&](const std::string& png) { return os::write_file(path, png); });
}

const FrameOutput& ScriptSource::run_frame(const FrameInput& input) {
  return runtime_.run_frame(input, driver_.windows().front().display.size);
}

bool ScriptSource::apply_ui_scale() {
  const float wanted = runtime_.settings.preferences().ui_scale;
  if (runtime_.ui_scale == wanted) return false;
  driver_.magnify(wanted / std::exchange(runtime_.ui_scale, wanted));
  return true;
}

Result<bool> ScriptSource::wait_for_work() {
  if (runtime_.failed || Runtime::interrupted()) return false;
  if (apply_ui_scale()) return true;
  const auto finish_picks = [](OtherWindow& other) { return other.renderer->finish_picks(); };
  Result<bool> picked = runtime_.renderer->finish_picks()
                            .and_then([&] { return runtime_.others.for_each(finish_picks); })
                            .and_then([this] { return runtime_.deliver_picks(); });
  if (!picked || *picked) return picked;
  if (runtime_.busy()) {
    // A load need not wake the program when it ends.
    constexpr Seconds busy_poll{0.01};
    if (!runtime_.waker->take()) runtime_.platform->wait(busy_poll);
    runtime_.waker->take();
    ran_for_wake_ = false;
    return true;
  }
  // Work may have ended just after the frame looked. One more frame sees it, and no more than one
  // keeps a thread that never stops waking from stalling the script.
  ran_for_wake_ = !ran_for_wake_ && runtime_.waker->take();
  return ran_for_wake_;
}

}  // namespace zui::detail
