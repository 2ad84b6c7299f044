#include "rasterizer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <freetype/freetype.h>
#include <freetype/ftdriver.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

namespace zui::detail {
namespace {

/// Outlines that span more than this are damaged, and would take long to fill.
constexpr FT_Pos max_glyph_pixels = 4096;

/// Picks the size. A font of bitmaps has only some, so its glyphs are scaled afterwards.
void set_size(FT_Face face, float pixels) {
  if (FT_IS_SCALABLE(face)) {
    FT_Set_Char_Size(face, 0, std::lround(pixels * 64), 72, 72);
    return;
  }
  const std::span sizes(face->available_sizes, static_cast<std::size_t>(face->num_fixed_sizes));
  const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
  FT_Select_Size(face, static_cast<FT_Int>(largest - sizes.begin()));
}

bool is_hinted(const Font& font) { return !font.colored() && font.kind() != Font::Kind::Icons; }

FT_Int32 load_flags(const Font& font) {
  if (!is_hinted(font)) return FT_LOAD_COLOR | FT_LOAD_NO_HINTING;
  return FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT | FT_LOAD_FORCE_AUTOHINT;
}

/// The hinter learns a glyph's script from its character, and tabular forms have none. Left so,
/// digits would be blurred at the top and taller than the capitals beside them.
void hint_tabular_forms(FT_Library library, FT_Face face, const Font& font) {
  FT_Prop_GlyphToScriptMap scripts{.face = face, .map = nullptr};
  if (FT_Property_Get(library, "autofitter", "glyph-to-script-map", &scripts) != 0) return;
  for (std::size_t i = 0; i < number_characters.size(); ++i) {
    const auto tabular = static_cast<FT_Long>(font.number_glyphs()[i].glyph);
    if (tabular == 0 || tabular >= face->num_glyphs) continue;
    scripts.map[tabular] = scripts.map[FT_Get_Char_Index(face, number_characters[i])];
  }
}

bool render(FT_GlyphSlot slot, float shift) {
  if (slot->format != FT_GLYPH_FORMAT_OUTLINE) return slot->format == FT_GLYPH_FORMAT_BITMAP;
  if (std::max(slot->metrics.width, slot->metrics.height) > max_glyph_pixels * 64) return false;
  FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
  return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0;
}

PixelRect bounds_of(FT_GlyphSlot slot) {
  return {slot->bitmap_left, -slot->bitmap_top, static_cast<std::int32_t>(slot->bitmap.width),
          static_cast<std::int32_t>(slot->bitmap.rows)};
}

void copy_coverage(FT_GlyphSlot slot, GlyphImage& image) {
  image.bounds = bounds_of(slot);
  for (std::int32_t y = 0; y < image.bounds.height; ++y) {
    const std::uint8_t* row = slot->bitmap.buffer + y * slot->bitmap.pitch;
    image.pixels.insert(image.pixels.end(), row, row + image.bounds.width);
  }
}

/// The mean of the premultiplied BGRA pixels under `area`, as RGBA with straight alpha.
std::array<std::uint8_t, 4> average(const FT_Bitmap& bitmap, const Rect& area) {
  const Rect inside =
      area.intersect({0, 0, static_cast<float>(bitmap.width), static_cast<float>(bitmap.rows)});
  std::array<float, 4> sum{};
  for (auto y = static_cast<int>(inside.y); static_cast<float>(y) < inside.bottom(); ++y) {
    for (auto x = static_cast<int>(inside.x); static_cast<float>(x) < inside.right(); ++x) {
      const Rect part = inside.intersect(PixelRect{x, y, 1, 1}.as<float>());
      if (part.empty()) continue;
      const std::uint8_t* texel = bitmap.buffer + y * bitmap.pitch + x * 4;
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

void copy_colors(FT_GlyphSlot slot, float scale, GlyphImage& image) {
  const Rect source = bounds_of(slot).as<float>();
  const auto whole = [](float value) { return static_cast<std::int32_t>(value); };
  const PixelRect bounds{whole(std::round(source.x * scale)), whole(std::round(source.y * scale)),
                         whole(std::ceil(source.width * scale)),
                         whole(std::ceil(source.height * scale))};
  if (std::max(bounds.width, bounds.height) > max_glyph_pixels) return;
  image.bounds = bounds;
  image.colored = true;
  const float step = 1 / scale;
  for (std::int32_t y = 0; y < bounds.height; ++y) {
    for (std::int32_t x = 0; x < bounds.width; ++x) {
      const auto rgba = average(
          slot->bitmap, {static_cast<float>(x) * step, static_cast<float>(y) * step, step, step});
      image.pixels.insert(image.pixels.end(), rgba.begin(), rgba.end());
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
      FT_New_Memory_Face(library_.get(), file.data(), std::ssize(file), font.index(), &face) == 0) {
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
  if (std::exchange(opened.pixels, pixels) != pixels) set_size(face, pixels);
  if (FT_Load_Glyph(face, static_cast<FT_UInt>(glyph), load_flags(font)) != 0) return image_;
  if (!render(face->glyph, shift)) return image_;

  if (face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) {
    copy_coverage(face->glyph, image_);
  } else if (face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
    const auto drawn_at = static_cast<float>(std::max<int>(1, face->size->metrics.y_ppem));
    copy_colors(face->glyph, FT_IS_SCALABLE(face) ? 1 : pixels / drawn_at, image_);
  }
  return image_;
}

}  // namespace zui::detail
