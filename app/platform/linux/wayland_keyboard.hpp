#pragma once

#include <cstdint>

struct wl_display;
struct wl_keyboard;
struct wl_registry;
struct wl_seat;
struct xkb_state;

namespace zui::detail {

/// The compositor's layout and modifiers, which GLFW keeps to itself. This is a second listener to
/// the same keyboard, whose events GLFW dispatches in turn with its own.
class WaylandKeyboard {
 public:
  explicit WaylandKeyboard(wl_display* display);
  WaylandKeyboard(const WaylandKeyboard&) = delete;
  WaylandKeyboard& operator=(const WaylandKeyboard&) = delete;
  ~WaylandKeyboard();

  /// The key's symbol with no modifier, and with those that are down. Zero if it has none.
  std::uint32_t plain_symbol(int scancode) const;
  std::uint32_t symbol(int scancode) const;

 private:
  void on_seat(std::uint32_t name);
  void on_capabilities(std::uint32_t capabilities);
  void on_keymap(std::uint32_t format, int file, std::uint32_t size);

  wl_registry* registry_;
  wl_seat* seat_ = nullptr;
  wl_keyboard* keyboard_ = nullptr;
  xkb_state* state_ = nullptr;
};

}  // namespace zui::detail
