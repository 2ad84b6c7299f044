#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "glyph_cache.hpp"

namespace zui::detail {

/// Printable ASCII in one sized font that draws it without regard to context. A new line of a log
/// is put together from this table rather than shaped; the result is the same.
class AsciiTable {
 public:
  static bool takes(const Font& font, std::string_view text) {
    const auto glyphs = font.ascii_glyphs();
    const auto listed = [&](char byte) {
      return index_of(byte) < glyphs.size() && glyphs[index_of(byte)].glyph != GlyphId::Missing;
    };
    return !text.empty() && text.size() <= max_line_bytes && std::ranges::all_of(text, listed);
  }

  /// The font must have ascii_glyphs().
  AsciiTable(const Font& font, float pixels) : font_(font), pixels_(pixels) {
    for (std::size_t at = 0; at < characters_.size(); ++at) {
      characters_[at].advance = font.scaled(font.ascii_glyphs()[at].advance, pixels);
    }
  }

  Fixed advance(char byte) const { return characters_[index_of(byte)].advance; }
  /// As GlyphCache::get(), which it asks once.
  const GlyphQuad& quad(char byte, std::size_t phase, GlyphCache& glyphs) {
    std::optional<GlyphQuad>& known = characters_[index_of(byte)].phases[phase];
    if (!known)
      known = glyphs.get(font_, font_.ascii_glyphs()[index_of(byte)].glyph, pixels_, phase);
    return *known;
  }

 private:
  struct Character {
    std::array<std::optional<GlyphQuad>, phase_count> phases{};
    Fixed advance = 0;
  };

  static std::size_t index_of(char byte) { return static_cast<std::uint8_t>(byte - ' '); }

  const Font& font_;
  float pixels_;
  std::array<Character, printable_ascii_count> characters_{};
};

}  // namespace zui::detail
