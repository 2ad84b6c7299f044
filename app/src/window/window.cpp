#include "window/window.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

// After Vulkan's header, or it would not declare the functions that use Vulkan's types.
#include <GLFW/glfw3.h>

namespace zui::detail {
namespace {

std::string glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no cause given";
}

/// Wayland tells a window its scale only once it shows a picture. This is the factor to expect.
double scale_to_come(GLFWwindow* window) {
  float own = 1;
  float monitors = 1;
  glfwGetWindowContentScale(window, &own, nullptr);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorContentScale(monitor, &monitors, nullptr);
  }
  return own > 0 && own < monitors ? monitors / own : 1;
}

/// The bytes of the character that `text` starts with, or zero for a NUL or invalid UTF-8.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(text[at]); };
  const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
  if (length == 0) return byte(0) != 0 ? 1 : 0;
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = byte(0) & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte(at) & 0x3FU);
  }
  const std::uint32_t least = length == 2 ? 0x80 : (length == 3 ? 0x800 : 0x10000);
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

/// GLFW takes only valid UTF-8, and Wayland drops a client that sends a title of 4 KB.
std::string fit_title(std::string_view title) {
  constexpr std::size_t most = 1000;
  std::string fitted;
  while (!title.empty() && fitted.size() < most) {
    const std::size_t length = character_length(title);
    fitted += length > 0 ? title.substr(0, length) : "\uFFFD";
    title.remove_prefix(std::max<std::size_t>(length, 1));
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

Result<std::unique_ptr<Window>> Window::open(const CommandLine& line, const AppOptions& options,
                                             OnDisplayLost on_lost) {
  if (glfwInit() != GLFW_TRUE) {
    return fail("cannot open a display (" + glfw_error() + "); --headless runs without one");
  }
  std::unique_ptr<Window> window(new Window());
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, line.program.c_str());
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, line.program.c_str());
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, line.program.c_str());
#endif
  window->handle_ = glfwCreateWindow(640, 480, fit_title(options.title).c_str(), nullptr, nullptr);
  if (window->handle_ == nullptr) return fail("cannot open a window: " + glfw_error());
  window->guard_.emplace(window->handle_, std::move(on_lost));

  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr && mode->refreshRate > 0) {
    window->refresh_interval_ = Seconds(1.0 / mode->refreshRate);
  }
  window->fixed_scale_ = line.scale;
  window->listen();
  window->take_first_size(line, options);
  return window;
}

Window::~Window() {
  input_.reset();
  // This destroys the window too.
  glfwTerminate();
}

void Window::take_first_size(const CommandLine& line, const AppOptions& options) {
  measure();
  const double units = scale_ / pixel_ratio_ / (fixed_scale_ ? scale_to_come(handle_) : 1);
  Vec2d size = line.size.value_or(options.size.as<double>()) * units;
  if (const std::optional<Vec2d> room = line.size ? std::nullopt : room_for(handle_)) {
    size = {std::min(size.x, room->x), std::min(size.y, room->y)};
  }
  const Vec2d least = options.min_size.as<double>() * units;
  glfwSetWindowSizeLimits(handle_, whole(std::min(least.x, size.x)),
                          whole(std::min(least.y, size.y)), GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(handle_, whole(size.x), whole(size.y));
  // A window manager may take its time over the request.
  pixels_ = {whole(size.x * pixel_ratio_), whole(size.y * pixel_ratio_)};
}

void Window::find_scale() {
  scale_ = std::clamp(fixed_scale_.value_or(input_->frame_input().scale) * ui_scale_,
                      testing::Display::min_scale, testing::Display::max_scale);
  news_.needs_picture = true;
}

void Window::measure() {
  find_scale();
  pixels_ = input_->frame_input().size;
  int width = 0;
  glfwGetWindowSize(handle_, &width, nullptr);
  if (width > 0 && pixels_.x > 0) pixel_ratio_ = static_cast<double>(pixels_.x) / width;
}

Window& Window::of(GLFWwindow* handle) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_, this);
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* self, int, int) { of(self).measure(); });
  glfwSetWindowContentScaleCallback(handle_,
                                    [](GLFWwindow* self, float, float) { of(self).measure(); });
  glfwSetWindowRefreshCallback(handle_,
                               [](GLFWwindow* self) { of(self).news_.needs_picture = true; });
  glfwSetWindowIconifyCallback(handle_, [](GLFWwindow* self, int minimized) {
    of(self).minimized_ = minimized == GLFW_TRUE;
    of(self).news_.needs_picture = true;
  });
  glfwSetWindowPosCallback(handle_, [](GLFWwindow* self, int x, int y) {
    of(self).origin_ = {x, y};
    of(self).news_.moved = true;
  });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* self) {
    glfwSetWindowShouldClose(self, GLFW_FALSE);
    of(self).news_.close_requested = true;
  });
  // Last, so that it has measured the window by the time that the callbacks above run.
  input_.emplace(handle_, [](GLFWwindow* self) -> GlfwInput& { return *of(self).input_; });
}

Result<render::WindowSurface> Window::surface() const {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  if (names == nullptr) {
    return fail(
        "no Vulkan device can draw to a window; install your GPU's Vulkan driver, or "
        "mesa-vulkan-drivers");
  }
  return render::WindowSurface{{names, names + count},
                               [handle = handle_](VkInstance instance, VkSurfaceKHR* surface) {
                                 return glfwCreateWindowSurface(instance, handle, nullptr, surface);
                               }};
}

void Window::show() { glfwShowWindow(handle_); }

Result<WindowNews> Window::wait(std::optional<Seconds> timeout) {
  take_input();
  const auto gone = [this] { return guard_ && guard_->window_gone(); };
  if (gone() || news_.needs_picture || !news_.input.empty() ||
      (timeout && !(*timeout > Seconds(0)))) {
    glfwPollEvents();
  } else if (timeout) {
    constexpr double an_hour = 3600;
    glfwWaitEventsTimeout(std::min(timeout->count(), an_hour));
  } else {
    glfwWaitEvents();
  }
  if (gone()) return fail("another program destroyed the window");
  take_input();
  return std::exchange(news_, {});
}

void Window::take_input() {
  for (Event& event : input_->take_events(scale_)) news_.input.push_back(std::move(event.what));
}

void Window::wait_for_scale() {
  constexpr double patience = 2;
  for (const double end = glfwGetTime() + patience; awaits_scale() && glfwGetTime() < end;) {
    glfwWaitEventsTimeout(0.05);
  }
}

bool Window::awaits_scale() const { return scale_to_come(handle_) > 1; }

void Window::wake() { glfwPostEmptyEvent(); }

testing::Display Window::display() const {
  const Vec2d pixels = pixels_.as<double>();
  return {{pixels.x / scale_, pixels.y / scale_}, scale_};
}

void Window::set_ui_scale(float factor) {
  ui_scale_ = factor;
  find_scale();
}

bool Window::focused() const { return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE; }

void Window::resize(PixelVec pixels) {
  glfwSetWindowSizeLimits(handle_, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(handle_, whole(pixels.x / pixel_ratio_), whole(pixels.y / pixel_ratio_));
}

void Window::set_title(const std::string& title) {
  glfwSetWindowTitle(handle_, fit_title(title).c_str());
}

void Window::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) != cursor) input_->set_cursor(cursor);
}

}  // namespace zui::detail
