#include "platform/linux/atk_keys.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

// From X11's keysymdef.h and X.h.
constexpr std::uint32_t unicode_keysyms = 0x1000000;
constexpr std::uint32_t first_function_keysym = 0xFE00;
constexpr std::uint32_t first_keypad_digit = 0xFFAA;
constexpr std::uint32_t last_keypad_digit = 0xFFB9;
constexpr std::uint32_t control_mask = 4;
/// Insert, the keypad's Insert and Caps Lock, with which a screen reader's commands begin.
constexpr std::array<std::uint32_t, 3> command_keysyms{0xFF63, 0xFF9E, 0xFFE5};

bool types(std::uint32_t keysym) {
  return keysym < first_function_keysym || keysym >= unicode_keysyms ||
         (keysym >= first_keypad_digit && keysym <= last_keypad_digit);
}

/// Empty where the client should use the symbol's name.
std::string text_of(std::uint32_t keysym) {
  const bool latin = keysym > ' ' && keysym < 0x100;
  return latin || keysym > unicode_keysyms ? to_utf8(keysym % unicode_keysyms) : "";
}

}  // namespace

guint KeyListeners::add(AtkKeySnoopFunc listener, gpointer data) {
  listeners_.push_back({++last_id_, listener, data});
  return last_id_;
}

void KeyListeners::remove(guint id) {
  std::erase_if(listeners_, [id](const Listener& listener) { return listener.id == id; });
}

bool KeyListeners::offer(RawKey key, bool secret) {
  if (find_bus == nullptr || find_bus() == nullptr) {
    find_bus = nullptr;
    return false;
  }
  if (std::ranges::count(command_keysyms, key.keysym) != 0) command_key_held_ = key.down;
  if (secret && types(key.keysym) && !command_key_held_ && (key.modifiers & control_mask) == 0) {
    key = {.keysym = '*', .down = key.down};
  }
  // A client takes two events with one time for the same event.
  time_ = std::max(time_ + 1, g_get_monotonic_time() / 1000);
  std::string text = text_of(key.keysym);
  AtkKeyEventStruct event{.type = key.down ? ATK_KEY_EVENT_PRESS : ATK_KEY_EVENT_RELEASE,
                          .state = key.modifiers,
                          .keyval = key.keysym,
                          .length = static_cast<gint>(text.size()),
                          .string = text.data(),
                          .keycode = static_cast<guint16>(key.code),
                          .timestamp = static_cast<guint32>(time_)};
  // A copy, since the bridge serves its clients while it waits, and the last of them may leave.
  return std::ranges::any_of(std::vector(listeners_), [&](const Listener& listener) {
    return listener.call(&event, listener.data) != 0;
  });
}

}  // namespace zui::detail
