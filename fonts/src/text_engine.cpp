#include <algorithm>
#include <optional>
#include <utility>

#include <zui/fonts/text_engine.hpp>

#include "fallback.hpp"
#include "fitter.hpp"
#include "glyph_cache.hpp"
#include "glyph_table.hpp"
#include "line_cache.hpp"
#include "number_table.hpp"
#include "pattern_cache.hpp"
#include "shaper.hpp"
#include "sized_tables.hpp"

namespace zui {

using namespace detail;

namespace {

ShapingContext surroundings(const TextPiece& piece) {
  return {piece.right_to_left ? TextDirection::RightToLeft : TextDirection::LeftToRight,
          piece.joins_before, piece.joins_after};
}

LineCache::Key key_of(std::string_view text, SizedFont font, ShapingContext around) {
  LineCache::Key key = LineCache::key_of(text, font);
  const std::uint64_t joins = (around.joins_before ? 4U : 0U) | (around.joins_after ? 8U : 0U);
  key.rest |= (static_cast<std::uint64_t>(around.direction) | joins) << 56U;
  return key;
}

bool is_plain(ShapingContext around) {
  return around.direction != TextDirection::RightToLeft && !around.joins_before &&
         !around.joins_after;
}

/// For such a text, the table is as quick as a pattern.
bool is_short_ascii(std::string_view text, const LineCache::Key& key) {
  return text.size() <= LineCache::short_size && ((key.head | key.tail) & 0x8080808080808080U) == 0;
}

/// Also for NaN.
float at_least_zero(float width) { return width > 0 ? width : 0; }

}  // namespace

struct TextEngine::Impl {
  explicit Impl(std::shared_ptr<FontLookup> lookup) : fonts(std::move(lookup)) {}

  [[gnu::noinline, gnu::flatten]] const TextLine& shape_number(std::string_view text,
                                                               SizedFont font);
  const TextLine& find_or_shape(std::string_view text, SizedFont font) {
    const TextLine* cached = lines.find(LineCache::key_of(text, font), text);
    return cached != nullptr ? *cached : shape_missing(text, font);
  }
  /// The same, kept apart so that finding a short label needs no calls and few registers.
  [[gnu::noinline]] const TextLine& shape_label(std::string_view text, SizedFont font) {
    return find_or_shape(text, font);
  }
  [[gnu::noinline]] const TextLine& shape_missing(std::string_view text, SizedFont font);
  /// Null if `text` needs the shaper, or if it is `new_text` with a pattern that is worth shaping.
  const TextLine* lay_out_quickly(std::string_view text, SizedFont font, const LineCache::Key& key,
                                  bool plain, bool new_text);
  /// Null unless lines in this font can have patterns.
  const NumberTable* digits_of(SizedFont font) {
    const NumberTable* table = numbers.find(font);
    return table != nullptr && table->has_even_digits() ? table : nullptr;
  }
  /// Adds the line to the cache, and its pattern if that has come before.
  [[gnu::noinline]] const TextLine& shape_anew(std::string_view text, SizedFont font,
                                               ShapingContext around = {});
  /// Only the cache can tell whether a full atlas holds glyphs that are no longer wanted. So the
  /// tables are switched off while it is full.
  bool should_evict() const {
    if (glyphs.crowded()) return true;
    return glyphs.overflowed() &&
           (!numbers.empty() || !tables.empty() || (glyphs.has_history() && lines.has_unused()));
  }

  LineCache lines;
  PatternCache patterns;
  /// The lines that are not cached.
  LineArena frame_lines;

  FontSet fonts;
  /// How many added fonts the cached lines could fall back on.
  std::size_t fonts_in_use = 0;
  Shaper shaper{fonts};
  Fitter fitter{shaper};
  GlyphCache glyphs;
  SizedTables<NumberTable> numbers{fonts, glyphs};
  SizedTables<GlyphTable> tables{fonts, glyphs};
  std::vector<GlyphQuad> quads;
  std::vector<GlyphQuad> pattern_quads;
};

const TextLine& TextEngine::Impl::shape_number(std::string_view text, SizedFont font) {
  const NumberTable* table = numbers.find(font);
  const TextLine* line = table != nullptr ? table->lay_out(text, frame_lines) : nullptr;
  return line != nullptr ? *line : shape_label(text, font);
}

[[gnu::always_inline]] inline const TextLine* TextEngine::Impl::lay_out_quickly(
    std::string_view text, SizedFont font, const LineCache::Key& key, bool plain, bool new_text) {
  const auto from_table = [&]() -> const TextLine* {
    GlyphTable* table = plain ? tables.find(font) : nullptr;
    return table != nullptr ? table->lay_out(text, frame_lines) : nullptr;
  };
  const bool table_first = is_short_ascii(text, key);
  if (const TextLine* line = table_first ? from_table() : nullptr) return line;
  const Pattern pattern(text, key);
  const TextLine* blanked = patterns.find(pattern);
  if (const NumberTable* digits = blanked != nullptr ? digits_of(font) : nullptr) {
    return PatternCache::fill(*blanked, text, *digits, frame_lines);
  }
  // Where the table can do the job, a pattern must come at the same point of two frames: among
  // many, some recur by chance.
  const bool worth_shaping =
      new_text && pattern && patterns.recurs(pattern, lines.finds()) && digits_of(font) != nullptr;
  return table_first || worth_shaping ? nullptr : from_table();
}

const TextLine& TextEngine::Impl::shape_missing(std::string_view text, SizedFont font) {
  const LineCache::Key key = LineCache::key_of(text, font);
  const bool worth_storing = lines.admits(key, text.size());
  const TextLine* line = lay_out_quickly(text, font, key, true, !worth_storing);
  if (line == nullptr) return shape_anew(text, font);
  return worth_storing ? lines.insert(key, *line) : *line;
}

const TextLine& TextEngine::Impl::shape_anew(std::string_view text, SizedFont font,
                                             ShapingContext around) {
  const SizedFont valid = clamped(font);
  const Layout& layout = shaper.lay_out(text, valid, around);
  TextLine line{.width = to_pixels(layout.width), .metrics = shaper.metrics(valid), .text = text};
  quads.clear();
  pattern_quads.clear();
  std::ptrdiff_t blanks = 0;
  for (const PlacedGlyph& placed : layout.glyphs) {
    const Subpixel place(placed.x);
    if (place.pixel() > max_line_pixels) continue;
    GlyphQuad quad = glyphs.get(*placed.font, placed.glyph, valid.pixels, place.phase());
    const std::int64_t x = quad.x + place.pixel();
    const std::int64_t y =
        quad.y + line.metrics.baseline + (placed.y == 0 ? 0 : std::lround(to_pixels(placed.y)));
    const std::int64_t reach = std::max({-x, -y, x + quad.width, y + quad.height});
    if (quad.width == 0 || reach > max_line_pixels) continue;
    quad.x = static_cast<std::int16_t>(x);
    quad.y = static_cast<std::int16_t>(y);
    quads.push_back(quad);
    const bool blank = placed.digit && place.pixel() <= PatternCache::max_blank_x;
    pattern_quads.push_back(blank ? PatternCache::blank(*placed.digit, place) : quad);
    blanks += blank ? 1 : 0;
    line.ink = enclose(line.ink, {quad.x, quad.y, quad.width, quad.height});
  }
  const LineCache::Key key = key_of(text, font, around);
  const auto is_digit_byte = [](char byte) { return byte >= '0' && byte <= '9'; };
  if (const Pattern pattern(text, key);
      pattern && patterns.recurs(pattern, LineCache::hash(pattern.key())) &&
      digits_of(font) != nullptr && quads.size() <= text.size() &&
      blanks == std::ranges::count_if(text, is_digit_byte) && patterns.find(pattern) == nullptr) {
    line.glyphs = pattern_quads;
    patterns.insert(pattern, line);
  }
  line.glyphs = quads;
  return lines.insert(key, line);
}

TextEngine::TextEngine() : TextEngine(nullptr) {}
TextEngine::TextEngine(std::shared_ptr<FontLookup> lookup)
    : impl_(std::make_unique<Impl>(std::move(lookup))) {}
TextEngine::~TextEngine() = default;

void TextEngine::begin_frame() {
  Impl& self = *impl_;
  const std::size_t fonts = self.fonts.added_count();
  const bool evict = std::exchange(self.fonts_in_use, fonts) != fonts || self.should_evict();
  self.numbers.begin_frame(evict, !self.glyphs.overflowed());
  self.tables.begin_frame(evict, !self.glyphs.overflowed());
  self.glyphs.begin_frame(evict);
  if (evict) {
    self.lines.clear();
    self.patterns.clear();
    self.fitter.clear();
  }
  self.fitter.begin_frame();
  self.lines.begin_frame();
  self.patterns.begin_frame();
  self.frame_lines.reset();
}

[[gnu::flatten]] const TextLine& TextEngine::shape(std::string_view text, SizedFont font) {
  if (NumberTable::may_take(text)) return impl_->shape_number(text, font);
  if (text.size() > LineCache::short_size) return impl_->shape_label(text, font);
  return impl_->find_or_shape(text, font);
}

[[gnu::flatten]] TextExtent TextEngine::measure(std::string_view text, SizedFont font) {
  Impl& self = *impl_;
  if (const auto* table = NumberTable::may_take(text) ? self.numbers.find(font) : nullptr) {
    if (const Fixed width = table->width_of(text); width >= 0) {
      return {to_pixels(width), table->metrics()};
    }
  }
  const auto from_table = [&]() -> std::optional<TextExtent> {
    GlyphTable* table = self.tables.find(font);
    const Fixed width = table != nullptr ? table->width_of(text) : -1;
    if (width < 0) return std::nullopt;
    return TextExtent{to_pixels(width), table->metrics()};
  };
  const LineCache::Key key = LineCache::key_of(text, font);
  const bool table_first = is_short_ascii(text, key);
  if (const auto extent = table_first ? from_table() : std::nullopt) return *extent;
  const TextLine* known = self.patterns.find(Pattern(text, key));
  if (known == nullptr) known = self.lines.find(key, text);
  if (known != nullptr) return {known->width, known->metrics};
  if (const auto extent = table_first ? std::nullopt : from_table()) return *extent;
  const TextLine& line = self.shape_label(text, font);
  return {line.width, line.metrics};
}

const TextLine& TextEngine::shape_within(std::string_view text, SizedFont font, float width,
                                         Ellipsis where) {
  width = at_least_zero(width);
  if (text.size() <= max_line_bytes && measure(text, font).width <= width) return shape(text, font);
  return shape(impl_->fitter.shorten(text, clamped(font), width, where), font);
}

std::span<const TextRange> TextEngine::wrap(std::string_view text, SizedFont font, float width) {
  return impl_->fitter.wrap(text, clamped(font), at_least_zero(width));
}

std::span<const WrappedLine> TextEngine::break_lines(std::string_view text,
                                                     std::span<const FontRun> fonts,
                                                     const BreakOptions& options) {
  const FontRun usual;
  return impl_->fitter.break_lines(
      text, fonts.empty() ? std::span(&usual, 1) : fonts,
      {at_least_zero(options.width), options.direction, options.single_line});
}

const TextLine& TextEngine::shape_piece(std::string_view text, const TextPiece& piece) {
  text = piece.range.of(text);
  const ShapingContext around = surroundings(piece);
  const LineCache::Key key = key_of(text, piece.font, around);
  if (const TextLine* cached = impl_->lines.find(key, text)) return *cached;
  // A piece is asked for several times in a frame, so it is always worth storing.
  const TextLine* line = impl_->lay_out_quickly(text, piece.font, key, is_plain(around), true);
  return line != nullptr ? impl_->lines.insert(key, *line)
                         : impl_->shape_anew(text, piece.font, around);
}

std::span<const GraphemeBox> TextEngine::piece_boxes(std::string_view text,
                                                     const TextPiece& piece) {
  return impl_->shaper.lay_out(piece.range.of(text), clamped(piece.font), surroundings(piece))
      .boxes;
}

FontMetrics TextEngine::metrics(SizedFont font) {
  return impl_->fonts[font.face].metrics(clamped(font).pixels);
}

void TextEngine::caret_stops(std::string_view text, SizedFont font, std::vector<CaretStop>& stops) {
  stops.clear();
  float end = 0;
  for (const GraphemeBox& box : impl_->shaper.lay_out(text, clamped(font)).boxes) {
    stops.push_back(
        {static_cast<std::uint32_t>(box.range.begin), box.right_to_left ? box.right : box.left});
    end = box.right_to_left ? box.left : box.right;
  }
  stops.push_back({static_cast<std::uint32_t>(text.size()), end});
}

void TextEngine::grapheme_boxes(std::string_view text, SizedFont font,
                                std::vector<GraphemeBox>& boxes) {
  boxes = impl_->shaper.lay_out(text, clamped(font)).boxes;
}

FontId TextEngine::add_font(const Typeface& typeface) { return impl_->fonts.add(typeface); }

bool TextEngine::needs_another_frame() const {
  return impl_->glyphs.overflowed() && impl_->should_evict();
}

std::uint64_t TextEngine::atlas_generation() const { return impl_->glyphs.generation(); }

std::span<const AtlasChange> TextEngine::take_atlas_changes() {
  return impl_->glyphs.take_changes();
}

}  // namespace zui
