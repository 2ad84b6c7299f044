#include "platform/linux/wayland_keyboard.hpp"

#include <cstring>
#include <string_view>
#include <utility>

#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>
#include <xkbcommon/xkbcommon.h>

namespace zui::detail {
namespace {

WaylandKeyboard& self(void* data) { return *static_cast<WaylandKeyboard*>(data); }

xkb_keycode_t code_of(int scancode) { return static_cast<xkb_keycode_t>(scancode) + 8; }

}  // namespace

// Each listener sets only the events of the version that is bound, since later headers have more.
WaylandKeyboard::WaylandKeyboard(wl_display* display)
    : registry_(wl_display_get_registry(display)) {
  static constexpr wl_registry_listener listener{
      [](void* data, wl_registry*, std::uint32_t name, const char* interface, std::uint32_t) {
        if (std::string_view(interface) == wl_seat_interface.name) self(data).on_seat(name);
      },
      [](void*, wl_registry*, std::uint32_t) {}};
  wl_registry_add_listener(registry_, &listener, this);
}

WaylandKeyboard::~WaylandKeyboard() {
  if (keyboard_ != nullptr) wl_keyboard_destroy(keyboard_);
  if (seat_ != nullptr) wl_seat_destroy(seat_);
  wl_registry_destroy(registry_);
  xkb_state_unref(state_);
}

// GLFW also uses only the first seat.
void WaylandKeyboard::on_seat(std::uint32_t name) {
  if (seat_ != nullptr) return;
  static constexpr wl_seat_listener listener = [] {
    wl_seat_listener events{};
    events.capabilities = [](void* data, wl_seat*, std::uint32_t capabilities) {
      self(data).on_capabilities(capabilities);
    };
    return events;
  }();
  seat_ = static_cast<wl_seat*>(wl_registry_bind(registry_, name, &wl_seat_interface, 1));
  wl_seat_add_listener(seat_, &listener, this);
}

void WaylandKeyboard::on_capabilities(std::uint32_t capabilities) {
  const bool has_keyboard = (capabilities & WL_SEAT_CAPABILITY_KEYBOARD) != 0;
  if (has_keyboard == (keyboard_ != nullptr)) return;
  if (!has_keyboard) return wl_keyboard_destroy(std::exchange(keyboard_, nullptr));
  using Word = std::uint32_t;
  static constexpr wl_keyboard_listener listener = [] {
    wl_keyboard_listener events{};
    events.keymap = [](void* data, wl_keyboard*, Word format, int file, Word size) {
      self(data).on_keymap(format, file, size);
    };
    events.enter = [](void*, wl_keyboard*, Word, wl_surface*, wl_array*) {};
    events.leave = [](void*, wl_keyboard*, Word, wl_surface*) {};
    events.key = [](void*, wl_keyboard*, Word, Word, Word, Word) {};
    events.modifiers = [](void* data, wl_keyboard*, Word, Word down, Word latched, Word locked,
                          Word group) {
      xkb_state* state = self(data).state_;
      if (state != nullptr) xkb_state_update_mask(state, down, latched, locked, 0, 0, group);
    };
    return events;
  }();
  keyboard_ = wl_seat_get_keyboard(seat_);
  wl_keyboard_add_listener(keyboard_, &listener, this);
}

void WaylandKeyboard::on_keymap(std::uint32_t format, int file, std::uint32_t size) {
  xkb_state_unref(std::exchange(state_, nullptr));
  void* mapped = format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1
                     ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0)
                     : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED) return;
  const auto* text = static_cast<const char*>(mapped);
  if (xkb_context* context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES)) {
    xkb_keymap* keymap = xkb_keymap_new_from_buffer(
        context, text, strnlen(text, size), XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS);
    if (keymap != nullptr) state_ = xkb_state_new(keymap);
    xkb_keymap_unref(keymap);
    xkb_context_unref(context);
  }
  munmap(mapped, size);
}

std::uint32_t WaylandKeyboard::plain_symbol(int scancode) const {
  if (state_ == nullptr) return 0;
  const xkb_keysym_t* symbols = nullptr;
  const int count = xkb_keymap_key_get_syms_by_level(
      xkb_state_get_keymap(state_), code_of(scancode),
      xkb_state_key_get_layout(state_, code_of(scancode)), 0, &symbols);
  return count > 0 ? symbols[0] : 0;
}

std::uint32_t WaylandKeyboard::symbol(int scancode) const {
  return state_ != nullptr ? xkb_state_key_get_one_sym(state_, code_of(scancode)) : 0;
}

}  // namespace zui::detail
