#pragma once

#include <optional>

#include <zui/ui/keys.hpp>

// What GLFW does not tell of the keyboard. Where the system cannot be asked, there is no answer.
namespace zui::detail {

/// What the user's layout makes of a key, which need not be what its place suggests.
enum class KeyRole : std::uint8_t { Other, Shift, Ctrl, Alt, Super, AltGr, Escape };

std::optional<KeyRole> native_key_role(int scancode);
/// The modifiers that are down at this moment.
std::optional<Modifiers> native_modifiers();

}  // namespace zui::detail
