#include <algorithm>
#include <chrono>

#include "accessibility/screen_readers.hpp"
#include "loop.hpp"

namespace zui {
namespace {

/// Input runs a frame at once, but a fast mouse no more often than this.
constexpr Seconds least_frame_gap{0.004};
constexpr Seconds busy_frame_gap{0.1};
constexpr Seconds minimized_frame_gap{0.5};

// A Vulkan driver shares the window's X11 connection. While it presents, it may read an event into
// the queue without waking the main thread, so until shortly afterwards every sleep is short.
constexpr Seconds presenting_sleep{0.008};
constexpr Seconds presenting_aftermath{0.1};

void keep_earlier(std::optional<Seconds>& time, Seconds other) {
  time = std::min(time.value_or(other), other);
}

}  // namespace

Result<> App::Loop::interact() {
  const auto clock = [start = std::chrono::steady_clock::now()]() -> Seconds {
    return std::chrono::steady_clock::now() - start;
  };
  std::optional<Seconds> frame_due = Seconds(0);
  Seconds last_frame = -least_frame_gap;
  Seconds last_presenting{};
  Seconds last_input{};
  bool picture_lost = true;
  detail::ScreenReaders readers(line_.program, [waker = waker_] { waker->wake(); });

  while (!quitting_) {
    const auto soon = [&] { keep_earlier(frame_due, last_frame + least_frame_gap); };
    if (waker_->take()) soon();
    if (interrupted()) return drain_input();
    if (!renderer_.idle()) last_presenting = clock();
    std::optional<Seconds> timeout = frame_due;
    if (timeout) *timeout -= clock();
    if (clock() < std::max(last_presenting, last_input) + presenting_aftermath) {
      keep_earlier(timeout, presenting_sleep);
    }

    Result<detail::WindowNews> waited = window_->wait(timeout);
    if (!waited) return fail(waited.error());
    detail::WindowNews& news = *waited;
    driver_.set_time(clock());
    if (!news.input.empty()) last_input = driver_.now();
    if (!news.input.empty() || news.needs_picture || news.close_requested) soon();
    if (news.moved && readers.listening()) soon();
    for (detail::Input& input : news.input) driver_.push(std::move(input));
    if (recorder_ && driver_.now() > last_input + testing::Driver::tick) recorder_->flush();
    picture_lost |= news.needs_picture;
    if (!news.close_requested && (!frame_due || driver_.now() < *frame_due)) continue;

    readers.before_frame(driver_);
    if (Result<> shown = show_live(std::exchange(picture_lost, false)); !shown) return shown;
    readers.after_frame(driver_, *window_, options_.title);
    last_frame = last_presenting = driver_.now();
    frame_due = driver_.output().next_frame;
    if (busy()) keep_earlier(frame_due, last_frame + busy_frame_gap);
    if (frame_due) {
      const Seconds gap = window_->minimized() ? minimized_frame_gap : window_->refresh_interval();
      frame_due = std::max(*frame_due, last_frame + gap);
    }
    // Asked after the frame, so that the answer takes in the input that came before.
    if (news.close_requested) {
      if (!may_close_ || may_close_()) break;
      soon();
    }
  }
  return {};
}

Result<> App::Loop::drain_input() {
  return window_->wait(Seconds(0)).map([this](detail::WindowNews&& news) {
    for (detail::Input& input : news.input) driver_.push(std::move(input));
    for (bool more = true; more && !quitting_;) more = driver_.frame().input_waiting;
  });
}

Result<> App::Loop::show_live(bool picture_lost) {
  if (const Result<bool> picked = deliver_picks(); !picked) return fail(picked.error());
  apply_ui_scale();
  driver_.set_display(window_->display());
  const FrameOutput& output = driver_.frame();
  window_->set_cursor(output.cursor);
  report_rendering();
  return window_->minimized() ? renderer_.send_picks() : renderer_.draw(output.frame, picture_lost);
}

}  // namespace zui
