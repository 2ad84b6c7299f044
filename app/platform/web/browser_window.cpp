#include "platform/web/browser_window.hpp"

#include <algorithm>
#include <iterator>

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include "platform/web/page.hpp"

namespace zui::detail {
namespace {

const char* css_name(Cursor cursor) {
  switch (cursor) {
    case Cursor::Arrow: break;
    case Cursor::Text: return "text";
    case Cursor::Hand: return "pointer";
    case Cursor::Crosshair: return "crosshair";
    case Cursor::ResizeX: return "ew-resize";
    case Cursor::ResizeY: return "ns-resize";
    case Cursor::Move: return "move";
  }
  return "default";
}

}  // namespace

BrowserWindow::BrowserWindow(const WindowOptions& options)
    : fixed_scale_(options.scale), min_width_(options.min_size.x) {
  // The browser paces the frames.
  current_state = {.refresh_interval = Seconds(0), .on_screen = true, .opengl = true};
  current() = this;
  zui_page_open();
  set_title(options.title);
}

BrowserWindow::~BrowserWindow() { current() = nullptr; }

BrowserWindow*& BrowserWindow::current() {
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the page's way in
  static BrowserWindow* window = nullptr;
  return window;
}

Result<WindowEvents> BrowserWindow::take_events(float scale) {
  scale_ = scale;
  return std::exchange(events_, {});
}

void BrowserWindow::set_title(const std::string& title) {
  zui_page_set_title(title.data(), title.size());
}

void BrowserWindow::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) != cursor) zui_page_set_cursor(css_name(cursor));
}

void BrowserWindow::set_endless_drag(bool endless) { zui_page_set_endless_drag(endless); }

void BrowserWindow::follow(const Context& context, const FrameOutput& output, float wheel_step) {
  if (!touches_) touches_.emplace(context);
  touches_->wheel_step = wheel_step_ = std::max(wheel_step, 1.0F);
  const Rect caret = output.caret.value_or(Rect{});
  zui_page_set_typing(output.wants_text, output.typing_secret, caret.x * scale_, caret.y * scale_,
                      caret.height * scale_);
}

bool BrowserWindow::fling() {
  if (touches_) take_gestures(Seconds(emscripten_get_now() / 1000));
  return touches_ && touches_->flinging();
}

void BrowserWindow::on_touch(Touch touch) {
  if (!touches_) return;
  touch.position = touch.position * (1 / scale_);
  touches_->add(touch);
  take_gestures(touch.time);
}

void BrowserWindow::take_gestures(Seconds now) {
  std::ranges::move(touches_->take_events(now), std::back_inserter(events_.input));
}

void BrowserWindow::on_resize(PixelVec pixels, double ratio) {
  // A page cannot keep a phone from being too narrow, so the UI shrinks to fit, by up to a half.
  const double fitted = std::clamp(pixels.x / std::max(min_width_, 1.0), ratio / 2, ratio);
  const float scale = fixed_scale_.value_or(static_cast<float>(fitted));
  current_state.pixels = pixels;
  current_state.scale = scale;
  current_state.size = pixels.as<double>() * (1.0 / scale);
  current_state.pixel_ratio = ratio;
  events_.needs_redraw = true;
}

void BrowserWindow::on_visibility(bool hidden, bool context_lost) {
  context_lost_ = context_lost;
  was_lost_ |= context_lost;
  const bool unseen = hidden || context_lost;
  if (std::exchange(current_state.minimized, unseen) != unseen) events_.needs_redraw = true;
}

GlContext::Function BrowserWindow::find(const char* name) {
  return reinterpret_cast<Function>(emscripten_webgl_get_proc_address(name));
}

}  // namespace zui::detail
