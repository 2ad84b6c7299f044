#include "paint/quad_writer.hpp"

#include <cmath>

namespace zui::detail {

QuadWriter::QuadWriter(DrawList& list)
    : clip{0, 0, list.size.x, list.size.y}, list_(list), room_(list.quads) {
  list.shapes.clear();
  list.batches.clear();
}

void QuadWriter::finish() {
  list_.quads.resize(count_);
  batch_.quad_count = count_ - batch_.first_quad;
  if (batch_.quad_count > 0) list_.batches.push_back(batch_);
}

void QuadWriter::cut_box(const PixelRect& rect, Color color, float radius, float border) {
  if (radius <= 0 && border <= 0) {
    if (const PixelRect part = rect.intersect(clip); !part.empty()) box(part, color, 0);
    return;
  }
  const Rect edges = rect.as<float>();
  const float corner = std::min(radius, std::min(edges.width, edges.height) / 2);
  shape({.a = {edges.x, edges.y, edges.right(), edges.bottom()},
         .b = {corner, corner, corner, corner},
         .stroke = border},
        edges, color);
}

void QuadWriter::grow(std::size_t quads) {
  list_.quads.resize(count_ + quads + 64);
  room_ = list_.quads;
}

void QuadWriter::cut_glyphs(const TextLine& line, PixelVec origin, Color color) {
  const PixelRect ink{origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width,
                      line.ink.height};
  if (ink.intersect(clip).empty()) return;
  for (const GlyphQuad& g : line.glyphs) {
    const PixelRect whole{origin.x + g.x, origin.y + g.y, g.width, g.height};
    const PixelRect part = whole.intersect(clip);
    if (part.empty()) continue;
    const auto u = static_cast<std::uint32_t>(g.u() + part.x - whole.x);
    const auto v = static_cast<std::uint32_t>(g.v() + part.y - whole.y);
    *room_for(1) = quad(part, color, Quad::glyph(u, v, g.colored()));
    ++count_;
  }
}

PixelRect QuadWriter::clipped(const Rect& bounds) const {
  const std::int32_t left = to_pixel(std::floor(bounds.x));
  const std::int32_t top = to_pixel(std::floor(bounds.y));
  return clip.intersect({left, top, to_pixel(std::ceil(bounds.right())) - left,
                         to_pixel(std::ceil(bounds.bottom())) - top});
}

void QuadWriter::extend_shape(const Rect& bounds) {
  const PixelRect part = clipped(bounds);
  if (part.empty()) return;
  const Quad last = list_.quads[count_ - 1];
  *room_for(1) = quad(part, last.color, last.data);
  ++count_;
}

void QuadWriter::note_text(const TextLine& line, PixelVec origin, Color color) {
  if (line.glyphs.empty()) return;
  const auto in_view = std::ranges::count_if(line.glyphs, [&](const GlyphQuad& g) {
    return !clip.intersect({origin.x + g.x, origin.y + g.y, g.width, g.height}).empty();
  });
  texts->push_back(
      {.shown = std::string(line.text),
       .ink = {origin.x + line.ink.x, origin.y + line.ink.y, line.ink.width, line.ink.height},
       .color = tinted(color),
       .first_quad = count_,
       .quad_count = static_cast<std::uint32_t>(in_view)});
}

void QuadWriter::shape(Shape shape, const Rect& bounds, Color color, TextureId image) {
  const PixelRect part = clipped(bounds);
  if (part.empty()) return;
  if (image != TextureId::None) {
    if (batch_.image != TextureId::None && batch_.image != image) {
      batch_.quad_count = count_ - batch_.first_quad;
      list_.batches.push_back(batch_);
      batch_.first_quad = count_;
    }
    batch_.image = image;
    ++images_drawn_;
  }
  shape.end_color = tinted(shape.end_color);
  *room_for(1) = quad(part, tinted(color), Quad::shape(shape_count()));
  ++count_;
  list_.shapes.push_back(shape);
}

bool QuadWriter::repeats(const DrawList& other, Range quads, std::uint32_t first) const {
  const auto same = [&](Quad ours, const Quad& theirs) {
    if (ours.kind() != Quad::Kind::Shape || theirs.kind() != Quad::Kind::Shape)
      return ours == theirs;
    const Shape& shape = list_.shapes[std::exchange(ours.data, theirs.data) - Quad::shape(0)];
    return ours == theirs && shape == other.shapes[theirs.data - Quad::shape(0)];
  };
  return std::equal(list_.quads.begin() + first, list_.quads.begin() + count_,
                    other.quads.begin() + quads.begin, other.quads.begin() + quads.end, same);
}

void QuadWriter::copy(const DrawList& from, Range quads, Range shapes) {
  const std::span source(from.quads.data() + quads.begin, quads.end - quads.begin);
  const std::span copied(room_for(source.size()), source.size());
  std::ranges::copy(source, copied.begin());
  count_ += quads.end - quads.begin;
  if (shapes.begin == shapes.end) return;

  const std::uint32_t shift = shape_count() - shapes.begin;
  list_.shapes.insert(list_.shapes.end(), from.shapes.begin() + shapes.begin,
                      from.shapes.begin() + shapes.end);
  for (Quad& item : copied) {
    if (item.kind() == Quad::Kind::Shape) item.data += shift;
  }
}

}  // namespace zui::detail
