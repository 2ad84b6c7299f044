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

/// Only this many bytes of a line are laid out. The rest take no space and are not drawn.
inline constexpr std::size_t max_line_bytes = 16384;
/// Glyphs that reach further than this from their line's origin take space but are not drawn.
inline constexpr std::int32_t max_line_pixels = 32767;
/// The largest font size, in physical pixels. Sizes are clamped between 1 and this.
inline constexpr float max_font_pixels = 1024;

/// Identifies a font. These are the embedded ones; TextEngine::add_font() returns further values.
enum class FontId : std::uint16_t { Regular, Semibold, Mono, Icons };

/// A font at one size.
struct SizedFont {
  FontId face = FontId::Regular;  ///< Which font.
  float pixels = 13;              ///< The height of the em, in physical pixels.

  friend constexpr bool operator==(SizedFont, SizedFont) = default;
};

/// A font's vertical metrics, in whole physical pixels.
struct FontMetrics {
  std::int32_t line_height = 0;  ///< The distance from one line to the next.
  std::int32_t baseline = 0;     ///< From the line's top. It centres capital letters and icons.
};

/// One glyph's bitmap, in physical pixels from the top left of its line.
struct GlyphQuad {
  std::int16_t x;
  std::int16_t y;
  std::uint16_t width;
  std::uint16_t height;
  std::uint32_t texel;  ///< The position in the atlas, from pack(), in the format of Quad::data.

  static constexpr std::uint32_t pack(std::uint32_t u, std::uint32_t v, bool colored) {
    return u | v << 15U | (colored ? 2U : 1U) << 30U;
  }
  /// With v(), the position of the bitmap in the atlas.
  constexpr std::int32_t u() const { return static_cast<std::int32_t>(texel & 0x7FFFU); }
  constexpr std::int32_t v() const { return static_cast<std::int32_t>(texel >> 15U & 0x7FFFU); }
  /// Whether the bitmap is in the colour atlas instead of the coverage atlas.
  constexpr bool colored() const { return texel >> 31U != 0; }
};

/// One shaped line of text. The engine owns it, and it is valid until the next begin_frame().
struct TextLine {
  float width = 0;        ///< The advance, in physical pixels.
  FontMetrics metrics{};  ///< The line's height and baseline.
  PixelRect ink{};        ///< The bounds of all the glyphs, from the top left of the line.
  std::span<const GlyphQuad> glyphs{};  ///< From left to right, without blank ones.
  std::string_view text{};              ///< The engine's exact copy of the text.
};

/// The room that one line of text takes.
struct TextExtent {
  float width = 0;        ///< The advance, in physical pixels.
  FontMetrics metrics{};  ///< The line's height and baseline.
};

/// A position that the caret can take.
struct CaretStop {
  std::uint32_t offset = 0;  ///< A byte offset into the text, at a grapheme boundary.
  float x = 0;               ///< From the line's left edge, in physical pixels.
};

/// The horizontal extent of one grapheme (a user-perceived character).
struct GraphemeBox {
  TextRange range{};           ///< The grapheme's bytes.
  float left = 0;              ///< In physical pixels from the line's left edge.
  float right = 0;             ///< In physical pixels from the line's left edge.
  bool right_to_left = false;  ///< The grapheme is in right-to-left text.
};

/// A run of text in one font. It starts where the previous run ends.
struct FontRun {
  std::size_t end = 0;  ///< The byte offset just past the run.
  SizedFont font{};     ///< The run's font.

  friend constexpr bool operator==(FontRun, FontRun) = default;
};

/// A part of a line that has one font and one direction.
struct TextPiece {
  TextRange range{};           ///< The piece's bytes.
  SizedFont font{};            ///< The font of its FontRun.
  std::uint32_t run = 0;       ///< The index of its FontRun.
  bool right_to_left = false;  ///< The piece's direction.
  bool joins_before = false;   ///< Its first letter joins the previous piece, as in Arabic.
  bool joins_after = false;    ///< Its last letter joins the next piece.
};

/// One line from TextEngine::break_lines().
struct WrappedLine {
  TextRange range{};           ///< The line's bytes, without the line end or the spaces at a break.
  FontMetrics metrics{};       ///< Large enough for all the line's fonts on one baseline.
  bool right_to_left = false;  ///< The direction of the line's paragraph.
  std::span<const TextPiece> pieces{};  ///< From left to right, with no gaps between them.
};

/// Options for TextEngine::break_lines().
struct BreakOptions {
  float width = std::numeric_limits<float>::infinity();  ///< The widest line, in physical pixels.
  TextDirection direction = TextDirection::Auto;         ///< The direction of each paragraph.
  bool single_line = false;  ///< Makes one line, in which line ends show as spaces.

  friend constexpr bool operator==(const BreakOptions&, const BreakOptions&) = default;
};

/// Which part of a text is replaced by "…" when it does not fit.
enum class Ellipsis : std::uint8_t { End, Middle };

/// A change to a glyph atlas since the last TextEngine::take_atlas_changes().
struct AtlasChange {
  bool colored = false;  ///< True for the colour atlas, false for the coverage atlas.
  PixelVec size{};       ///< The whole atlas's size, in texels.
  /// The whole atlas: one byte per texel, or RGBA with straight alpha if `colored`.
  std::span<const std::uint8_t> pixels{};
  PixelRect region{};  ///< The part that changed. It is everything if the atlas is new or resized.
};

/// Shapes text, caches the result, and keeps the glyphs that are in use in an atlas on the CPU.
///
/// Each UI context owns one. Engines on different threads share nothing but immutable font data.
class TextEngine {
 public:
  TextEngine();
  /// `lookup` finds fallback fonts for characters that the engine's own fonts lack.
  explicit TextEngine(std::shared_ptr<FontLookup> lookup);
  TextEngine(const TextEngine&) = delete;
  TextEngine& operator=(const TextEngine&) = delete;
  ~TextEngine();

  /// Starts a frame, which invalidates every TextLine. Caches evict entries only here.
  void begin_frame();

  /// Lays `text` out on one line. Invalid UTF-8 shows as U+FFFD. Most Latin, Greek and Cyrillic
  /// text, and any text seen in a recent frame, needs no call to the shaper.
  const TextLine& shape(std::string_view text, SizedFont font);
  /// Returns the width and metrics that shape() gives. It is quicker for text that is not drawn.
  TextExtent measure(std::string_view text, SizedFont font);

  /// Like shape(), but replaces whole graphemes with an ellipsis until the line fits `width`.
  /// TextLine::text is the shortened text. The line exceeds `width` only if the ellipsis does.
  const TextLine& shape_within(std::string_view text, SizedFont font, float width,
                               Ellipsis where = Ellipsis::End);

  /// Splits `text` into lines no wider than `width`, to be given to shape(). There is always one.
  /// Line ends, and spaces at a break, lie between the ranges. A word that is too wide is split,
  /// but never a grapheme. The result is cached, and valid until the next begin_frame().
  std::span<const TextRange> wrap(std::string_view text, SizedFont font, float width);

  /// Like wrap(), for text in several fonts and directions. All the lines of a paragraph keep its
  /// direction. `fonts` must be in text order, and the last run extends to the end of the text.
  std::span<const WrappedLine> break_lines(std::string_view text, std::span<const FontRun> fonts,
                                           const BreakOptions& options = {});
  /// Like shape(), for one piece from break_lines().
  const TextLine& shape_piece(std::string_view text, const TextPiece& piece);
  /// Returns a piece's graphemes, measured from the piece's start. Valid until the next call.
  std::span<const GraphemeBox> piece_boxes(std::string_view text, const TextPiece& piece);

  FontMetrics metrics(SizedFont font);

  /// Fills `stops` with every caret position in `text`, ordered by offset from 0 to its size.
  void caret_stops(std::string_view text, SizedFont font, std::vector<CaretStop>& stops);

  /// Fills `boxes` with the graphemes of `text`, ordered by offset. In mixed-direction text,
  /// consecutive graphemes may not be adjacent on the screen.
  void grapheme_boxes(std::string_view text, SizedFont font, std::vector<GraphemeBox>& boxes);

  /// Registers a font. From the next frame on, it is also a fallback for the other fonts.
  FontId add_font(const Typeface& typeface);

  /// Whether this frame dropped glyphs from a full atlas, which the next frame will have room for.
  bool needs_another_frame() const;

  /// A counter that increases when glyphs are evicted, which invalidates earlier atlas positions.
  std::uint64_t atlas_generation() const;

  /// Returns what to upload before drawing this frame. Valid until the next call to the engine.
  std::span<const AtlasChange> take_atlas_changes();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zui
