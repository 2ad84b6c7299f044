#include <map>
#include <utility>

#include <zui/fonts/text_engine.hpp>

#include "ascii_table.hpp"
#include "fallback.hpp"
#include "fitter.hpp"
#include "glyph_cache.hpp"
#include "line_cache.hpp"
#include "number_table.hpp"
#include "shaper.hpp"

namespace zui {

using namespace detail;

namespace {

/// A zooming canvas brings a new size every frame.
constexpr std::size_t max_tables = 64;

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

/// Also for NaN.
float at_least_zero(float width) { return width > 0 ? width : 0; }

}  // namespace

struct TextEngine::Impl {
  explicit Impl(std::shared_ptr<FontLookup> lookup) : fonts(std::move(lookup)) {}

  [[gnu::noinline]] const TextLine& shape_anew(std::string_view text, SizedFont font,
                                               ShapingContext around = {});
  [[gnu::noinline]] void select_numbers(SizedFont font);
  bool should_evict() const {
    return glyphs.crowded() || (glyphs.overflowed() && glyphs.has_history() && lines.has_unused());
  }

  LineCache lines;
  /// The table that the last number used, and its font.
  const NumberTable* numbers = nullptr;
  SizedFont numbers_font;
  LineArena number_lines;
  std::map<std::pair<FontId, float>, NumberTable> number_tables;
  std::map<std::pair<FontId, float>, AsciiTable> ascii_tables;

  FontSet fonts;
  /// How many added fonts the cached lines could fall back on.
  std::size_t fonts_in_use = 0;
  Shaper shaper{fonts};
  Fitter fitter{shaper};
  GlyphCache glyphs;
  std::vector<GlyphQuad> quads;
};

const TextLine& TextEngine::Impl::shape_anew(std::string_view text, SizedFont font,
                                             ShapingContext around) {
  const SizedFont valid = clamped(font);
  const Font& face = fonts[font.face];
  TextLine line{.metrics = face.metrics(valid.pixels), .text = text};
  quads.clear();
  const auto add = [&](GlyphQuad quad, Subpixel place, std::int64_t drop) {
    const std::int64_t x = quad.x + place.pixel();
    const std::int64_t y = quad.y + line.metrics.baseline + drop;
    const std::int64_t reach = std::max({-x, -y, x + quad.width, y + quad.height});
    if (quad.width == 0 || reach > max_line_pixels) return;
    quad.x = static_cast<std::int16_t>(x);
    quad.y = static_cast<std::int16_t>(y);
    quads.push_back(quad);
    line.ink = enclose(line.ink, {quad.x, quad.y, quad.width, quad.height});
  };
  if (is_plain(around) && AsciiTable::takes(face, text)) {
    AsciiTable& table =
        ascii_tables.try_emplace({font.face, valid.pixels}, face, valid.pixels).first->second;
    Fixed pen = 0;
    for (const char byte : text) {
      const Subpixel place(pen);
      if (place.pixel() <= max_line_pixels) add(table.quad(byte, place.phase(), glyphs), place, 0);
      pen += table.advance(byte);
    }
    line.width = to_pixels(pen);
  } else {
    const Layout& layout = shaper.lay_out(text, valid, around);
    for (const PlacedGlyph& placed : layout.glyphs) {
      const Subpixel place(placed.x);
      if (place.pixel() > max_line_pixels) continue;
      add(glyphs.get(*placed.font, placed.glyph, valid.pixels, place.phase()), place,
          std::lround(to_pixels(placed.y)));
    }
    line.width = to_pixels(layout.width);
  }
  line.glyphs = quads;
  return lines.insert(key_of(text, font, around), line);
}

void TextEngine::Impl::select_numbers(SizedFont font) {
  const float pixels = clamped(font).pixels;
  numbers = &number_tables.try_emplace({font.face, pixels}, fonts[font.face], pixels, glyphs)
                 .first->second;
  numbers_font = font;
}

TextEngine::TextEngine() : TextEngine(nullptr) {}
TextEngine::TextEngine(std::shared_ptr<FontLookup> lookup)
    : impl_(std::make_unique<Impl>(std::move(lookup))) {}
TextEngine::~TextEngine() = default;

void TextEngine::begin_frame() {
  Impl& self = *impl_;
  const std::size_t fonts = self.fonts.added_count();
  const bool evict = std::exchange(self.fonts_in_use, fonts) != fonts || self.should_evict();
  self.glyphs.begin_frame(evict);
  if (evict) {
    self.lines.clear();
    self.fitter.clear();
  }
  self.fitter.begin_frame();
  self.lines.begin_frame();
  if (evict || self.number_tables.size() > max_tables) {
    self.number_tables.clear();
    self.numbers = nullptr;
  }
  if (evict || self.ascii_tables.size() > max_tables) self.ascii_tables.clear();
  self.number_lines.reset();
}

const TextLine& TextEngine::shape(std::string_view text, SizedFont font) {
  Impl& self = *impl_;
  if (NumberTable::may_take(text)) {
    if (self.numbers == nullptr || font != self.numbers_font) [[unlikely]] {
      self.select_numbers(font);
    }
    if (const TextLine* line = self.numbers->lay_out(text, self.number_lines)) return *line;
  }
  const TextLine* line = self.lines.find(LineCache::key_of(text, font), text);
  return line != nullptr ? *line : self.shape_anew(text, font);
}

const TextLine& TextEngine::shape_within(std::string_view text, SizedFont font, float width,
                                         Ellipsis where) {
  width = at_least_zero(width);
  if (text.size() <= max_line_bytes) {
    if (const TextLine& whole = shape(text, font); whole.width <= width) return whole;
  }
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
  const TextLine* line = impl_->lines.find(key_of(text, piece.font, around), text);
  return line != nullptr ? *line : impl_->shape_anew(text, piece.font, around);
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
