#include "window/window.hpp"

#include <algorithm>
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

std::string to_utf8(unsigned code) {
  const int tail = code < 0x80 ? 0 : (code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3));
  std::string text(1, static_cast<char>((tail == 0 ? 0 : 0xFF80U >> tail) | code >> (6 * tail)));
  for (int left = tail - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
  }
  return text;
}

int shape_of(Cursor cursor) {
  switch (cursor) {
    case Cursor::Arrow: break;
    case Cursor::Text: return GLFW_IBEAM_CURSOR;
    case Cursor::Hand: return GLFW_HAND_CURSOR;
    case Cursor::Crosshair: return GLFW_CROSSHAIR_CURSOR;
    case Cursor::ResizeX: return GLFW_HRESIZE_CURSOR;
    case Cursor::ResizeY: return GLFW_VRESIZE_CURSOR;
#ifdef GLFW_RESIZE_ALL_CURSOR
    case Cursor::Move: return GLFW_RESIZE_ALL_CURSOR;
#else
    case Cursor::Move: return GLFW_HAND_CURSOR;
#endif
  }
  return GLFW_ARROW_CURSOR;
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
  return (area.size() - before - after).as<double>();
}

int whole(double length) { return std::max(1, static_cast<int>(std::lround(length))); }

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const CommandLine& line, const AppOptions& options) {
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
  window->handle_ = glfwCreateWindow(640, 480, options.title.c_str(), nullptr, nullptr);
  if (window->handle_ == nullptr) return fail("cannot open a window: " + glfw_error());

  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr && mode->refreshRate > 0) {
    window->refresh_interval_ = Seconds(1.0 / mode->refreshRate);
  }
  window->fixed_scale_ = line.scale;
  window->take_first_size(line, options);
  window->listen();
  window->listen_to_input();
  return window;
}

// This destroys the window and the cursors too.
Window::~Window() { glfwTerminate(); }

void Window::take_first_size(const CommandLine& line, const AppOptions& options) {
  measure();
  const double units = scale_ / pixel_ratio_;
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

void Window::measure() {
  PixelVec units;
  PixelVec pixels;
  float content_scale = 1;
  glfwGetWindowSize(handle_, &units.x, &units.y);
  glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
  glfwGetWindowContentScale(handle_, &content_scale, nullptr);
  scale_ = std::clamp(fixed_scale_.value_or(content_scale) * ui_scale_, testing::Display::min_scale,
                      testing::Display::max_scale);
  news_.needs_picture = true;
  // Some systems minimise a window to nothing. The layout keeps its last size.
  if (units.x <= 0 || pixels.x <= 0 || pixels.y <= 0) return;
  pixels_ = pixels;
  pixel_ratio_ = static_cast<double>(pixels.x) / units.x;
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
  glfwSetWindowFocusCallback(
      handle_, [](GLFWwindow* self, int focused) { of(self).on_focus(focused == GLFW_TRUE); });
}

void Window::listen_to_input() {
  glfwSetInputMode(handle_, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
  glfwSetKeyCallback(handle_, [](GLFWwindow* self, int key, int scancode, int action, int mods) {
    of(self).keyboard_.on_key(key, scancode, action, mods, of(self).news_.input);
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* self, unsigned code) {
    of(self).news_.input.emplace_back(TextEvent{to_utf8(code)});
  });
  glfwSetCursorPosCallback(handle_,
                           [](GLFWwindow* self, double x, double y) { of(self).on_move({x, y}); });
  glfwSetCursorEnterCallback(
      handle_, [](GLFWwindow* self, int entered) { of(self).on_enter(entered == GLFW_TRUE); });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* self, int button, int action, int mods) {
    of(self).on_button(button, action == GLFW_PRESS, mods);
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* self, double x, double y) {
    of(self).news_.input.emplace_back(WheelEvent{{x, y}});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* self, int count, const char** paths) {
    of(self).news_.input.emplace_back(FilesDropped{{paths, paths + count}});
  });
}

void Window::on_move(Vec2d position) {
  pointer_ = position;
  const Vec2d pixel = position * pixel_ratio_;
  news_.input.emplace_back(PointerMoved{{pixel.x / scale_, pixel.y / scale_}});
}

// During a drag the pointer keeps reporting from outside, so it has left only once that ends.
void Window::on_enter(bool entered) {
  pointer_outside_ = !entered;
  // GLFW reports no move when the pointer comes back where it left, as after minimising.
  if (entered && pointer_) on_move(*pointer_);
  if (pointer_outside_ && buttons_.none()) news_.input.emplace_back(PointerLeft{});
}

void Window::on_button(int button, bool down, int mods) {
  static_assert(GLFW_MOUSE_BUTTON_RIGHT == static_cast<int>(PointerButton::Right) &&
                GLFW_MOUSE_BUTTON_MIDDLE == static_cast<int>(PointerButton::Middle));
  const auto index = static_cast<std::size_t>(button);
  if (index >= buttons_.size() || (!down && !buttons_.test(index))) return;
  keyboard_.set_modifiers(modifiers_from(mods), news_.input);
  // A second press means that the release went to another program's grab.
  if (down && buttons_.test(index)) {
    news_.input.emplace_back(ButtonEvent{static_cast<PointerButton>(button), false});
  }
  buttons_.set(index, down);
  news_.input.emplace_back(ButtonEvent{static_cast<PointerButton>(button), down});
  if (!down && pointer_outside_) on_enter(false);
}

// GLFW follows a loss of focus with releases of its own making. With nothing known to be down they
// are dropped, so a drag is cancelled and never committed.
void Window::on_focus(bool focused) {
  news_.input.emplace_back(WindowFocusEvent{focused});
  if (focused) {
    if (const auto held = native_modifiers()) keyboard_.set_modifiers(*held, news_.input);
  } else {
    keyboard_.forget();
    buttons_.reset();
  }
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

WindowNews Window::wait(std::optional<Seconds> timeout) {
  if (news_.needs_picture || !news_.input.empty() || (timeout && !(*timeout > Seconds(0)))) {
    glfwPollEvents();
  } else if (timeout) {
    constexpr double an_hour = 3600;
    glfwWaitEventsTimeout(std::min(timeout->count(), an_hour));
  } else {
    glfwWaitEvents();
  }
  return std::exchange(news_, {});
}

void Window::wake() { glfwPostEmptyEvent(); }

testing::Display Window::display() const {
  const Vec2d pixels = pixels_.as<double>();
  return {{pixels.x / scale_, pixels.y / scale_}, scale_};
}

void Window::set_ui_scale(float factor) {
  ui_scale_ = factor;
  measure();
}

bool Window::focused() const { return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE; }

void Window::resize(PixelVec pixels) {
  glfwSetWindowSizeLimits(handle_, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(handle_, whole(pixels.x / pixel_ratio_), whole(pixels.y / pixel_ratio_));
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(handle_, title.c_str()); }

void Window::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) == cursor) return;
  GLFWcursor*& shape = cursors_[static_cast<std::size_t>(cursor)];
  if (shape == nullptr && cursor != Cursor::Arrow)
    shape = glfwCreateStandardCursor(shape_of(cursor));
  glfwSetCursor(handle_, shape);
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(handle_);
  return text != nullptr ? text : "";
}

void Window::set_clipboard(std::string_view text) {
  glfwSetClipboardString(handle_, std::string(text).c_str());
}

}  // namespace zui::detail
