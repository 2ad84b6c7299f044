#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alphabet.hpp"
#include "fallback.hpp"

namespace zui::detail {

inline SizedFont clamped(SizedFont font) {
  return {font.face, font.pixels >= 1 ? std::min(font.pixels, max_font_pixels) : 1};
}

/// A glyph's origin, from the start of the line's baseline. Y runs down.
struct PlacedGlyph {
  const Font* font;
  GlyphId glyph;
  Fixed x;
  Fixed y;
  /// For a digit in the line's own font that its PairTable placed, its byte in the text.
  std::optional<std::uint32_t> digit{};
};

/// A line as positions alone: nothing in it has been drawn.
struct Layout {
  Fixed width = 0;
  /// From left to right.
  std::vector<PlacedGlyph> glyphs;
  /// In the order of the text.
  std::vector<GraphemeBox> boxes;
};

/// What a text's surroundings have already settled about it.
struct ShapingContext {
  /// Anything but Auto makes all of it one run.
  TextDirection direction = TextDirection::Auto;
  bool joins_before = false;
  bool joins_after = false;
};

/// Splits a line into runs of one direction, script and font, and shapes each.
class Shaper {
 public:
  explicit Shaper(FontSet& fonts) : fonts_(fonts) {}

  /// Lays out at most max_line_bytes of `text`. The result is valid until the next call.
  const Layout& lay_out(std::string_view text, SizedFont font, ShapingContext around = {});
  FontMetrics metrics(SizedFont font) { return fonts_[font.face].metrics(font.pixels); }
  /// Whether texts in this font that differ only in their digits have everything in the same place.
  bool has_even_digits(SizedFont font) const;

 private:
  /// What a run's graphemes have in common. The script is an ISO 15924 tag.
  struct Style {
    const Font* font = nullptr;
    std::uint32_t script = 0;
    bool tabular = false;

    friend bool operator==(const Style&, const Style&) = default;
  };
  struct Grapheme {
    /// Its place in characters_.
    TextRange characters;
    Style style;
  };
  /// Indices into graphemes_.
  struct Run {
    std::size_t begin;
    std::size_t end;
  };

  void decode(std::string_view text);
  void assign_fonts();
  void assign_scripts();
  void mark_numbers();
  void split(TextRange bytes);
  bool place_by_pairs(Run run);
  void shape(Run run, bool right_to_left);
  void place(Run run, bool right_to_left);
  void share_out(Run cluster, Fixed left, bool right_to_left);

  FontSet& fonts_;
  HarfBuzzPtr<hb_buffer_t> buffer_;
  Layout layout_;

  // The line at hand. These are members so that their memory is reused.
  std::string_view text_;
  const Font* font_ = nullptr;
  float pixels_ = 0;
  ShapingContext around_;
  std::u32string characters_;
  std::vector<std::size_t> grapheme_ends_;
  std::vector<Grapheme> graphemes_;
  std::vector<BidiRun> bidi_runs_;
  std::vector<Run> runs_;
  std::vector<Slot> slots_;
};

}  // namespace zui::detail
