#pragma once

#include <algorithm>
#include <span>

#include <zui/fonts/text_engine.hpp>
#include <zui/render_data/draw_list.hpp>

#include "core/tree.hpp"

namespace zui::detail {

/// The nearest whole pixel, halves upward. Far-off and NaN values land far off the window.
inline std::int32_t to_pixel(float physical) {
  constexpr float limit = 1 << 24;
  constexpr std::int32_t bias = 1 << 25;
  const double bounded = std::max(-limit, std::min(physical, limit));
  return static_cast<std::int32_t>(bounded + (bias + 0.5)) - bias;
}

/// Edges are snapped rather than sizes, so boxes that touch still touch.
inline PixelRect to_pixels(const Rect& rect, float scale) {
  const std::int32_t x = to_pixel(rect.x * scale);
  const std::int32_t y = to_pixel(rect.y * scale);
  return {x, y, to_pixel(rect.right() * scale) - x, to_pixel(rect.bottom() * scale) - y};
}

/// Fills a draw list, clipping each quad as it goes in. Everything here is in physical pixels.
class QuadWriter {
 public:
  explicit QuadWriter(DrawList& list);
  /// Trims the list and closes its last batch.
  void finish();

  PixelRect clip;
  /// Everything is drawn faint while this is set.
  bool dimmed = false;

  /// A filled box, or with a `border`, its outline.
  void box(const PixelRect& rect, Color color, float radius, float border = 0) {
    if (color.a == 0) return;
    if (!within_clip(rect) || radius > max_packed) return cut_box(rect, color, radius, border);
    *room_for(1) = quad(rect, tinted(color), Quad::box(quarters(radius), quarters(border)));
    ++count_;
  }
  /// `origin` is the top left of the line.
  void glyphs(const TextLine& line, PixelVec origin, Color color);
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
    return static_cast<std::uint32_t>(std::max(0.0F, std::min(length, max_packed)) * 4);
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
  Color tinted(Color color) const { return dimmed ? color.faded(0.42F) : color; }
  // The list keeps last frame's length while it is written, so a quad is stored only once.
  Quad* room_for(std::size_t quads) {
    if (count_ + quads > list_.quads.size()) list_.quads.resize(count_ + quads + 64);
    return list_.quads.data() + count_;
  }
  PixelRect clipped(const Rect& bounds) const;
  void cut_box(const PixelRect& rect, Color color, float radius, float border);

  DrawList& list_;
  std::uint32_t count_ = 0;
  std::uint32_t images_drawn_ = 0;
  Batch batch_;
};

}  // namespace zui::detail
