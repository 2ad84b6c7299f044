#pragma once

#include <cstdint>

#include "platform/glfw/native_keyboard.hpp"

namespace zui::detail {

/// A key from its symbols, which X11 and Wayland number alike: with no modifier, and with those
/// that are down.
NativeKey key_from_symbols(std::uint32_t plain, std::uint32_t shifted);

}  // namespace zui::detail
