#include "glyph_cache.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

/// Above this size a fraction of a pixel is not seen, and is not worth four images.
constexpr float max_subpixel_size = 48;
/// Counts as a full cache, for glyphs that take little or no room in an atlas.
constexpr float max_glyphs = 262144;

}  // namespace

std::size_t GlyphCache::Hash::operator()(const Key& key) const {
  return reinterpret_cast<std::uintptr_t>(key.font) + static_cast<std::size_t>(key.glyph) * 65599 +
         key.variant;
}

GlyphQuad GlyphCache::get(const Font& font, GlyphId glyph, float pixels, std::size_t phase) {
  const bool whole =
      font.kind() == Font::Kind::Icons || font.colored() || pixels > max_subpixel_size;
  const std::size_t drawn_phase = whole ? 0 : phase;
  const auto size = static_cast<std::uint32_t>(std::lround(pixels * 64));
  const auto [entry, is_new] = quads_.try_emplace(
      Key{&font, glyph, static_cast<std::uint32_t>(size * phase_count + drawn_phase)});
  if (is_new) {
    grew_ = true;
    entry->second = store(rasterizer_.draw(font, glyph, static_cast<float>(size) / 64,
                                           static_cast<float>(drawn_phase) / phase_count));
  }
  GlyphQuad quad = entry->second;
  if (whole && phase >= phase_count / 2) ++quad.x;
  return quad;
}

GlyphQuad GlyphCache::store(const GlyphImage& image) {
  const PixelRect& bounds = image.bounds;
  if (bounds.empty()) return {};
  const auto place = (image.colored ? colors_ : coverage_).add(bounds.size(), image.pixels);
  if (!place) {
    overflowed_ = true;
    return {};
  }
  return {static_cast<std::int16_t>(bounds.x), static_cast<std::int16_t>(bounds.y),
          static_cast<std::uint16_t>(bounds.width), static_cast<std::uint16_t>(bounds.height),
          GlyphQuad::pack(static_cast<std::uint32_t>(place->x),
                          static_cast<std::uint32_t>(place->y), image.colored)};
}

float GlyphCache::fullness() const {
  return std::max(
      {coverage_.fullness(), colors_.fullness(), static_cast<float>(quads_.size()) / max_glyphs});
}

bool GlyphCache::crowded() const {
  // Evicting early keeps most of the largest atlas free for whatever the next frame brings.
  return !fresh_ && grew_ && (overflowed_ || fullness() > std::max(0.125F, 2 * working_set_));
}

void GlyphCache::begin_frame(bool evict) {
  if (fresh_) working_set_ = fullness();
  grew_ = false;
  if (evict) {
    quads_.clear();
    coverage_ = Atlas(false);
    colors_ = Atlas(true);
    overflowed_ = false;
    ++generation_;
  }
  fresh_ = quads_.empty();
}

std::span<const AtlasChange> GlyphCache::take_changes() {
  std::size_t count = 0;
  for (Atlas* atlas : {&coverage_, &colors_}) {
    if (const auto change = atlas->take_change()) changes_[count++] = *change;
  }
  return {changes_.data(), count};
}

}  // namespace zui::detail
