#pragma once

#include <array>

#include <GLFW/glfw3.h>

#include "platform/glfw/native_keyboard.hpp"
#include "platform/raw_key.hpp"

namespace zui::detail {

/// Offers the arguments of GLFW's key callback to key_filter(). Returns whether to drop the key and
/// its text. A release always goes through, so that no key can stay down.
inline bool filter_key(int scancode, int action, int mods) {
  if (!key_filter()) return false;
  constexpr std::array<int, 7> by_x11_bit{GLFW_MOD_SHIFT, GLFW_MOD_CAPS_LOCK, GLFW_MOD_CONTROL,
                                          GLFW_MOD_ALT,   GLFW_MOD_NUM_LOCK,  0,
                                          GLFW_MOD_SUPER};
  RawKey key{native_keysym(scancode), native_key_code(scancode), 0, action != GLFW_RELEASE};
  for (std::size_t bit = 0; bit < by_x11_bit.size(); ++bit) {
    if ((mods & by_x11_bit.at(bit)) != 0) key.modifiers |= 1U << bit;
  }
  return key.keysym != 0 && key_filter()(key) && key.down;
}

}  // namespace zui::detail
