#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "alphabet.hpp"
#include "glyph_cache.hpp"
#include "line_writer.hpp"

namespace zui::detail {

/// The glyphs of numbers in one sized font. Numbers change every frame, so they are put together
/// from this table and never cached. They are not kerned, which makes this quicker than GlyphTable.
class NumberTable {
 public:
  /// The longest number that it takes.
  static constexpr std::size_t max_bytes = 24;

  /// Larger numbers are few, and drawing all of their glyphs in advance would fill the atlas.
  static constexpr float max_pixels = 96;

  /// Whether `text`, of any length, has a digit and no byte that numbers lack.
  static bool is_number(std::string_view text) {
    if (text.empty() || index_of(text.back()) == none) return false;
    std::uint32_t used = 0;
    for (const char byte : text) {
      if (index_of(byte) == none) return false;
      used |= 1U << index_of(byte);
    }
    return (used & digits) != 0;
  }

  /// A quick first test: most labels fail it.
  static bool may_take(std::string_view text) {
    return text.size() - 1 < max_bytes && index_of(text.front()) != none &&
           index_of(text.back()) != none;
  }

  NumberTable(const Font& font, float pixels, GlyphCache& glyphs);

  /// The line, in `arena`, or null if `text` is not a number after all. It must pass may_take().
  const TextLine* lay_out(std::string_view text, LineArena& arena) const {
    LineWriter line(arena, text);
    const Fixed width = walk(text, [&](const Character& character, Fixed pen) {
      const Subpixel place(pen);
      line.add(character.phases[place.phase()], place.pixel());
    });
    return width < 0 ? nullptr : line.finish(to_pixels(width), metrics_);
  }
  /// The line's width, or a negative value where lay_out() gives null.
  Fixed width_of(std::string_view text) const {
    return walk(text, [](const Character&, Fixed) {});
  }
  FontMetrics metrics() const { return metrics_; }

  /// Whether it has all ten digits, and any can take the place of any other with nothing moving.
  bool has_even_digits() const { return even_ && (usable_ & digits) == digits; }
  const GlyphQuad& digit(char byte, std::size_t phase) const {
    return characters_[static_cast<std::size_t>(byte - '0')].phases[phase];
  }

 private:
  static constexpr std::uint32_t digits = 0x3FF;
  static constexpr std::uint32_t degree = number_characters.size() - 1;
  static constexpr std::uint32_t none = number_characters.size();

  /// A byte's place in number_characters. Both bytes of the degree sign have its place.
  static std::uint32_t index_of(char byte) {
    static constexpr auto indices = [] {
      std::array<std::uint8_t, 256> table{};
      table.fill(none);
      for (std::uint8_t index = 0; index < degree; ++index) table[number_characters[index]] = index;
      table[0xC2] = table[0xB0] = degree;
      return table;
    }();
    return indices[static_cast<std::uint8_t>(byte)];
  }

  struct alignas(64) Character {
    std::array<GlyphQuad, phase_count> phases{};
    Fixed advance = 0;
  };

  /// Calls `visit(character, pen)` for each character, and returns what width_of() does.
  template <class Visit>
  Fixed walk(std::string_view text, Visit visit) const {
    Fixed pen = 0;
    std::uint32_t used = 0;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end; ++at) {
      const std::uint32_t index = index_of(*at);
      if (index >= degree) [[unlikely]] {
        if (!std::string_view(at, end).starts_with("°")) return -1;
        ++at;
      }
      used |= 1U << index;
      visit(characters_[index], pen);
      pen += characters_[index].advance;
    }
    return (used & ~usable_) == 0 && (used & digits) != 0 ? pen : -1;
  }

  std::array<Character, number_characters.size()> characters_{};
  std::uint32_t usable_ = 0;
  FontMetrics metrics_;
  bool even_;
};

}  // namespace zui::detail
