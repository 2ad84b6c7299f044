#include "window_source.hpp"

#include <algorithm>
#include <iterator>
#include <thread>

namespace zui::detail {
namespace {

/// Input runs a frame at once, but a fast mouse no more often than this.
constexpr Seconds least_frame_gap{0.004};
constexpr Seconds busy_frame_gap{0.1};
constexpr Seconds minimized_frame_gap{0.5};
/// After this long with no input, a recording writes what it was holding back.
constexpr Seconds recording_pause{0.016};
/// Until then, it is the window manager that places a new window, and not the user.
constexpr Seconds first_placement{0.5};

// A swapchain shares the window's X11 connection. While it presents, it may read an event into
// the queue without waking the main thread, so until shortly afterwards every sleep is short.
constexpr Seconds presenting_sleep{0.008};
constexpr Seconds presenting_aftermath{0.1};

Seconds earlier(std::optional<Seconds> time, Seconds other) {
  return std::min(time.value_or(other), other);
}

}  // namespace

WindowSource::WindowSource(Runtime& runtime)
    : runtime_(runtime), readers_(runtime.line.program, runtime.wake_function()) {}

Result<bool> WindowSource::step() {
  runtime_.platform->wait(Seconds(0));
  if (const Result<> taken = take_events(); !taken) return fail(taken.error());
  if (Runtime::interrupted()) {
    // The UI still acts on the input that came before the signal.
    while (run_frame().input_waiting && !runtime_.quitting) continue;
    return false;
  }
  if (!std::exchange(frame_wanted_, false) && (!deadline_ || now_ < *deadline_)) return true;
  if (const Result<> shown = show_frame(); !shown) return fail(shown.error());

  // Asked after the frame, so that the answer takes in the input that came before.
  if (!std::exchange(close_requested_, false)) return true;
  runtime_.end_edits();
  frame_wanted_ = true;
  return runtime_.may_close && !runtime_.may_close();
}

void WindowSource::wait() {
  // The next step meets the same error, and reports it.
  if (!take_events()) return;
  bool polls = runtime_.renderer->shares_connection() || !runtime_.line.record.empty();
  if (!runtime_.renderer->idle()) last_presenting_ = now_;
  for (const OtherWindow& other : runtime_.others) {
    polls |= other.renderer->shares_connection();
    if (!other.renderer->idle()) last_presenting_ = now_;
  }
  std::optional<Seconds> until = deadline_;
  if (polls && now_ < std::max(last_presenting_, last_input_) + presenting_aftermath) {
    until = earlier(until, now_ + presenting_sleep);
  }
  if (!frame_wanted_) runtime_.platform->wait(until ? std::optional(*until - now_) : std::nullopt);
  std::this_thread::sleep_for(earlier(deadline_, last_frame_ + least_frame_gap) - clock());
}

std::optional<Seconds> WindowSource::idle_time() {
  if (!take_events() || frame_wanted_ || runtime_.quitting) return Seconds(0);
  return deadline_ ? std::optional(*deadline_ - now_) : std::nullopt;
}

Result<> WindowSource::take_events() {
  return runtime_.window->take_events(runtime_.scale()).map([this](WindowEvents&& events) {
    now_ = clock();
    if (!runtime_.others.empty()) merge_other_events(events);
    runtime_.window_memory.follow(runtime_.window->state(), now_ > first_placement,
                                  !runtime_.others.empty());
    if (!events.input.empty()) last_input_ = now_;
    for (Event& event : events.input)
      runtime_.push_event({now_, std::move(event.what), event.window});
    if (now_ > last_input_ + recording_pause) runtime_.flush_recording();
    needs_redraw_ |= events.needs_redraw;
    close_requested_ |= events.close_requested;
    frame_wanted_ |= runtime_.waker->take() || !events.input.empty() || needs_redraw_ ||
                     close_requested_ || (events.moved && readers_.listening());
  });
}

void WindowSource::merge_other_events(WindowEvents& events) {
  frame_wanted_ |= events.moved;
  // It fails only for a script.
  static_cast<void>(runtime_.others.for_each([&](OtherWindow& other) {
    return other.window->take_events(runtime_.scale_of(*other.window)).map([&](WindowEvents&& own) {
      if (own.close_requested) own.input.push_back({Seconds::max(), WindowCloseEvent{}});
      for (Event& event : own.input) event.window = other.id;
      std::ranges::move(own.input, std::back_inserter(events.input));
      other.needs_redraw |= own.needs_redraw;
      frame_wanted_ |= own.needs_redraw || own.moved;
    });
  }));
  std::ranges::stable_sort(events.input, {}, &Event::time);
}

const FrameOutput& WindowSource::run_frame() {
  runtime_.ui_scale = runtime_.settings.preferences().ui_scale;
  if (!runtime_.line.size) {
    runtime_.window->set_min_size((runtime_.options.min_size * runtime_.ui_scale).as<double>());
  }
  const WindowState& main = runtime_.window->state();
  FrameInput input{.size = main.pixels,
                   .scale = runtime_.scale(),
                   .now = now_,
                   .can_open_windows = runtime_.others.can_open(),
                   .position = main.position()};
  for (const OtherWindow& other : runtime_.others) {
    const WindowState& state = other.window->state();
    input.windows.push_back({other.id, state.pixels, runtime_.scale_of(*other.window),
                             state.position(), state.maximized});
  }
  return runtime_.run_frame(input, runtime_.window_size());
}

void WindowSource::follow_frame(Window& window, Id id, const FrameOutput& output) {
  window.set_cursor(output.cursor);
  window.set_endless_drag(output.endless_drag && id == output.pointer_window);
  window.follow_typing(output, runtime_.scale_of(window));
  if (id != output.keyboard_window) return;
  // The system gives the keyboard to each window that opens, as those of a stored layout do.
  const bool starting = std::exchange(first_frame_, false) && !runtime_.others.empty();
  if (output.raise_keyboard_window || starting) window.raise();
  const OtherWindow* other = runtime_.others.find(id);
  readers_.after_frame(runtime_.context, output, window, runtime_.scale_of(window),
                       other != nullptr ? other->title : runtime_.options.title);
}

Seconds WindowSource::frame_gap() {
  const auto gap_of = [](const WindowState& state) {
    return state.minimized ? minimized_frame_gap : state.refresh_interval;
  };
  Seconds gap = gap_of(runtime_.window->state());
  for (const OtherWindow& other : runtime_.others)
    gap = std::min(gap, gap_of(other.window->state()));
  return gap;
}

Result<> WindowSource::show_frame() {
  for (ActionEvent& action : readers_.before_frame(runtime_.context)) {
    runtime_.push_event({now_, std::move(action)});
  }
  if (const Result<bool> picked = runtime_.deliver_picks(); !picked) return fail(picked.error());
  const FrameOutput& output = run_frame();

  const bool force = std::exchange(needs_redraw_, false);
  runtime_.report_rendering();
  Result<> drawn = runtime_.window->state().minimized
                       ? runtime_.renderer->send_picks()
                       : runtime_.renderer->draw(output.frame, force);
  follow_frame(*runtime_.window, Id::None, output);
  static_cast<void>(runtime_.others.for_each([&](OtherWindow& other) {
    follow_frame(*other.window, other.id, output);
    return runtime_.others.draw(other);
  }));

  last_frame_ = last_presenting_ = now_;
  deadline_ = output.next_frame;
  if (runtime_.busy()) deadline_ = earlier(deadline_, now_ + busy_frame_gap);
  if (deadline_) deadline_ = std::max(*deadline_, now_ + frame_gap());
  return drawn;
}

}  // namespace zui::detail
