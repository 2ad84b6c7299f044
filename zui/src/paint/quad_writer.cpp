#include "paint/quad_writer.hpp"

#include <cmath>

namespace zui::detail {
namespace {

Rect rect_of(const Rect& rect) { return rect; }
Rect rect_of(const ColoredRect& item) { return item.rect; }

}  // namespace

QuadWriter::QuadWriter(DrawList& list)
    : clip{0, 0, list.size.x, list.size.y},
      list_(list),
      next_(list.quads.data()),
      end_(next_ + list.quads.size()) {
  list.shapes.clear();
  list.batches.clear();
}

void QuadWriter::finish() {
  batch_.quad_count = quad_count() - batch_.first_quad;
  list_.quads.resize(quad_count());
  if (batch_.quad_count > 0) list_.batches.push_back(batch_);
}

void QuadWriter::cut_box(PixelRect rect, PackedColor color, float radius, float border) {
  if (radius <= 0 && border <= 0) {
    if (const PixelRect part = rect.intersect(clip); !part.empty()) box(part, color, 0);
    return;
  }
  const Rect edges = rect.as<float>();
  const float corner = std::min(radius, std::min(edges.width, edges.height) / 2);
  shape({.a = {edges.x, edges.y, edges.right(), edges.bottom()},
         .b = {corner, corner, corner, corner},
         .stroke = border},
        edges, color.color());
}

void QuadWriter::grow(std::size_t quads) {
  const std::size_t count = quad_count();
  list_.quads.resize(count + quads + 64);
  next_ = list_.quads.data() + count;
  end_ = list_.quads.data() + list_.quads.size();
}

// Room is made for a few at a time, since most may be out of view.
template <class Item, class ColorOf>
void QuadWriter::add_rects(std::span<const Item> items, Vec2 offset, float scale,
                           ColorOf color_of) {
  constexpr std::size_t at_once = 1024;
  const RectSnapper snapper(clip, offset, scale);
  while (!items.empty()) {
    const std::span some = items.first(std::min(at_once, items.size()));
    items = items.subspan(some.size());
    Quad* out = room_for(some.size() + 1);
    const Item* item = some.data();
    for (const Item* const end = item + some.size() / 2 * 2; item != end; item += 2) {
      out = snapper.add(out, rect_of(item[0]), color_of(item[0]), rect_of(item[1]),
                        color_of(item[1]));
    }
    if (some.size() % 2 != 0) out = snapper.add(out, rect_of(*item), color_of(*item), {}, Color{});
    if (dimmed) {
      for (Quad& quad : std::span(next_, out)) quad.color = faint(quad.color).color();
    }
    next_ = out;
  }
}

void QuadWriter::rects(std::span<const ColoredRect> items, Vec2 offset, float scale) {
  add_rects(items, offset, scale, [](const ColoredRect& item) { return PackedColor(item.color); });
}

void QuadWriter::rects(std::span<const Rect> items, Color color, Vec2 offset, float scale) {
  add_rects(items, offset, scale, [packed = PackedColor(color)](const Rect&) { return packed; });
}

void QuadWriter::cut_glyphs(const TextLine& line, PixelVec origin, PackedColor color) {
  const PixelRect ink{origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width,
                      line.ink.height};
  if (ink.intersect(clip).empty()) return;
  for (const GlyphQuad& g : line.glyphs) {
    const PixelRect whole{origin.x + g.x, origin.y + g.y, g.width, g.height};
    const PixelRect part = whole.intersect(clip);
    if (part.empty()) continue;
    const auto u = static_cast<std::uint32_t>(g.u() + part.x - whole.x);
    const auto v = static_cast<std::uint32_t>(g.v() + part.y - whole.y);
    add(part, color, Quad::glyph(u, v, g.colored()));
  }
}

PixelRect QuadWriter::clipped(const Rect& bounds) const {
  return clip.intersect(pixels_touched(bounds));
}

void QuadWriter::extend_shape(const Rect& bounds) {
  const PixelRect part = clipped(bounds);
  if (part.empty()) return;
  const Quad last = next_[-1];
  add(part, last.color, last.data);
}

void QuadWriter::note_text(const TextLine& line, PixelVec origin, Color color) {
  if (line.glyphs.empty()) return;
  const auto in_view = std::ranges::count_if(line.glyphs, [&](const GlyphQuad& g) {
    return !clip.intersect({origin.x + g.x, origin.y + g.y, g.width, g.height}).empty();
  });
  texts->push_back(
      {.shown = std::string(line.text),
       .ink = {origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width, line.ink.height},
       .color = tinted(color).color(),
       .first_quad = quad_count(),
       .quad_count = static_cast<std::uint32_t>(in_view)});
}

void QuadWriter::shape(const Shape& shape, const Rect& bounds, Color color, TextureId image) {
  const PixelRect part = clipped(bounds);
  if (part.empty()) return;
  if (image != TextureId::None) {
    if (batch_.image != TextureId::None && batch_.image != image) {
      batch_.quad_count = quad_count() - batch_.first_quad;
      list_.batches.push_back(batch_);
      batch_.first_quad = quad_count();
    }
    batch_.image = image;
    ++images_drawn_;
  }
  add(part, tinted(color), Quad::shape(shape_count()));
  list_.shapes.push_back(shape);
  if (dimmed) list_.shapes.back().end_color = faint(shape.end_color).color();
}

bool QuadWriter::repeats(const DrawList& other, Range quads, std::uint32_t first) const {
  const auto same = [&](Quad ours, const Quad& theirs) {
    if (ours.kind() != Quad::Kind::Shape || theirs.kind() != Quad::Kind::Shape)
      return ours == theirs;
    const Shape& shape = list_.shapes[std::exchange(ours.data, theirs.data) - Quad::shape(0)];
    return ours == theirs && shape == other.shapes[theirs.data - Quad::shape(0)];
  };
  return std::equal(list_.quads.data() + first, list_.quads.data() + quad_count(),
                    other.quads.data() + quads.begin, other.quads.data() + quads.end, same);
}

void QuadWriter::copy(const DrawList& from, Range quads, Range shapes) {
  const std::span source(from.quads.data() + quads.begin, quads.end - quads.begin);
  const std::span copied(room_for(source.size()), source.size());
  std::copy_n(source.data(), source.size(), copied.data());
  next_ += source.size();
  if (shapes.begin == shapes.end) return;

  const std::uint32_t shift = shape_count() - shapes.begin;
  list_.shapes.insert(list_.shapes.end(), from.shapes.data() + shapes.begin,
                      from.shapes.data() + shapes.end);
  if (shift == 0) return;
  for (Quad& item : copied) {
    if (item.kind() == Quad::Kind::Shape) item.data += shift;
  }
}

}  // namespace zui::detail
