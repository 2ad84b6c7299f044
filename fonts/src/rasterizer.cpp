#include "rasterizer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <freetype/freetype.h>
#include <freetype/ftdriver.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

#include "alphabet.hpp"
#include "color_paint.hpp"

namespace zui::detail {
namespace {

/// Outlines that span more than this are damaged, and would take long to fill.
constexpr FT_Pos max_glyph_pixels = 4096;

/// A font of bitmaps has only some sizes, so its glyphs are scaled afterwards: from the smallest
/// that is large enough or, for emoji, from the largest.
bool set_size(FT_Face face, const Font& font, float pixels) {
  const FT_Pos wanted = std::lround(pixels * 64);
  if (FT_IS_SCALABLE(face)) return FT_Set_Char_Size(face, 0, wanted, 72, 72) == 0;
  const std::span sizes(face->available_sizes, static_cast<std::size_t>(face->num_fixed_sizes));
  const auto best = std::ranges::min_element(sizes, {}, [&](const FT_Bitmap_Size& size) {
    const bool enough = !font.colored() && size.y_ppem >= wanted;
    return std::pair(!enough, enough ? size.y_ppem : -size.y_ppem);
  });
  return FT_Select_Size(face, static_cast<FT_Int>(best - sizes.begin())) == 0;
}

bool is_hinted(const Font& font) { return !font.colored() && font.kind() != Font::Kind::Icons; }

bool load(FT_Face face, const Font& font, GlyphId glyph) {
  const auto with = [&](FT_Int32 flags) {
    return FT_Load_Glyph(face, static_cast<FT_UInt>(glyph), flags) == 0 &&
           (face->glyph->format == FT_GLYPH_FORMAT_OUTLINE ||
            face->glyph->format == FT_GLYPH_FORMAT_BITMAP);
  };
  if (is_hinted(font) && FT_IS_SCALABLE(face)) {
    return with(FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT);
  }
  // Asked for colour, FreeType prefers SVG to layers, but cannot draw it. Before version 2.13.1,
  // the only way round that is the plain outline.
#ifdef FT_LOAD_NO_SVG
  constexpr FT_Int32 color = FT_LOAD_COLOR | FT_LOAD_NO_SVG;
#else
  constexpr FT_Int32 color = FT_LOAD_COLOR;
#endif
  return with(color | FT_LOAD_NO_HINTING) || with(FT_LOAD_NO_HINTING);
}

/// The hinter learns a glyph's script from its character, and tabular forms have none. Left so,
/// digits would be blurred at the top and taller than the capitals beside them.
void hint_tabular_forms(FT_Library library, FT_Face face, const Font& font) {
  FT_Prop_GlyphToScriptMap scripts{.face = face, .map = nullptr};
  if (FT_Property_Get(library, "autofitter", "glyph-to-script-map", &scripts) != 0) return;
  for (const char32_t code : number_characters) {
    const auto tabular =
        static_cast<FT_Long>(font.shape_pair({&code, 1}, Script::Latin, true)[0].glyph);
    if (tabular == 0 || tabular >= face->num_glyphs) continue;
    scripts.map[tabular] = scripts.map[FT_Get_Char_Index(face, code)];
  }
}

bool render(FT_GlyphSlot slot, float shift) {
  if (slot->format == FT_GLYPH_FORMAT_BITMAP) return true;
  if (std::max(slot->metrics.width, slot->metrics.height) > max_glyph_pixels * 64) return false;
  FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
  return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0;
}

PixelRect bounds_of(FT_GlyphSlot slot) {
  return {slot->bitmap_left, -slot->bitmap_top, static_cast<std::int32_t>(slot->bitmap.width),
          static_cast<std::int32_t>(slot->bitmap.rows)};
}

/// Counted from the top. With a negative pitch, the bottom row comes first in memory.
const std::uint8_t* row_of(const FT_Bitmap& bitmap, std::ptrdiff_t y) {
  const std::ptrdiff_t first = bitmap.pitch < 0 ? static_cast<std::ptrdiff_t>(bitmap.rows) - 1 : 0;
  return bitmap.buffer + (y - first) * bitmap.pitch;
}

/// Premultiplied BGRA. A bitmap of coverage gives only the alpha.
std::array<std::uint8_t, 4> texel_of(const FT_Bitmap& bitmap, int x, int y) {
  const std::uint8_t* row = row_of(bitmap, y);
  const auto coverage = [&](int bits) {
    const int most = (1 << bits) - 1;
    const int level = row[x * bits / 8] >> (8 - bits - x * bits % 8) & most;
    return std::array<std::uint8_t, 4>{0, 0, 0, static_cast<std::uint8_t>(level * 255 / most)};
  };
  switch (bitmap.pixel_mode) {
    case FT_PIXEL_MODE_BGRA: return {row[x * 4], row[x * 4 + 1], row[x * 4 + 2], row[x * 4 + 3]};
    case FT_PIXEL_MODE_MONO: return coverage(1);
    case FT_PIXEL_MODE_GRAY2: return coverage(2);
    case FT_PIXEL_MODE_GRAY4: return coverage(4);
    case FT_PIXEL_MODE_GRAY: return coverage(8);
    default: return {};
  }
}

void copy_coverage(FT_GlyphSlot slot, GlyphImage& image) {
  image.bounds = bounds_of(slot);
  for (std::int32_t y = 0; y < image.bounds.height; ++y) {
    const std::uint8_t* row = row_of(slot->bitmap, y);
    image.pixels.insert(image.pixels.end(), row, row + image.bounds.width);
  }
}

/// The mean of the pixels under `area`, as RGBA with straight alpha.
std::array<std::uint8_t, 4> average(const FT_Bitmap& bitmap, const Rect& area) {
  const Rect inside =
      area.intersect({0, 0, static_cast<float>(bitmap.width), static_cast<float>(bitmap.rows)});
  std::array<float, 4> sum{};
  for (auto y = static_cast<int>(inside.y); static_cast<float>(y) < inside.bottom(); ++y) {
    for (auto x = static_cast<int>(inside.x); static_cast<float>(x) < inside.right(); ++x) {
      const Rect part = inside.intersect(PixelRect{x, y, 1, 1}.as<float>());
      if (part.empty()) continue;
      const auto texel = texel_of(bitmap, x, y);
      for (std::size_t c = 0; c < 4; ++c) {
        sum[c] += part.width * part.height * static_cast<float>(texel[c]);
      }
    }
  }
  if (sum[3] == 0) return {};
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::min(std::lround(value), 255L));
  };
  const float straighten = 255 / sum[3];
  return {byte(sum[2] * straighten), byte(sum[1] * straighten), byte(sum[0] * straighten),
          byte(sum[3] / (area.width * area.height))};
}

void copy_scaled(FT_GlyphSlot slot, float scale, GlyphImage& image) {
  const Rect source = bounds_of(slot).as<float>();
  const auto whole = [](float value) { return static_cast<std::int32_t>(value); };
  const PixelRect bounds{whole(std::round(source.x * scale)), whole(std::round(source.y * scale)),
                         whole(std::ceil(source.width * scale)),
                         whole(std::ceil(source.height * scale))};
  if (std::max(bounds.width, bounds.height) > max_glyph_pixels) return;
  image.bounds = bounds;
  image.colored = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
  const float step = 1 / scale;
  for (std::int32_t y = 0; y < bounds.height; ++y) {
    for (std::int32_t x = 0; x < bounds.width; ++x) {
      const auto rgba = average(
          slot->bitmap, {static_cast<float>(x) * step, static_cast<float>(y) * step, step, step});
      image.pixels.insert(image.pixels.end(), rgba.end() - (image.colored ? 4 : 1), rgba.end());
    }
  }
}

}  // namespace

void Rasterizer::Deleter::operator()(FT_FaceRec_* face) const { FT_Done_Face(face); }
void Rasterizer::Deleter::operator()(FT_LibraryRec_* library) const { FT_Done_FreeType(library); }

Rasterizer::Face& Rasterizer::open(const Font& font) {
  const auto found = std::ranges::find(faces_, &font, &Face::font);
  if (found != faces_.end()) return *found;
  if (FT_Library library = nullptr; !library_ && FT_Init_FreeType(&library) == 0) {
    library_.reset(library);
  }
  Face& opened = faces_.emplace_back(Face{.font = &font});
  const auto file = font.file();
  if (FT_Face face = nullptr;
      FT_New_Memory_Face(library_.get(), file.data(), static_cast<FT_Long>(file.size()),
                         static_cast<FT_Long>(font.index()), &face) == 0) {
    opened.face.reset(face);
    if (!FT_IS_SCALABLE(face) && !FT_HAS_FIXED_SIZES(face)) opened.face.reset();
    if (opened.face && is_hinted(font)) hint_tabular_forms(library_.get(), face, font);
  }
  return opened;
}

const GlyphImage& Rasterizer::draw(const Font& font, GlyphId glyph, float pixels, float shift) {
  image_.bounds = {};
  image_.colored = false;
  image_.pixels.clear();
  Face& opened = open(font);
  FT_Face face = opened.face.get();
  if (face == nullptr) return image_;
  if (opened.pixels != pixels) opened.pixels = set_size(face, font, pixels) ? pixels : 0;
  if (opened.pixels == 0) return image_;
  if (font.colored() && paint_color_glyph(font, face, glyph, pixels, shift, image_)) return image_;
  if (!load(face, font, glyph) || !render(face->glyph, shift)) return image_;

  const auto drawn_at = static_cast<float>(std::max<int>(1, face->size->metrics.y_ppem));
  const float scale = FT_IS_SCALABLE(face) ? 1 : pixels / drawn_at;
  if (scale == 1 && face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) {
    copy_coverage(face->glyph, image_);
  } else {
    copy_scaled(face->glyph, scale, image_);
  }
  return image_;
}

}  // namespace zui::detail
