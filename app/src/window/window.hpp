#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/app/app.hpp>
#include <zui/app/glfw_input.hpp>
#include <zui/render/device.hpp>

#include "window/display_guard.hpp"
#include "window/keyboard.hpp"

namespace zui::detail {

/// What happened to a window while it waited.
struct WindowNews {
  std::vector<Input> input{};
  /// It was uncovered or restored, or its size or scale changed.
  bool needs_picture = false;
  bool close_requested = false;
  bool moved = false;
};

/// The program's one window, which also starts and ends GLFW.
class Window {
 public:
  /// It stays hidden until show().
  static Result<std::unique_ptr<Window>> open(const CommandLine& line, const AppOptions& options,
                                              OnDisplayLost on_lost);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Result<render::WindowSurface> surface() const;
  void show();

  /// Sleeps until something happens, wake() is called or the time is up. Fails once another program
  /// has destroyed the window.
  Result<WindowNews> wait(std::optional<Seconds> timeout);
  /// From any thread, while a window is open.
  static void wake();

  testing::Display display() const;
  /// Whether the scale is expected to change once a picture is shown, and a short wait for that.
  bool awaits_scale() const;
  void wait_for_scale();
  void set_ui_scale(float factor);
  void resize(PixelVec pixels);
  bool focused() const;
  /// The top left of its content, in the screen's units.
  PixelVec origin() const { return origin_; }
  float units_per_logical_pixel() const { return static_cast<float>(scale_ / pixel_ratio_); }
  bool minimized() const { return minimized_; }
  Seconds refresh_interval() const { return refresh_interval_; }

  void set_title(const std::string& title);
  void set_cursor(Cursor cursor);

 private:
  Window() = default;
  static Window& of(GLFWwindow* handle);
  void listen();
  void take_first_size(const CommandLine& line, const AppOptions& options);
  void find_scale();
  void measure();
  void take_input();

  GLFWwindow* handle_ = nullptr;
  std::optional<DisplayGuard> guard_;
  std::optional<float> fixed_scale_;
  float ui_scale_ = 1;
  float scale_ = 1;
  PixelVec pixels_;
  PixelVec origin_;
  /// Framebuffer pixels for each of GLFW's units: 1 on X11 at any scale, and more on Wayland.
  double pixel_ratio_ = 1;
  Seconds refresh_interval_{1.0 / 60};
  bool minimized_ = false;

  WindowNews news_;
  std::optional<GlfwInput> input_;
  Cursor cursor_ = Cursor::Arrow;
};

}  // namespace zui::detail
