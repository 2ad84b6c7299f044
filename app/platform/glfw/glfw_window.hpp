#pragma once

#include <atomic>

#include <zui/app/glfw_input.hpp>

#include "platform/glfw/display_guard.hpp"
#include "platform/glfw/glfw_gl_context.hpp"
#include "platform/glfw/input_method.hpp"
#include "platform/platform.hpp"

namespace zui::detail {

class GlfwWindow final : public Window {
 public:
  /// A hidden window for the constructor, or null.
  static GLFWwindow* create_handle(const WindowOptions& options);
  /// It owns the handle.
  GlfwWindow(GLFWwindow* handle, const WindowOptions& options, const DisplayGuard& guard);
  GlfwWindow(const GlfwWindow&) = delete;
  GlfwWindow& operator=(const GlfwWindow&) = delete;
  ~GlfwWindow() override;

  Result<WindowEvents> take_events(float scale) override;
  Result<> vulkan_surface(render::WindowSurface& surface) const override;
  Result<GlContext*> gl_context() override;
  bool scale_pending() const override;
  bool focused() const override;
  std::uintptr_t native_handle() const override { return native_handle_of(handle_); }
  void show() override;
  void resize(PixelVec pixels) override;
  void place(const WindowPlacement& placement) override;
  void set_min_size(Vec2d size) override;
  void set_owner(const Window* owner) override;
  void raise() override;
  void set_title(const std::string& title) override;
  void set_cursor(Cursor cursor) override;
  void set_endless_drag(bool endless) override { input_->set_endless_drag(endless); }
  void follow_typing(const FrameOutput& output, float scale) override;

 private:
  /// A size that was asked for, and what the screen left of it.
  struct Fit {
    Vec2d wanted{};
    PixelVec pixels{};
  };

  static GlfwWindow& of(GLFWwindow* handle);
  void install_callbacks();
  void set_first_size(const WindowOptions& options);
  void set_pixels(PixelVec pixels);
  void measure();
  void follow_scale();
  void follow_size();
  /// GLFW's units for each logical pixel.
  double units() const;
  void find_refresh_rate();
  void find_origin();

  GLFWwindow* handle_;
  GlfwGlContext gl_{handle_};
  const DisplayGuard* guard_;
  std::optional<float> fixed_scale_;
  Vec2d min_size_;
  Fit fit_;
  /// The logical size that the program or the user last chose, which the screen may not allow.
  Vec2d wanted_size_;
  bool resized_ = false;
  /// The scale has changed while the window was maximised.
  bool owes_resize_ = false;
  bool shown_ = false;
  /// For the render thread.
  std::atomic<double> refresh_seconds_ = 0;
  std::atomic<int> buffer_scale_ = 1;
  WindowEvents events_;
  std::optional<GlfwInput> input_;
  std::unique_ptr<InputMethod> input_method_;
  /// As of the last take_events().
  float ui_scale_ = 1;
  bool input_since_frame_ = false;
  Cursor cursor_ = Cursor::Arrow;
};

}  // namespace zui::detail
