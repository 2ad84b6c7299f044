#pragma once

#include <cstdint>

namespace zui {

/// The shape of the mouse pointer. A box chooses one with `Interaction::cursor`.
enum class Cursor : std::uint8_t { Arrow, Text, Hand, Crosshair, ResizeX, ResizeY, Move };

}  // namespace zui
