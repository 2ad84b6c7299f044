#include <array>
#include <bitset>
#include <utility>

#include <GLFW/glfw3.h>

#include <zui/app/glfw_input.hpp>
#include <zui/fonts/unicode.hpp>

#include "platform/glfw/endless_drag.hpp"
#include "platform/glfw/glfw_clipboard.hpp"
#include "platform/glfw/key_filter.hpp"
#include "platform/glfw/keyboard.hpp"
#include "platform/glfw/window_system.hpp"

namespace zui {
namespace {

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

}  // namespace

struct GlfwInput::State {
  GLFWwindow* window = nullptr;
  Callbacks earlier{};
  /// Whether the host itself asked for the state of Num Lock and Caps Lock.
  int had_lock_mods = GLFW_FALSE;

  PixelVec pixels{};
  float content_scale = 1;
  std::shared_ptr<detail::ScaleWatcher> scale_watcher = detail::watch_scale();
  /// Framebuffer pixels for each of GLFW's units: 1 on X11 at any scale, and more on Wayland.
  double pixel_ratio = 1;

  /// What the callback at hand has found, and what earlier ones did. Positions are in pixels.
  std::vector<detail::Input> found{};
  std::vector<Event> events{};
  detail::Keyboard keyboard{};
  std::bitset<3> buttons{};
  /// In GLFW's units.
  std::optional<Vec2d> pointer{};
  Vec2d pressed_at{};
  std::optional<detail::EndlessDrag> endless_drag{};
  bool pointer_outside = false;
  /// A screen reader has taken the last key.
  bool key_filtered = false;
  std::array<GLFWcursor*, static_cast<std::size_t>(Cursor::Move) + 1> cursors{};

  /// Ends each callback: dates what it found, and calls the one that it replaced.
  template <class... Arguments>
  void pass_on(void (*callback)(GLFWwindow*, Arguments...), Arguments... arguments) {
    date_found();
    if (callback != nullptr) callback(window, arguments...);
  }

  void date_found() {
    const Seconds now(glfwGetTime());
    for (detail::Input& input : found) events.push_back({now, std::move(input)});
    found.clear();
  }

  int hosts_mods(int mods) const {
    return had_lock_mods == GLFW_TRUE ? mods : mods & ~(GLFW_MOD_CAPS_LOCK | GLFW_MOD_NUM_LOCK);
  }

  void measure() {
    PixelVec units;
    PixelVec now;
    glfwGetWindowSize(window, &units.x, &units.y);
    glfwGetFramebufferSize(window, &now.x, &now.y);
    glfwGetWindowContentScale(window, &content_scale, nullptr);
    // GLFW answers zero after an error.
    if (!(content_scale > 0)) content_scale = 1;
    if (units.x <= 0 || now.x <= 0 || now.y <= 0) return;
    pixels = now;
    pixel_ratio = static_cast<double>(now.x) / units.x;
  }

  void move(Vec2d position) {
    pointer = position;
    if (endless_drag) position = endless_drag->follow(position);
    found.emplace_back(PointerMoveEvent{position * pixel_ratio});
  }

  void end_endless_drag() {
    if (!endless_drag) return;
    const std::optional<Vec2d> rest = endless_drag->rest_position();
    endless_drag.reset();
    if (rest) move(*rest);
  }

  // During a drag the pointer keeps reporting from outside, so it has left only once that ends.
  void enter(bool entered) {
    pointer_outside = !entered;
    // GLFW reports no move when the pointer comes back where it left, as after minimising.
    if (entered && pointer) move(*pointer);
    if (pointer_outside && buttons.none()) found.emplace_back(PointerLeaveEvent{});
  }

  void press(int button, bool down, int mods) {
    static_assert(GLFW_MOUSE_BUTTON_RIGHT == static_cast<int>(PointerButton::Right) &&
                  GLFW_MOUSE_BUTTON_MIDDLE == static_cast<int>(PointerButton::Middle));
    const auto index = static_cast<std::size_t>(button);
    if (index >= buttons.size() || (!down && !buttons.test(index))) return;
    keyboard.set_modifiers(detail::modifiers_from(mods), found);
    // A second press means that the release went to another program's grab.
    if (down && buttons.test(index)) {
      found.emplace_back(ButtonEvent{static_cast<PointerButton>(button), false});
    }
    if (buttons.none()) pressed_at = pointer.value_or(Vec2d{});
    buttons.set(index, down);
    found.emplace_back(ButtonEvent{static_cast<PointerButton>(button), down});
    if (buttons.none()) end_endless_drag();
    if (!down && pointer_outside) enter(false);
  }

  // GLFW follows a loss of focus with releases of its own making. With nothing known to be down
  // they are dropped, so a drag is cancelled and never committed.
  void focus(bool focused) {
    found.emplace_back(WindowFocusEvent{focused});
    if (focused) {
      if (const auto held = detail::native_modifiers()) keyboard.set_modifiers(*held, found);
      // It may have been waiting at the screen's edge for this.
      if (endless_drag && pointer) move(*pointer);
    } else {
      keyboard.forget();
      endless_drag.reset();
      if (pointer_outside && buttons.any()) found.emplace_back(PointerLeaveEvent{});
      buttons.reset();
    }
  }
};

GlfwInput::GlfwInput(GLFWwindow* window, const Callbacks& callbacks)
    : state_(std::make_unique<State>()) {
  state_->window = window;
  state_->measure();
  state_->had_lock_mods = glfwGetInputMode(window, GLFW_LOCK_KEY_MODS);
  glfwSetInputMode(window, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
  state_->earlier = install(window, callbacks);
}

GlfwInput::~GlfwInput() {
  install(state_->window, state_->earlier);
  glfwSetInputMode(state_->window, GLFW_LOCK_KEY_MODS, state_->had_lock_mods);
  for (GLFWcursor* cursor : state_->cursors) {
    if (cursor != nullptr) glfwDestroyCursor(cursor);
  }
}

GlfwInput::Callbacks GlfwInput::install(GLFWwindow* window, const Callbacks& callbacks) {
  return {glfwSetKeyCallback(window, callbacks.key),
          glfwSetCharCallback(window, callbacks.text),
          glfwSetCursorPosCallback(window, callbacks.move),
          glfwSetCursorEnterCallback(window, callbacks.enter),
          glfwSetMouseButtonCallback(window, callbacks.button),
          glfwSetScrollCallback(window, callbacks.wheel),
          glfwSetDropCallback(window, callbacks.drop),
          glfwSetWindowFocusCallback(window, callbacks.focus),
          glfwSetFramebufferSizeCallback(window, callbacks.size),
          glfwSetWindowContentScaleCallback(window, callbacks.scale)};
}

FrameInput GlfwInput::frame_input() const {
  const float scale =
      state_->scale_watcher ? state_->scale_watcher->scale() : state_->content_scale;
  return {.size = state_->pixels, .scale = scale, .now = Seconds(glfwGetTime())};
}

std::vector<Event> GlfwInput::take_events(float scale) {
  for (Event& event : state_->events) {
    if (auto* move = std::get_if<PointerMoveEvent>(&event.what)) {
      move->position = {move->position.x / scale, move->position.y / scale};
    }
  }
  return std::exchange(state_->events, {});
}

void GlfwInput::set_cursor(Cursor cursor) {
  GLFWcursor*& shape = state_->cursors.at(static_cast<std::size_t>(cursor));
  // Null is the arrow, which also stands in for a shape that the cursor theme lacks.
  if (shape == nullptr && cursor != Cursor::Arrow) {
    shape = glfwCreateStandardCursor(shape_of(cursor));
  }
  glfwSetCursor(state_->window, shape);
}

void GlfwInput::set_endless_drag(bool endless) {
  State& state = *state_;
  if (!endless) {
    state.end_endless_drag();
    return state.date_found();
  }
  // The button may have come up since the frame, and a host that hides the pointer has its own way.
  if (state.endless_drag || state.buttons.none() || !state.pointer ||
      glfwGetInputMode(state.window, GLFW_CURSOR) != GLFW_CURSOR_NORMAL) {
    return;
  }
  state.endless_drag.emplace(state.window, state.pressed_at, *state.pointer);
}

std::shared_ptr<Clipboard> GlfwInput::clipboard() { return detail::system_clipboard(); }

void GlfwInput::on_key(int key, int scancode, int action, int mods) {
  state_->key_filtered = detail::filter_key(scancode, action, mods);
  if (state_->key_filtered) return;
  state_->keyboard.on_key(key, scancode, action, mods, state_->found);
  state_->pass_on(state_->earlier.key, key, scancode, action, state_->hosts_mods(mods));
}

void GlfwInput::on_text(unsigned code) {
  if (std::exchange(state_->key_filtered, false)) return;
  state_->found.emplace_back(TextEvent{to_utf8(code)});
  state_->pass_on(state_->earlier.text, code);
}

void GlfwInput::on_move(double x, double y) {
  state_->move({x, y});
  state_->pass_on(state_->earlier.move, x, y);
}

void GlfwInput::on_enter(int entered) {
  state_->enter(entered == GLFW_TRUE);
  state_->pass_on(state_->earlier.enter, entered);
}

void GlfwInput::on_button(int button, int action, int mods) {
  state_->press(button, action == GLFW_PRESS, mods);
  state_->pass_on(state_->earlier.button, button, action, state_->hosts_mods(mods));
}

void GlfwInput::on_wheel(double x, double y) {
  state_->found.emplace_back(WheelEvent{{x, y}});
  state_->pass_on(state_->earlier.wheel, x, y);
}

void GlfwInput::on_drop(int count, const char** paths) {
  state_->found.emplace_back(FileDropEvent{{paths, paths + count}});
  state_->pass_on(state_->earlier.drop, count, paths);
}

void GlfwInput::on_focus(int focused) {
  state_->focus(focused == GLFW_TRUE);
  state_->pass_on(state_->earlier.focus, focused);
}

void GlfwInput::on_size(int width, int height) {
  state_->measure();
  state_->pass_on(state_->earlier.size, width, height);
}

void GlfwInput::on_scale(float x, float y) {
  state_->measure();
  state_->pass_on(state_->earlier.scale, x, y);
}

}  // namespace zui
