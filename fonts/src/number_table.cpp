#include "number_table.hpp"

#include "pair_table.hpp"

namespace zui::detail {
namespace {

/// With this no number reaches the limit of a line, so that laying one out need not check.
constexpr Fixed max_advance = max_line_pixels * fixed_one / (2 * NumberTable::max_bytes);

}  // namespace

NumberTable::NumberTable(const Font& font, float pixels, GlyphCache& glyphs)
    : metrics_(font.metrics(pixels)), even_(font.pairs().has_even_digits()) {
  PairTable& pairs = font.pairs();
  const auto slot_at = [](std::size_t index) { return tabular_slot_of(number_characters[index]); };
  const auto ignores = [&](Slot first, Slot second) {
    return pairs.advance(first, second) == pairs.advance(first, edge_slot);
  };
  for (std::size_t index = 0; index < number_characters.size(); ++index) {
    const Slot slot = slot_at(index);
    // A character is taken only if it shapes as itself on both sides of each one taken so far.
    bool alone = pairs.advance(slot, edge_slot) >= 0 && ignores(slot, slot);
    for (std::size_t other = 0; alone && other < index; ++other) {
      const bool taken = (usable_ >> other & 1U) != 0;
      alone = !taken || (ignores(slot, slot_at(other)) && ignores(slot_at(other), slot));
    }
    if (!alone) continue;
    Character& character = characters_[index];
    character.advance = font.scaled(pairs.advance(slot, edge_slot), pixels);
    bool usable = character.advance > 0 && character.advance < max_advance;
    for (std::size_t phase = 0; phase < phase_count; ++phase) {
      GlyphQuad& quad = character.phases[phase];
      quad = glyphs.get(font, pairs.glyph(slot), pixels, phase);
      quad.y = static_cast<std::int16_t>(quad.y + metrics_.baseline);
      usable = usable && quad.width > 0;
    }
    if (usable) usable_ |= 1U << index;
  }
}

}  // namespace zui::detail
