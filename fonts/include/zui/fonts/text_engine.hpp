#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <zui/base/rect.hpp>
#include <zui/fonts/unicode.hpp>

namespace zui {

class FontLookup;
class Typeface;

/// Only this many bytes of a line are laid out. The rest take no room and are not drawn.
inline constexpr std::size_t max_line_bytes = 16384;
/// A glyph that reaches further than this from its line's origin takes room but is not drawn.
inline constexpr std::int32_t max_line_pixels = 32767;
/// Font sizes are clamped to the range from 1 to this.
inline constexpr float max_font_pixels = 1024;

/// The embedded faces. TextEngine::add_font() hands out further values.
enum class FontId : std::uint16_t { Regular, Semibold, Mono, Icons };

/// A face at a size in physical pixels (the height of the em).
struct SizedFont {
  FontId face = FontId::Regular;
  float pixels = 13;

  friend constexpr bool operator==(SizedFont, SizedFont) = default;
};

/// Vertical measures, in whole physical pixels.
struct FontMetrics {
  std::int32_t line_height = 0;
  /// From the line's top. It centres capital letters in the line, and icons in theirs.
  std::int32_t baseline = 0;
};

/// One glyph's pixels, placed relative to the top left of its line.
struct GlyphQuad {
  std::int16_t x;
  std::int16_t y;
  std::uint16_t width;
  std::uint16_t height;
  /// From pack(), in the form that a draw list takes.
  std::uint32_t texel;

  static constexpr std::uint32_t pack(std::uint32_t u, std::uint32_t v, bool colored) {
    return u | v << 15U | (colored ? 2U : 1U) << 30U;
  }
  /// Where its pixels start in the atlas.
  constexpr std::int32_t u() const { return static_cast<std::int32_t>(texel & 0x7FFFU); }
  constexpr std::int32_t v() const { return static_cast<std::int32_t>(texel >> 15U & 0x7FFFU); }
  /// Whether they are in the colour atlas rather than the coverage one.
  constexpr bool colored() const { return texel >> 31U != 0; }
};

/// One shaped line of text. It belongs to the engine and is valid until its next begin_frame().
struct TextLine {
  /// The advance, in physical pixels.
  float width = 0;
  FontMetrics metrics{};
  /// Around every glyph's pixels, relative to the top left of the line.
  PixelRect ink{};
  /// Left to right. Blank glyphs are left out.
  std::span<const GlyphQuad> glyphs{};
  /// The engine's own copy of the text, byte for byte as it was given.
  std::string_view text{};
};

/// A place where the caret can stand.
struct CaretStop {
  /// A byte offset into the text, at the boundary of a grapheme.
  std::uint32_t offset = 0;
  /// From the line's left edge, in physical pixels.
  float x = 0;
};

/// The room that one grapheme takes in its line, in physical pixels from the line's left edge.
struct GraphemeBox {
  TextRange range{};
  float left = 0;
  float right = 0;
  bool right_to_left = false;
};

/// The font of a text from the end of the run before, up to the byte at `end`.
struct FontRun {
  std::size_t end = 0;
  SizedFont font{};

  friend constexpr bool operator==(FontRun, FontRun) = default;
};

/// A stretch of a line that lies within one FontRun and has one direction.
struct TextPiece {
  TextRange range{};
  SizedFont font{};
  /// The index of its FontRun.
  std::uint32_t run = 0;
  bool right_to_left = false;
  /// Whether its first and last letters are joined to those of other pieces.
  bool joins_before = false;
  bool joins_after = false;
};

/// One of the lines that TextEngine::break_lines() makes.
struct WrappedLine {
  /// Without the line end, or the spaces at a break.
  TextRange range{};
  /// With room for all its fonts, on one baseline.
  FontMetrics metrics{};
  /// The direction of its paragraph.
  bool right_to_left = false;
  /// From left to right, each beginning where the one before ends.
  std::span<const TextPiece> pieces{};
};

struct BreakOptions {
  float width = std::numeric_limits<float>::infinity();
  TextDirection direction = TextDirection::Auto;
  /// Makes one line, in which line ends show as spaces.
  bool single_line = false;

  friend constexpr bool operator==(const BreakOptions&, const BreakOptions&) = default;
};

/// Which part of a text gives way to "…" when there is too little room.
enum class Ellipsis : std::uint8_t { End, Middle };

/// A change to one of the atlases since the last take_atlas_changes().
struct AtlasChange {
  bool colored = false;
  /// The whole atlas as it is now: one byte a texel, or RGBA with straight alpha when `colored`.
  PixelVec size{};
  std::span<const std::uint8_t> pixels{};
  /// The part that changed. It is the whole atlas when that is new or has a new size.
  PixelRect region{};
};

/// Shapes text, caches the result, and keeps the glyphs that are in use in an atlas on the CPU.
///
/// Each UI context owns one. Engines on different threads share nothing but immutable font data.
class TextEngine {
 public:
  TextEngine();
  /// `lookup` is asked for the characters that the engine's own fonts lack.
  explicit TextEngine(std::shared_ptr<FontLookup> lookup);
  TextEngine(const TextEngine&) = delete;
  TextEngine& operator=(const TextEngine&) = delete;
  ~TextEngine();

  /// Ends the life of every TextLine. This is the only moment at which anything is evicted.
  void begin_frame();

  /// Lays `text` out on one line. Any bytes are accepted: invalid UTF-8 shows as U+FFFD. Text seen
  /// in a recent frame, and any number, costs no allocation and no call to the shaper.
  const TextLine& shape(std::string_view text, SizedFont font);

  /// Like shape(), but a text wider than `width` loses whole graphemes to an ellipsis, and the
  /// line's text is what is shown. It is wider than `width` only if the ellipsis alone is.
  const TextLine& shape_within(std::string_view text, SizedFont font, float width,
                               Ellipsis where = Ellipsis::End);

  /// Splits `text` into lines no wider than `width`, to be given to shape(). There is always one.
  /// Line ends, and spaces at a break, lie between the ranges. A word that is too wide is split,
  /// but never a grapheme. The result is cached, and valid until the next begin_frame().
  std::span<const TextRange> wrap(std::string_view text, SizedFont font, float width);

  /// Like wrap(), for text in several fonts and directions: all the lines of a paragraph keep its
  /// direction. `fonts` rise, and the last reaches to the end of the text.
  std::span<const WrappedLine> break_lines(std::string_view text, std::span<const FontRun> fonts,
                                           const BreakOptions& options = {});
  /// Like shape(), for a piece of `text`.
  const TextLine& shape_piece(std::string_view text, const TextPiece& piece);
  /// Its graphemes, with offsets and places from its own start. Valid until the next call.
  std::span<const GraphemeBox> piece_boxes(std::string_view text, const TextPiece& piece);

  FontMetrics metrics(SizedFont font);

  /// Replaces `stops` with the caret's places in `text`, by rising offset from 0 to its size.
  void caret_stops(std::string_view text, SizedFont font, std::vector<CaretStop>& stops);

  /// Replaces `boxes` with the graphemes of `text`, by rising offset. A selection covers the boxes
  /// of its graphemes, which need not be neighbours when directions are mixed.
  void grapheme_boxes(std::string_view text, SizedFont font, std::vector<GraphemeBox>& boxes);

  /// Makes a font available. From the next frame it also stands in for what other fonts lack.
  FontId add_font(const Typeface& typeface);

  /// Whether this frame left glyphs out for lack of atlas room that the next one will have.
  bool needs_another_frame() const;

  /// Rises whenever glyphs are evicted: atlas positions from before then are no longer valid.
  std::uint64_t atlas_generation() const;

  /// What must be uploaded before this frame is drawn. Valid until the next call to the engine.
  std::span<const AtlasChange> take_atlas_changes();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zui
