#include "number_table.hpp"

namespace zui::detail {
namespace {

/// Larger numbers are few, and drawing all of their glyphs in advance would fill the atlas.
constexpr float max_table_pixels = 96;
/// With this no number reaches the limit of a line, so that laying one out need not check.
constexpr Fixed max_advance = max_line_pixels * fixed_one / (2 * NumberTable::max_bytes);

}  // namespace

NumberTable::NumberTable(const Font& font, float pixels, GlyphCache& glyphs)
    : metrics_(font.metrics(pixels)) {
  if (pixels > max_table_pixels) return;
  for (std::size_t slot = 0; slot < number_characters.size(); ++slot) {
    const SingleGlyph& source = font.number_glyphs()[slot];
    if (source.glyph == GlyphId::Missing) continue;
    Character& character = characters_[slot];
    character.advance = font.scaled(source.advance, pixels);
    bool usable = character.advance > 0 && character.advance < max_advance;
    for (std::size_t phase = 0; phase < phase_count; ++phase) {
      GlyphQuad& quad = character.phases[phase];
      quad = glyphs.get(font, source.glyph, pixels, phase);
      quad.y = static_cast<std::int16_t>(quad.y + metrics_.baseline);
      usable = usable && quad.width > 0;
    }
    if (usable) usable_ |= 1U << slot;
  }
}

}  // namespace zui::detail
