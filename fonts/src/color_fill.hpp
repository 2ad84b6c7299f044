#pragma once

#include <array>
#include <vector>

#include <freetype/freetype.h>
#include <freetype/ftcolor.h>

#include "table_reader.hpp"

namespace zui::detail {

/// Red, green, blue and alpha, premultiplied, from 0 to 1.
using Rgba = std::array<float, 4>;

/// The first byte of a paint. Of those up to Sweep, and from Transform to SkewAbout, the next
/// number is the same paint with variations.
enum class PaintFormat : std::uint8_t {
  Layers = 1,
  Solid = 2,
  Linear = 4,
  Radial = 6,
  Sweep = 8,
  Glyph = 10,
  ColorGlyph = 11,
  Transform = 12,
  Translate = 14,
  Scale = 16,
  ScaleAbout = 18,
  Zoom = 20,
  ZoomAbout = 22,
  Rotate = 24,
  RotateAbout = 26,
  Skew = 28,
  SkewAbout = 30,
  Composite = 32,
};

inline PaintFormat format_of(TableReader paint) {
  const std::uint32_t byte = paint.whole(0, 1);
  return static_cast<PaintFormat>(byte == 1 || byte == 11 ? byte : byte & ~1U);
}

/// A solid colour or a gradient of a COLR version 1 glyph.
class ColorFill {
 public:
  ColorFill(FT_Face face, TableReader paint);
  /// `point` is in the paint's own units.
  Rgba at(Vec2 point) const;

 private:
  struct Stop {
    float offset = 0;
    Rgba color{};
  };

  Rgba along(float offset) const;

  enum class Extend : std::uint8_t { Pad, Repeat, Reflect };

  TableReader paint_;
  Extend extend_ = Extend::Pad;
  std::vector<Stop> stops_;
};

/// The four modes that mix hue, saturation and luminosity draw the source over the backdrop.
Rgba composite(FT_Composite_Mode mode, const Rgba& source, const Rgba& backdrop);

}  // namespace zui::detail
