#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "font.hpp"

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming): FreeType's name
struct FT_LibraryRec_;

namespace zui::detail {

/// A glyph's pixels: one byte of coverage each, or RGBA with straight alpha.
struct GlyphImage {
  /// Relative to the glyph's origin. Y runs down.
  PixelRect bounds{};
  bool colored = false;
  std::vector<std::uint8_t> pixels{};
};

/// Draws glyphs with FreeType, whose objects belong to one thread.
class Rasterizer {
 public:
  /// Draws a glyph with its origin `shift` pixels, less than one, to the right. The image is empty
  /// for a blank or damaged glyph, and valid until the next call.
  const GlyphImage& draw(const Font& font, GlyphId glyph, float pixels, float shift);

  /// Whether FreeType accepts the font, which must then outlive the rasteriser.
  bool can_draw(const Font& font) { return open(font).face != nullptr; }

 private:
  struct Deleter {
    void operator()(FT_FaceRec_* face) const;
    void operator()(FT_LibraryRec_* library) const;
  };
  struct Face {
    const Font* font = nullptr;
    std::unique_ptr<FT_FaceRec_, Deleter> face{};
    float pixels = 0;
  };

  Face& open(const Font& font);

  std::unique_ptr<FT_LibraryRec_, Deleter> library_;
  std::vector<Face> faces_;
  GlyphImage image_;
};

}  // namespace zui::detail
