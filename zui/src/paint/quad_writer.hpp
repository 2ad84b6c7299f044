#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

#include <zui/fonts/text_engine.hpp>
#include <zui/render_data/draw_list.hpp>
#include <zui/ui/trace.hpp>

#include "tree/pixels.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// Fills a draw list, clipping each quad as it goes in. Everything here is in physical pixels.
class QuadWriter {
 public:
  explicit QuadWriter(DrawList& list);
  /// Trims the list and closes its last batch.
  void finish();

  PixelRect clip;
  /// Everything is drawn faint while this is set.
  bool dimmed = false;
  /// While tracing, each line of text is noted here.
  std::vector<TracedText>* texts = nullptr;

  /// A filled box, or with a `border`, its outline.
  [[gnu::always_inline]] void box(const PixelRect& rect, Color color, float radius,
                                  float border = 0) {
    if (color.a == 0) return;
    if (!within_clip(rect) || radius > max_packed) return cut_box(rect, color, radius, border);
    *room_for(1) = quad(rect, tinted(color), Quad::box(quarters(radius), quarters(border)));
    ++count_;
  }
  /// `origin` is the top left of the line.
  [[gnu::always_inline]] void glyphs(const TextLine& line, PixelVec origin, Color color) {
    if (texts != nullptr) [[unlikely]]
      note_text(line, origin, color);
    const PixelRect ink{origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width,
                        line.ink.height};
    color = tinted(color);
    if (!within_clip(ink)) return cut_glyphs(line, origin, color);
    // Most quads are glyphs. A GlyphQuad starts as a Quad does, so one addition places it.
    using Lanes = std::uint16_t __attribute__((vector_size(8)));
    static_assert(offsetof(GlyphQuad, height) == offsetof(Quad, height));
    static_assert(GlyphQuad::pack(1, 2, true) == Quad::glyph(1, 2, true));
    const Lanes offset{static_cast<std::uint16_t>(origin.x), static_cast<std::uint16_t>(origin.y)};
    const std::span<const GlyphQuad> source = line.glyphs;
    Quad* out = room_for(source.size());
    count_ += static_cast<std::uint32_t>(source.size());
    for (const GlyphQuad& glyph : source) {
      Lanes rect;
      std::memcpy(&rect, &glyph, sizeof rect);
      rect += offset;
      std::memcpy(static_cast<void*>(out), &rect, sizeof rect);
      out->color = color;
      out++->data = glyph.texel;
    }
  }
  /// `bounds` holds every pixel that the shape may touch.
  void shape(Shape shape, const Rect& bounds, Color color, TextureId image = TextureId::None);
  /// Draws more of the shape that was written last, within `bounds`, which share no pixel with it.
  void extend_shape(const Rect& bounds);

  std::uint32_t quad_count() const { return count_; }
  std::uint32_t shape_count() const { return static_cast<std::uint32_t>(list_.shapes.size()); }
  std::uint32_t images_drawn() const { return images_drawn_; }
  /// Appends a part of another list, which must hold no image.
  void copy(const DrawList& from, Range quads, Range shapes);
  /// Whether the quads written from `first` on draw the same as a part of another list.
  bool repeats(const DrawList& other, Range quads, std::uint32_t first) const;

 private:
  static constexpr float max_packed = 4096;
  static std::uint32_t quarters(float length) {
    return length > 0 ? static_cast<std::uint32_t>(std::min(length, max_packed) * 4) : 0;
  }
  static Quad quad(const PixelRect& rect, Color color, std::uint32_t data) {
    return {static_cast<std::uint16_t>(rect.x),
            static_cast<std::uint16_t>(rect.y),
            static_cast<std::uint16_t>(rect.width),
            static_cast<std::uint16_t>(rect.height),
            color,
            data};
  }
  bool within_clip(const PixelRect& rect) const {
    return rect.x >= clip.x && rect.y >= clip.y && rect.right() <= clip.right() &&
           rect.bottom() <= clip.bottom() && !rect.empty();
  }
  Color tinted(Color color) const {
    constexpr unsigned faint = 108;
    if (dimmed) color.a = static_cast<std::uint8_t>(color.a * faint / 256);
    return color;
  }
  // The list keeps last frame's length while it is written, so a quad is stored only once.
  Quad* room_for(std::size_t quads) {
    if (count_ + quads > room_.size()) [[unlikely]]
      grow(quads);
    return room_.data() + count_;
  }
  PixelRect clipped(const Rect& bounds) const;
  void grow(std::size_t quads);
  void cut_glyphs(const TextLine& line, PixelVec origin, Color color);
  void note_text(const TextLine& line, PixelVec origin, Color color);
  void cut_box(const PixelRect& rect, Color color, float radius, float border);

  DrawList& list_;
  std::span<Quad> room_;
  std::uint32_t count_ = 0;
  std::uint32_t images_drawn_ = 0;
  Batch batch_;
};

}  // namespace zui::detail
