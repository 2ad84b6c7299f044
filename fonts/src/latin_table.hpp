#pragma once

#include <string_view>
#include <vector>

#include "arena.hpp"
#include "glyph_cache.hpp"
#include "pair_table.hpp"

namespace zui::detail {

/// The glyphs of the alphabet in one sized font. A line is put together from these and the font's
/// PairTable in one pass; the result is the same as the shaper's.
class LatinTable {
 public:
  /// Up to this size, scaling an advance fits in 64 bits.
  static constexpr float max_pixels = 256;

  LatinTable(const Font& font, float pixels, GlyphCache& glyphs);

  /// The line, in `arena`, or null if `text` needs the shaper.
  const TextLine* lay_out(std::string_view text, LineArena& arena);
  /// The line's width, or a negative value if `text` needs the shaper. It draws no glyph.
  Fixed width_of(std::string_view text);
  FontMetrics metrics() const { return metrics_; }

 private:
  struct alignas(16) Image {
    GlyphQuad quad{};
    bool drawn = false;
  };

  template <class Visit>
  Fixed walk(std::string_view text, Visit visit) const;
  // These do the same as the public functions, for a text with a new pair or a new glyph.
  [[gnu::noinline]] Fixed learn_width(std::string_view text);
  [[gnu::noinline]] const TextLine* learn_line(std::string_view text, LineArena& arena);

  const Font& font_;
  PairTable& pairs_;
  GlyphCache& glyphs_;
  float pixels_;
  FontMetrics metrics_;
  std::uint64_t scale_;
  /// For each slot and phase. Empty until a line is laid out.
  std::vector<Image> images_;
};

}  // namespace zui::detail
