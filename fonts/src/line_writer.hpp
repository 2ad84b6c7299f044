#pragma once

#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <string_view>

#include "arena.hpp"
#include "font.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace zui::detail {

/// The bounds of glyphs, as they are placed.
class PlainInk {
 public:
  /// Copies `from` to `to`, moved right by `x`, and takes it in.
  void place(const GlyphQuad& from, std::int32_t x, GlyphQuad& to) {
    to = from;
    to.x = static_cast<std::int16_t>(from.x + x);
    bounds_ = enclose(bounds_, {to.x, to.y, to.width, to.height});
  }
  /// There must have been a glyph.
  PixelRect bounds() const { return bounds_; }

 private:
  PixelRect bounds_{};
};

#ifdef __SSE2__
/// The same, with a glyph's position and size as four 16-bit lanes.
class Ink {
 public:
  void place(const GlyphQuad& from, std::int32_t x, GlyphQuad& to) {
    const __m128i rect = _mm_add_epi16(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&from)),
                                       _mm_cvtsi32_si128(x));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(&to), rect);
    to.texel = from.texel;
    least_ = _mm_min_epi16(least_, rect);
    most_ = _mm_max_epi16(most_, _mm_add_epi16(rect, _mm_srli_epi64(rect, 32)));
  }
  PixelRect bounds() const {
    const __m128i rect = _mm_unpacklo_epi32(least_, _mm_sub_epi16(most_, least_));
    return std::bit_cast<PixelRect>(_mm_srai_epi32(_mm_unpacklo_epi16(rect, rect), 16));
  }

 private:
  __m128i least_ = _mm_set1_epi16(std::numeric_limits<std::int16_t>::max());
  __m128i most_ = _mm_set1_epi16(std::numeric_limits<std::int16_t>::min());
};
#else
using Ink = PlainInk;
#endif

/// Builds a TextLine in an arena, from at most one glyph for each byte of its text.
class LineWriter {
 public:
  LineWriter(LineArena& arena, std::string_view text)
      : text_(text),
        memory_(arena.allocate(sizeof(TextLine) + text.size() * (sizeof(GlyphQuad) + 1))),
        next_(first()) {}

  /// Adds a glyph whose origin is `x` pixels along the line.
  void add(const GlyphQuad& quad, std::int64_t x) {
    ink_.place(quad, static_cast<std::int32_t>(x), *next_++);
  }

  const TextLine* finish(float width, FontMetrics metrics) {
    char* const copy = reinterpret_cast<char*>(next_);
    copy_text(copy);
    const PixelRect ink = next_ == first() ? PixelRect{} : ink_.bounds();
    return std::construct_at(reinterpret_cast<TextLine*>(memory_),
                             TextLine{width, metrics, ink, {first(), next_}, {copy, text_.size()}});
  }

 private:
  GlyphQuad* first() const { return reinterpret_cast<GlyphQuad*>(memory_ + sizeof(TextLine)); }

  /// For a usual label, two moves that overlap are much quicker than a call.
  void copy_text(char* to) const {
    const std::size_t size = text_.size();
    const auto copy_ends = [&](std::size_t each) {
      std::memcpy(to, text_.data(), each);
      std::memcpy(to + size - each, text_.data() + size - each, each);
    };
    if (size >= 4 && size <= 8) return copy_ends(4);
    if (size > 8 && size <= 16) return copy_ends(8);
    if (size > 0) std::memcpy(to, text_.data(), size);
  }

  std::string_view text_;
  std::byte* memory_;
  GlyphQuad* next_;
  Ink ink_;
};

}  // namespace zui::detail
