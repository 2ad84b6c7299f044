#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include <zui/fonts/text_engine.hpp>
#include <zui/render_data/draw_list.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/trace.hpp>

#include "paint/quads.hpp"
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
  /// A Painter fills this, and it is empty again when its closure has returned.
  RectQueue queue;

  /// A filled box, or with a `border`, its outline.
  [[gnu::always_inline]] void box(const PixelRect& rect, PackedColor color, float radius,
                                  float border = 0) {
    if (!color.visible()) return;
    if (!within_clip(rect) || radius > max_packed) return cut_box(rect, color, radius, border);
    add(rect, tinted(color), Quad::box(quarters(radius), quarters(border)));
  }
  /// Filled boxes with square corners, in logical pixels, each moved by `offset`.
  void rects(std::span<const ColoredRect> items, Vec2 offset, float scale);
  void rects(std::span<const Rect> items, Color color, Vec2 offset, float scale);
  /// Draws and empties `queue`.
  void flush(float scale) {
    if (queue.size > 0) rects({queue.items.data(), std::exchange(queue.size, 0)}, {}, scale);
  }
  /// `origin` is the top left of the line.
  [[gnu::always_inline]] void glyphs(const TextLine& line, PixelVec origin, PackedColor color) {
    if (texts != nullptr) [[unlikely]]
      note_text(line, origin, color.color());
    const PixelRect ink{origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width,
                        line.ink.height};
    color = tinted(color);
    if (!within_clip(ink)) return cut_glyphs(line, origin, color);
    Quad* const out = room_for(line.glyphs.size());
    next_ += line.glyphs.size();
    place_glyphs(line.glyphs, origin, color, out);
  }
  /// `bounds` holds every pixel that the shape may touch.
  void shape(const Shape& shape, const Rect& bounds, Color color,
             TextureId image = TextureId::None);
  /// Draws more of the shape that was written last, within `bounds`, which share no pixel with it.
  void extend_shape(const Rect& bounds);

  std::uint32_t quad_count() const {
    return static_cast<std::uint32_t>(next_ - list_.quads.data());
  }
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
  bool within_clip(const PixelRect& rect) const {
    return rect.x >= clip.x && rect.y >= clip.y && rect.right() <= clip.right() &&
           rect.bottom() <= clip.bottom() && !rect.empty();
  }
  PackedColor tinted(PackedColor color) const { return dimmed ? faint(color) : color; }
  static PackedColor faint(PackedColor color) {
    const auto [r, g, b, a] = color.color();
    return Color{r, g, b, static_cast<std::uint8_t>(a * 108 / 256)};
  }
  // The list keeps last frame's length while it is written, so a quad is stored only once.
  Quad* room_for(std::size_t quads) {
    if (quads > static_cast<std::size_t>(end_ - next_)) [[unlikely]]
      grow(quads);
    return next_;
  }
  [[gnu::always_inline]] void add(const PixelRect& rect, PackedColor color, std::uint32_t data) {
    if (next_ == end_) [[unlikely]]
      grow(1);
    set_quad(*next_++, rect, color, data);
  }
  template <class Item, class ColorOf>
  void add_rects(std::span<const Item> items, Vec2 offset, float scale, ColorOf color_of);
  PixelRect clipped(const Rect& bounds) const;
  void grow(std::size_t quads);
  void cut_glyphs(const TextLine& line, PixelVec origin, PackedColor color);
  void note_text(const TextLine& line, PixelVec origin, Color color);
  void cut_box(PixelRect rect, PackedColor color, float radius, float border);

  DrawList& list_;
  /// The part of the list that is not yet written.
  Quad* next_;
  Quad* end_;
  std::uint32_t images_drawn_ = 0;
  Batch batch_;
};

}  // namespace zui::detail
