#include "platform/glfw/glfw_window.hpp"

#include <algorithm>
#include <cmath>

#include <GLFW/glfw3.h>
#include <unicode/utf8.h>

#include "platform/glfw/dispatch_lock.hpp"
#include "platform/glfw/monitors.hpp"

namespace zui::detail {
namespace {

/// Wayland tells a window its scale only once it shows a picture. This is the factor to expect.
double scale_to_come([[maybe_unused]] GLFWwindow* window) {
#ifdef _WIN32
  // A window here has its own monitor's scale from the start, which may be less than the first's.
  return 1;
#else
  float own = 1;
  float monitors = 1;
  glfwGetWindowContentScale(window, &own, nullptr);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorContentScale(monitor, &monitors, nullptr);
  }
  return own > 0 && own < monitors ? monitors / own : 1;
#endif
}

/// GLFW takes only valid UTF-8, and Wayland drops a client that sends a title of 4 KB.
std::string fit_title(std::string_view title) {
  constexpr std::size_t most = 1000;
  std::string fitted;
  while (!title.empty() && fitted.size() < most) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(title.data());
    std::size_t length = 0;
    UChar32 code = 0;
    U8_NEXT(bytes, length, title.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
    fitted += code > 0 ? title.substr(0, length) : "\uFFFD";
    title.remove_prefix(length);
  }
  return fitted;
}

/// In GLFW's units: what the screen's panels and the window's own frame leave.
std::optional<Vec2d> room_for(GLFWwindow* window) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  PixelRect area;
  if (monitor != nullptr)
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.width, &area.height);
  if (area.empty()) return std::nullopt;
  PixelVec before;
  PixelVec after;
  glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
  // Wayland gives the area in the monitor's pixels.
  return area.size().as<double>() * (1 / scale_to_come(window)) - (before + after).as<double>();
}

int whole(double length) { return std::max(1, static_cast<int>(std::lround(length))); }

}  // namespace

GLFWwindow* GlfwWindow::create_handle(const WindowOptions& options) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, options.program.c_str());
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, options.program.c_str());
#ifdef _WIN32
  // The window keeps its logical size when it moves to a monitor of another scale.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scale ? GLFW_FALSE : GLFW_TRUE);
#endif
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, options.program.c_str());
#endif
  const std::string title = fit_title(options.title);
  if (options.opengl) {
    // On Wayland the first buffer has this size, and a compositor may take it for the window's.
    return GlfwGlContext::create_window(title.c_str(),
                                        {whole(options.size.x), whole(options.size.y)});
  }
  return glfwCreateWindow(640, 480, title.c_str(), nullptr, nullptr);
}

GlfwWindow::GlfwWindow(GLFWwindow* handle, const WindowOptions& options, const DisplayGuard& guard)
    : handle_(handle), guard_(&guard), fixed_scale_(options.scale), min_size_(options.min_size) {
  current_state.on_screen = true;
  current_state.opengl = options.opengl;
  find_refresh_rate();
  install_callbacks();
  measure();
  find_origin();
  set_first_size(options);
}

GlfwWindow::~GlfwWindow() {
  input_method_.reset();
  input_.reset();
  glfwDestroyWindow(handle_);
}

double GlfwWindow::units() const {
  return current_state.scale / current_state.pixel_ratio /
         (fixed_scale_ ? scale_to_come(handle_) : 1);
}

void GlfwWindow::set_first_size(const WindowOptions& options) {
  const double ratio = current_state.pixel_ratio;
  Vec2d size = options.size * units();
  if (const std::optional<Vec2d> room = options.fit_screen ? room_for(handle_) : std::nullopt) {
    size = {std::min(size.x, room->x), std::min(size.y, room->y)};
  }
  const Vec2d least = options.min_size * units();
  glfwSetWindowSizeLimits(handle_, whole(std::min(least.x, size.x)),
                          whole(std::min(least.y, size.y)), GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(handle_, whole(size.x), whole(size.y));
  // A window manager may take its time over the request.
  set_pixels({whole(size.x * ratio), whole(size.y * ratio)});
  fit_ = {wanted_size_ = options.size, current_state.pixels};
}

void GlfwWindow::set_min_size(Vec2d size) {
  if (std::exchange(min_size_, size) == size) return;
  Vec2d least = size * units();
  if (const std::optional<Vec2d> room = room_for(handle_)) {
    least = {std::min(least.x, room->x), std::min(least.y, room->y)};
  }
  glfwSetWindowSizeLimits(handle_, whole(least.x), whole(least.y), GLFW_DONT_CARE, GLFW_DONT_CARE);
  const Vec2d now = current_state.pixels.as<double>() * (1 / current_state.pixel_ratio);
  const PixelVec grown{whole(std::max(now.x, least.x)), whole(std::max(now.y, least.y))};
  if (current_state.maximized || grown == PixelVec{whole(now.x), whole(now.y)}) return;
  glfwSetWindowSize(handle_, grown.x, grown.y);
}

void GlfwWindow::set_pixels(PixelVec pixels) {
  const double scale = current_state.scale;
  current_state.pixels = pixels;
  current_state.size = {pixels.x / scale, pixels.y / scale};
  events_.needs_redraw = true;
}

void GlfwWindow::measure() {
  const FrameInput now = input_->frame_input();
  current_state.scale = fixed_scale_.value_or(now.scale);
  set_pixels(now.size);
  // A fractional scale goes through a viewport, which takes a buffer of any size.
  buffer_scale_ = now.scale == std::round(now.scale) ? whole(now.scale) : 1;
  int width = 0;
  glfwGetWindowSize(handle_, &width, nullptr);
  if (width > 0 && now.size.x > 0)
    current_state.pixel_ratio = static_cast<double>(now.size.x) / width;
}

// X11 leaves it to the program to keep its logical size, which other systems do for it.
void GlfwWindow::follow_scale() {
  measure();
  owes_resize_ = current_state.maximized;
  if (owes_resize_) return;
  set_first_size({.size = wanted_size_, .min_size = min_size_, .fit_screen = true});
  // The window manager may refuse.
  measure();
}

void GlfwWindow::follow_size() {
  // X11 tells of the new size and of the state in either order, so this asks.
  if (shown_ && !current_state.minimized) {
    current_state.maximized = glfwGetWindowAttrib(handle_, GLFW_MAXIMIZED) == GLFW_TRUE;
  }
  const bool resized = std::exchange(resized_, false);
  if (current_state.maximized) return;
  if (owes_resize_) return follow_scale();
  if (!resized) return;
  const auto [wanted, fitted] = fit_;
  wanted_size_ = {current_state.pixels.x == fitted.x ? wanted.x : current_state.size.x,
                  current_state.pixels.y == fitted.y ? wanted.y : current_state.size.y};
}

void GlfwWindow::find_refresh_rate() {
  const std::vector<Monitor> monitors = list_monitors();
  const PixelVec pixels = current_state.pixels;
  // Wayland tells no position, and the first monitor is the primary one.
  const std::optional<Monitor> under =
      events_.moved
          ? monitor_at(monitors, current_state.origin + PixelVec{pixels.x / 2, pixels.y / 2})
          : std::nullopt;
  const int rate = under              ? under->refresh_rate
                   : monitors.empty() ? 0
                                      : monitors.front().refresh_rate;
  if (rate <= 0) return;
  refresh_seconds_ = 1.0 / rate;
  current_state.refresh_interval = Seconds(1.0 / rate);
}

GlfwWindow& GlfwWindow::of(GLFWwindow* handle) {
  return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(handle));
}

void GlfwWindow::install_callbacks() {
  glfwSetWindowUserPointer(handle_, this);
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* self, int, int) {
    of(self).measure();
    of(self).resized_ = true;
  });
  glfwSetWindowMaximizeCallback(handle_,
                                [](GLFWwindow* self, int) { of(self).events_.moved = true; });
  glfwSetWindowContentScaleCallback(handle_,
                                    [](GLFWwindow* self, float, float) { of(self).measure(); });
  glfwSetWindowRefreshCallback(handle_,
                               [](GLFWwindow* self) { of(self).events_.needs_redraw = true; });
  glfwSetWindowIconifyCallback(handle_, [](GLFWwindow* self, int minimized) {
    of(self).current_state.minimized = minimized == GLFW_TRUE;
    of(self).events_.needs_redraw = true;
  });
  glfwSetWindowPosCallback(handle_, [](GLFWwindow* self, int x, int y) {
    of(self).current_state.origin = {x, y};
    of(self).events_.moved = true;
  });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* self) {
    glfwSetWindowShouldClose(self, GLFW_FALSE);
    of(self).events_.close_requested = true;
  });
  glfwSetKeyCallback(handle_, [](GLFWwindow* self, int, int scancode, int action, int mods) {
    of(self).input_method_->on_key(scancode, action != GLFW_RELEASE, mods);
  });
  // Last, so that it has measured the window by the time that the callbacks above run.
  input_.emplace(handle_, [](GLFWwindow* self) -> GlfwInput& { return *of(self).input_; });
  input_method_ =
      open_input_method(handle_, current_state, [this] { return input_->take_events(ui_scale_); });
}

Result<WindowEvents> GlfwWindow::take_events(float scale) {
  ui_scale_ = scale;
  events_.input = input_method_->take_events(events_.close_requested);
  input_since_frame_ |= !events_.input.empty();
  // A destroyed window only loses the focus and the pointer. It takes a request that fails to tell,
  // and a picture that has not changed makes none.
  const auto is_loss = [](const Event& event) {
    return std::holds_alternative<WindowFocusEvent>(event.what) ||
           std::holds_alternative<PointerLeaveEvent>(event.what);
  };
  if (std::ranges::any_of(events_.input, is_loss)) glfwGetWindowSize(handle_, nullptr, nullptr);
  if (guard_->window_gone(handle_)) return fail("another program destroyed the window");
  if (resized_ || events_.moved) follow_size();
  if (!fixed_scale_ && input_->frame_input().scale != current_state.scale) follow_scale();
  if (events_.moved) find_refresh_rate();
  return std::exchange(events_, {});
}

#ifndef ZUI_WITH_VULKAN
Result<> GlfwWindow::vulkan_surface(render::WindowSurface& /*surface*/) const { return {}; }
#endif

Result<GlContext*> GlfwWindow::gl_context() {
  return current_state.opengl ? &gl_ : Window::gl_context();
}

bool GlfwWindow::scale_pending() const { return scale_to_come(handle_) > 1; }

bool GlfwWindow::focused() const { return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE; }

void GlfwWindow::show() {
  DispatchLock::get().dispatch([this] { glfwShowWindow(handle_); });
  shown_ = true;
  // Only now, so that the system has a size to return it to.
  if (current_state.maximized) glfwMaximizeWindow(handle_);
}

void GlfwWindow::resize(PixelVec pixels) {
  glfwSetWindowSizeLimits(handle_, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(handle_, whole(pixels.x / current_state.pixel_ratio),
                    whole(pixels.y / current_state.pixel_ratio));
}

void GlfwWindow::set_title(const std::string& title) {
  glfwSetWindowTitle(handle_, fit_title(title).c_str());
}

void GlfwWindow::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) != cursor) input_->set_cursor(cursor);
}

void GlfwWindow::follow_typing(const FrameOutput& output, float scale) {
  if (output.input_waiting) return;
  Typing typing{.wanted = (output.wants_text && !output.typing_secret) || output.composing,
                .composing = output.composing};
  if (const std::optional<Rect>& at = output.caret) {
    typing.caret = Rect{at->x * scale, at->y * scale, at->width * scale, at->height * scale};
  }
  // A frame is also secret if the focus has left a password in it. One with no input tells.
  typing.provisional = std::exchange(input_since_frame_, false) && output.typing_secret;
  events_.needs_redraw |= typing.provisional;
  input_method_->follow(typing);
}

}  // namespace zui::detail
