#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "arena.hpp"
#include "glyph_cache.hpp"
#include "pair_table.hpp"

namespace zui::detail {

/// The glyphs of the alphabet in one sized font. A line is put together from these and the font's
/// PairTable in one pass; the result is the same as the shaper's.
class GlyphTable {
 public:
  /// Up to this size, scaling an advance fits in 64 bits.
  static constexpr float max_pixels = 256;

  GlyphTable(const Font& font, float pixels, GlyphCache& glyphs);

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

  struct ScriptTables {
    PairTable* pairs = nullptr;
    /// For each slot and phase. Empty until a line is laid out.
    std::vector<Image> images{};
  };

  Fixed scaled(std::int64_t units) const;
  ScriptTables& tables_for(Script script);
  // Each calls `visit` for every character, and returns the width. That is negative if `visit`
  // returns false or the text needs the shaper.
  /// The quick one also gives up on all but text of `script` whose pairs have been seen before.
  template <class Visit>
  Fixed walk_quickly(std::string_view text, Script script, Visit visit) const;
  template <class Visit>
  Fixed walk(std::string_view text, Visit visit);
  [[gnu::noinline]] Fixed any_width(std::string_view text);
  const TextLine* quick_line(std::string_view text, Script script, LineArena& arena) const;
  [[gnu::noinline]] const TextLine* any_line(std::string_view text, LineArena& arena);
  [[gnu::noinline]] bool draw(Image& image, GlyphId glyph, std::size_t phase);

  const Font& font_;
  GlyphCache& glyphs_;
  float pixels_;
  FontMetrics metrics_;
  std::uint64_t scale_;
  std::array<ScriptTables, script_count> scripts_{};
};

}  // namespace zui::detail
