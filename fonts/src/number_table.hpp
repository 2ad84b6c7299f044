#pragma once

#include <array>
#include <string_view>

#include "arena.hpp"
#include "glyph_cache.hpp"

namespace zui::detail {

/// The glyphs of numbers in one sized font. Numbers change every frame, so they are put together
/// from this table rather than shaped and cached; the result is the same.
class NumberTable {
 public:
  /// The longest number that it takes.
  static constexpr std::size_t max_bytes = 24;

  /// A quick first test: most labels fail it.
  static bool may_take(std::string_view text) {
    return text.size() - 1 < max_bytes && slot_of(text.front()) != none &&
           slot_of(text.back()) != none;
  }

  NumberTable(const Font& font, float pixels, GlyphCache& glyphs);

  /// The line, in `arena`, or null if `text` is not a number after all. It must pass may_take().
  const TextLine* lay_out(std::string_view text, LineArena& arena) const {
    const std::size_t size = text.size();
    std::byte* memory = arena.allocate(sizeof(TextLine) + size * (sizeof(GlyphQuad) + 1));
    auto* const quads = reinterpret_cast<GlyphQuad*>(memory + sizeof(TextLine));
    char* const copy = reinterpret_cast<char*>(quads + size);
    GlyphQuad* quad = quads;
    Fixed pen = 0;
    std::uint32_t used = 0;
    std::int32_t top = max_line_pixels;
    std::int32_t bottom = -max_line_pixels;
    for (std::size_t i = 0; i < size; ++i, ++quad) {
      const char byte = copy[i] = text[i];
      const std::uint32_t slot = slot_of(byte);
      if (slot >= degree) [[unlikely]] {
        if (!text.substr(i).starts_with("°")) return nullptr;
        ++i;
        copy[i] = text[i];
      }
      used |= 1U << slot;
      const Character& character = characters_[slot];
      const Subpixel place(pen);
      pen += character.advance;
      const GlyphQuad& source = character.phases[place.phase()];
      top = std::min<std::int32_t>(top, source.y);
      bottom = std::max(bottom, source.y + source.height);
      const auto x = static_cast<std::int16_t>(source.x + place.pixel());
      *quad = source;
      quad->x = x;
    }
    if ((used & ~usable_) != 0 || (used & digits) == 0) return nullptr;
    const PixelRect ink{quads->x, top, quad[-1].x + quad[-1].width - quads->x, bottom - top};
    return std::construct_at(reinterpret_cast<TextLine*>(memory),
                             TextLine{to_pixels(pen), metrics_, ink, {quads, quad}, {copy, size}});
  }

 private:
  static constexpr std::uint32_t digits = 0x3FF;
  static constexpr std::uint32_t degree = number_characters.size() - 1;
  static constexpr std::uint32_t none = number_characters.size();

  /// A byte's place in number_characters. Both bytes of the degree sign have its place.
  static std::uint32_t slot_of(char byte) {
    static constexpr auto slots = [] {
      std::array<std::uint8_t, 256> table{};
      table.fill(none);
      for (std::uint8_t slot = 0; slot < degree; ++slot) table[number_characters[slot]] = slot;
      table[0xC2] = table[0xB0] = degree;
      return table;
    }();
    return slots[static_cast<std::uint8_t>(byte)];
  }

  struct alignas(64) Character {
    std::array<GlyphQuad, phase_count> phases{};
    Fixed advance = 0;
  };

  std::array<Character, number_characters.size()> characters_{};
  std::uint32_t usable_ = 0;
  FontMetrics metrics_;
};

}  // namespace zui::detail
