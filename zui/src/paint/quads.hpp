#pragma once

// Making the quads that a frame has most of. With SSE2, each is one vector from start to store.

#include <bit>
#include <cstddef>
#include <span>

#include <zui/fonts/text_engine.hpp>
#include <zui/render_data/draw_list.hpp>

#include "tree/pixels.hpp"

namespace zui::detail {

static_assert(GlyphQuad::pack(1, 2, true) == Quad::glyph(1, 2, true) && Quad::box(0, 0) == 0);

/// A Color as one word. GCC takes a Color apart into bytes as soon as one of them is read.
class PackedColor {
 public:
  constexpr PackedColor(const Color& color) : bits_(std::bit_cast<std::uint32_t>(color)) {}

  constexpr Color color() const { return std::bit_cast<Color>(bits_); }
  constexpr std::uint32_t bits() const { return bits_; }
  constexpr bool visible() const { return (bits_ & PackedColor({0, 0, 0, 255}).bits_) != 0; }

 private:
  std::uint32_t bits_;
};

#ifdef __SSE2__

inline void store(Quad& quad, __m128i lanes) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(&quad), lanes);
}

inline __m128i quad_lanes(__m128i rect, PackedColor color, std::uint32_t data) {
  const std::uint64_t rest = color.bits() | std::uint64_t{data} << 32U;
  return _mm_unpacklo_epi64(_mm_packs_epi32(rect, rect), _mm_loadu_si64(&rest));
}

/// `rect` lies in the window.
inline void set_quad(Quad& quad, const PixelRect& rect, PackedColor color, std::uint32_t data) {
  store(quad, quad_lanes(std::bit_cast<__m128i>(rect), color, data));
}

/// Writes a quad for each glyph to `out`. They all lie in the window when placed at `origin`.
inline void place_glyphs(std::span<const GlyphQuad> glyphs, PixelVec origin, PackedColor color,
                         Quad* out) {
  // A GlyphQuad is a Quad without the colour, so one addition places it and fills that in.
  static_assert(offsetof(GlyphQuad, height) == offsetof(Quad, height) && sizeof(GlyphQuad) == 12);
  const __m128i all_but_color = _mm_setr_epi32(-1, -1, 0, -1);
  const auto [x, y] = origin.as<std::int16_t>();
  const __m128i added = quad_lanes(_mm_setr_epi32(x, y, 0, 0), color, 0);
  for (const GlyphQuad& glyph : glyphs) {
    const __m128i lanes =
        _mm_unpacklo_epi64(_mm_loadu_si64(&glyph.x), _mm_loadu_si64(&glyph.width));
    store(*out++, _mm_add_epi16(_mm_and_si128(lanes, all_but_color), added));
  }
}

/// Moves rectangles by an offset, snaps them to pixels and clips them, two at a time.
class RectSnapper {
 public:
  RectSnapper(const PixelRect& clip, Vec2 offset, float scale)
      : offset_(twice(offset)),
        scale_(_mm_set1_ps(scale)),
        low_(twice(clip.origin().as<float>())),
        high_(twice((clip.origin() + clip.size()).as<float>())) {}

  /// Writes a quad for each rectangle that shows, and returns the end. It needs room for two.
  [[gnu::always_inline]] Quad* add(Quad* out, const Rect& first, PackedColor first_color,
                                   const Rect& second, PackedColor second_color) const {
    const __m128 one = _mm_loadu_ps(&first.x);
    const __m128 two = _mm_loadu_ps(&second.x);
    const __m128 origins = _mm_add_ps(_mm_movelh_ps(one, two), offset_);
    const __m128i starts = snap(origins);
    const __m128i sizes = _mm_sub_epi32(snap(_mm_add_ps(origins, _mm_movehl_ps(two, one))), starts);
    const __m128i rects =
        _mm_shuffle_epi32(_mm_packs_epi32(starts, sizes), _MM_SHUFFLE(3, 1, 2, 0));
    const __m128i colors = _mm_set_epi64x(second_color.bits(), first_color.bits());
    // Two bits for each rectangle, set if its width or its height is below one.
    const int empty = _mm_movemask_ps(_mm_castsi128_ps(_mm_add_epi32(sizes, _mm_set1_epi32(-1))));
    // A quad that does not show is overwritten, which leaves no branch to mispredict.
    store(*out, _mm_unpacklo_epi64(rects, colors));
    out += static_cast<int>((empty & 0b0011) == 0) & static_cast<int>(first_color.visible());
    store(*out, _mm_unpackhi_epi64(rects, colors));
    return out +
           (static_cast<int>((empty & 0b1100) == 0) & static_cast<int>(second_color.visible()));
  }

 private:
  static __m128 twice(Vec2 pair) { return _mm_setr_ps(pair.x, pair.y, pair.x, pair.y); }
  // Clipping first gives the same pixels, and leaves no negative number to round down.
  __m128i snap(__m128 corners) const {
    const __m128 clipped = _mm_min_ps(_mm_max_ps(_mm_mul_ps(corners, scale_), low_), high_);
    return _mm_cvttps_epi32(_mm_add_ps(clipped, _mm_set1_ps(0.5F)));
  }

  __m128 offset_;
  __m128 scale_;
  __m128 low_;
  __m128 high_;
};

#else

inline void set_quad(Quad& quad, const PixelRect& rect, PackedColor color, std::uint32_t data) {
  const auto narrow = rect.as<std::uint16_t>();
  quad = {narrow.x, narrow.y, narrow.width, narrow.height, color.color(), data};
}

inline void place_glyphs(std::span<const GlyphQuad> glyphs, PixelVec origin, PackedColor color,
                         Quad* out) {
  for (const GlyphQuad& g : glyphs) {
    set_quad(*out++, {origin.x + g.x, origin.y + g.y, g.width, g.height}, color, g.texel);
  }
}

class RectSnapper {
 public:
  RectSnapper(const PixelRect& clip, Vec2 offset, float scale)
      : clip_(clip), offset_(offset), scale_(scale) {}

  Quad* add(Quad* out, const Rect& first, PackedColor first_color, const Rect& second,
            PackedColor second_color) const {
    return add(add(out, first, first_color), second, second_color);
  }

 private:
  Quad* add(Quad* out, const Rect& rect, PackedColor color) const {
    const Rect moved{rect.x + offset_.x, rect.y + offset_.y, rect.width, rect.height};
    const PixelRect part = to_pixels(moved, scale_).intersect(clip_);
    if (color.visible() && !part.empty()) set_quad(*out++, part, color, Quad::box(0, 0));
    return out;
  }

  PixelRect clip_;
  Vec2 offset_;
  float scale_;
};

#endif

}  // namespace zui::detail
