#pragma once

#include <optional>

#include "platform/platform.hpp"
#include "platform/web/touch.hpp"

namespace zui::detail {

/// The page's canvas, with its WebGL context. There is one at a time, and the page decides its
/// size.
class BrowserWindow final : public Window, private GlContext {
 public:
  explicit BrowserWindow(const WindowOptions& options);
  BrowserWindow(const BrowserWindow&) = delete;
  BrowserWindow& operator=(const BrowserWindow&) = delete;
  ~BrowserWindow() override;

  /// Null while none is open.
  static BrowserWindow*& current();

  Result<WindowEvents> take_events(float scale) override;
  Result<GlContext*> gl_context() override { return static_cast<GlContext*>(this); }
  void set_title(const std::string& title) override;
  void set_cursor(Cursor cursor) override;
  void set_endless_drag(bool endless) override;

  /// Call it after each frame. `context` must outlive the window's input.
  void follow(const Context& context, const FrameOutput& output, float wheel_step);
  /// Moves a fling on. Returns whether it will go further.
  bool fling();

  // What the page reports, with lengths in physical pixels.
  void on_input(decltype(Event::what) what) { events_.input.push_back({{}, std::move(what)}); }
  void on_move(Vec2d position) { on_input(PointerMoveEvent{position * (1 / scale_)}); }
  void on_scroll(Vec2d pixels) { on_input(WheelEvent{pixels * (1 / (scale_ * wheel_step_))}); }
  void on_touch(Touch touch);
  void on_resize(PixelVec pixels, double ratio);
  void on_visibility(bool hidden, bool context_lost);

 private:
  Function find(const char* name) override;
  Result<> use(FunctionRef<Result<>()> body) override { return body(); }
  bool take_restored() override { return !context_lost_ && std::exchange(was_lost_, false); }
  void take_gestures(Seconds now);

  WindowEvents events_;
  std::optional<TouchGestures> touches_;
  std::optional<float> fixed_scale_;
  double min_width_;
  /// The UI's, as the user sees it.
  double scale_ = 1;
  double wheel_step_ = 1;
  Cursor cursor_ = Cursor::Arrow;
  bool context_lost_ = false;
  bool was_lost_ = false;
};

}  // namespace zui::detail
