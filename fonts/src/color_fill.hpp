#pragma once

#include <array>
#include <vector>

#include <freetype/freetype.h>
#include <freetype/ftcolor.h>

#include <zui/base/rect.hpp>

namespace zui::detail {

/// Red, green, blue and alpha, premultiplied, from 0 to 1.
using Rgba = std::array<float, 4>;

inline float from_fixed(FT_Fixed value) { return static_cast<float>(value) / 65536; }

/// A solid colour or a gradient of a COLR version 1 glyph.
class ColorFill {
 public:
  ColorFill(FT_Face face, const FT_COLR_Paint& paint);
  /// `point` is in the paint's own units.
  Rgba at(Vec2 point) const;

 private:
  struct Stop {
    float offset = 0;
    Rgba color{};
  };

  Rgba along(float offset) const;

  FT_COLR_Paint paint_;
  FT_PaintExtend extend_ = FT_COLR_PAINT_EXTEND_PAD;
  std::vector<Stop> stops_;
};

/// The four modes that mix hue, saturation and luminosity draw the source over the backdrop.
Rgba composite(FT_Composite_Mode mode, const Rgba& source, const Rgba& backdrop);

}  // namespace zui::detail
