#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/ui/context.hpp>

#include "platform/gl_context.hpp"

namespace zui::render {
struct WindowSurface;
}

namespace zui::detail {

struct WindowOptions {
  std::string title{};
  /// The name under which the desktop groups the program's windows.
  std::string program{};
  /// In logical pixels.
  Vec2d size{};
  Vec2d min_size{};
  /// Whether `size` shrinks to fit the screen.
  bool fit_screen = false;
  /// Replaces the screen's scale.
  std::optional<float> scale{};
  /// Whether it is made with an OpenGL context. Vulkan can then make no surface for it.
  bool opengl = false;
};

/// A window as of the platform's last wait().
struct WindowState {
  PixelVec pixels{};
  /// In logical pixels, at `scale`.
  Vec2d size{};
  float scale = 1;
  /// Pixels for each of the screen's units: 1 on X11 at any scale, and more on Wayland.
  double pixel_ratio = 1;
  /// The top left of the content, in the screen's units.
  PixelVec origin{};
  /// False on Wayland, which tells no window where it is.
  bool has_origin = false;
  Seconds refresh_interval{1.0 / 60};
  /// False where nobody can see the window, so that its frames need not be drawn.
  bool on_screen = false;
  bool minimized = false;
  bool maximized = false;
  /// As in WindowOptions.
  bool opengl = false;

  /// As WindowInput::position.
  std::optional<PixelVec> position() const {
    if (!has_origin || minimized) return std::nullopt;
    return (origin.as<double>() * pixel_ratio).as<std::int32_t>();
  }
};

struct WindowEvents {
  /// Their times are on no particular clock.
  std::vector<Event> input{};
  /// The window was uncovered or restored, or its size or scale changed.
  bool needs_redraw = false;
  bool close_requested = false;
  bool moved = false;
};

/// One of a Platform's windows. The defaults suit one that is on no screen.
class Window {
 public:
  virtual ~Window() = default;

  const WindowState& state() const { return current_state; }
  /// What has happened since the last call, with positions for a UI at `scale`. It fails once
  /// another program has destroyed the window.
  virtual Result<WindowEvents> take_events(float /*scale*/) { return {}; }
  /// Fills in what Vulkan needs to draw here, which is nothing for a window that is on no screen.
  virtual Result<> vulkan_surface(render::WindowSurface& /*surface*/) const { return {}; }
  /// It lasts as long as the window.
  virtual Result<GlContext*> gl_context() { return fail("the window has no OpenGL context"); }
  /// Whether the scale is expected to change once a picture is shown.
  virtual bool scale_pending() const { return false; }
  virtual bool focused() const { return true; }
  /// The X11 window or the HWND. Zero where there is none.
  virtual std::uintptr_t native_handle() const { return 0; }

  virtual void show() {}
  virtual void resize(PixelVec /*pixels*/) {}
  /// Sizes and moves the window, as far as the system allows, but never off the screens.
  virtual void place(const WindowPlacement& /*placement*/) {}
  /// In logical pixels, as far as the screen allows. A window that is smaller grows.
  virtual void set_min_size(Vec2d /*size*/) {}
  /// Keeps it in front of `owner`, or with null, no longer. Wayland has no means to.
  virtual void set_owner(const Window* /*owner*/) {}
  /// Brings it to the front, with the keyboard's focus.
  virtual void raise() {}
  virtual void set_title(const std::string& /*title*/) {}
  virtual void set_cursor(Cursor /*cursor*/) {}
  /// Follows FrameOutput::endless_drag.
  virtual void set_endless_drag(bool /*endless*/) {}
  /// Tells the input method where text goes now. Call it after every frame that a person's input
  /// drives, since keys may be held back until then.
  virtual void follow_typing(const FrameOutput& /*output*/, float /*scale*/) {}

 protected:
  WindowState current_state;
};

/// The window system, which owns its windows. Use it on the main thread, except for wake().
class Platform {
 public:
  /// Called when the display has gone for good, perhaps within a frame. The process then ends.
  std::function<void(const Error&)> on_display_lost = [](const Error& /*error*/) {};

  virtual ~Platform() = default;

  /// The window stays hidden until show(), and lasts until close_window() or the platform's end.
  Result<Window*> open_window(const WindowOptions& options);
  void close_window(const Window& window);
  /// The native handle of the window that has the focus, or else of the first.
  std::uintptr_t dialog_parent() const;

  /// Hands the system's events to the windows. If there are none, it first sleeps until one comes,
  /// wake() is called or the time is up. A timeout of zero never sleeps.
  virtual void wait(std::optional<Seconds> timeout) = 0;
  /// Ends this or the next wait(). Safe from any thread, once a window has opened.
  virtual void wake() = 0;
  /// Whether it can have more than one window.
  virtual bool several_windows() const { return true; }
  /// Null where the system has none.
  virtual std::shared_ptr<Clipboard> clipboard() { return nullptr; }

 protected:
  virtual Result<std::unique_ptr<Window>> create_window(const WindowOptions& options) = 0;

  std::vector<std::unique_ptr<Window>> windows;
};

/// The browser, or else GLFW, which starts with the first window and ends with the platform. Have
/// one at a time.
std::unique_ptr<Platform> system_platform();
/// No display: its windows are only a size, and have no input.
std::unique_ptr<Platform> headless_platform();

}  // namespace zui::detail
