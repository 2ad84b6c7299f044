#pragma once

#include <algorithm>
#include <cstdint>

namespace zui {

/// An sRGB colour with straight (not premultiplied) alpha. The default is transparent.
struct alignas(4) Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  /// Returns this colour with its alpha multiplied by `opacity`, which is clamped to 0..1.
  constexpr Color faded(float opacity) const;
  friend constexpr bool operator==(Color, Color) = default;
};

/// Makes an opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
          static_cast<std::uint8_t>(hex), 255};
}

/// Interpolates each sRGB channel and the alpha, from `from` (amount 0) to `to` (amount 1).
constexpr Color mix(Color from, Color to, float amount) {
  const auto steps = static_cast<int>(std::clamp(amount, 0.0F, 1.0F) * 1024);
  const auto channel = [steps](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>((a * (1024 - steps) + b * steps + 512) / 1024);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

constexpr Color Color::faded(float opacity) const { return mix({r, g, b, 0}, *this, opacity); }

}  // namespace zui
