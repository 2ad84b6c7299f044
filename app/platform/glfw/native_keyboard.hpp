#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <zui/ui/keys.hpp>

// What GLFW does not tell of the keyboard. Where the system cannot be asked, there is no answer.
namespace zui::detail {

/// What the user's layout makes of a key, which need not be what its place suggests. Level5 shifts
/// to a further layer, as for Neo's arrows.
enum class KeyRole : std::uint8_t { Other, Shift, Ctrl, Alt, Super, AltGr, Level5 };

/// Which of the keys that choose a layer are down.
struct KeyLevel {
  bool shift = false;
  bool alt_gr = false;
  bool level5 = false;
};

struct NativeKey {
  KeyRole role = KeyRole::Other;
  /// The function, digit or punctuation that it gives at the level. None for a letter.
  Key key = Key::None;
};

/// Wayland announces the layout, so the calls below answer there only while this is held.
std::shared_ptr<void> watch_layout();
std::optional<NativeKey> native_key(int scancode, KeyLevel level);
/// On X11 and Wayland, the key's symbol with the modifiers of this moment. Otherwise zero.
std::uint32_t native_keysym(int scancode);
/// On X11 and Wayland, the key's code as X11 numbers it. Otherwise zero.
std::uint32_t native_key_code(int scancode);
/// The modifiers that are down at this moment.
std::optional<Modifiers> native_modifiers();

}  // namespace zui::detail
