#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <zui/render_data/triangles.hpp>

#include "triangles/areas.hpp"
#include "triangles/edges.hpp"
#include "triangles/images.hpp"

namespace zui {
namespace {

using namespace triangles;

/// A glyph's weight depends on its colour's lightness, which is rounded to this many steps.
constexpr int lightness_steps = 8;

PixelRect rect_of(const Quad& quad) { return {quad.x, quad.y, quad.width, quad.height}; }

/// The two 15-bit numbers of Quad::data.
PixelVec fields_of(const Quad& quad) {
  return BasicVec2<std::uint32_t>{quad.data & 0x7FFFU, quad.data >> 15U & 0x7FFFU}
      .as<std::int32_t>();
}

/// The tessellator's own textures take the last IDs of the context's slot.
TextureId own_id(const DrawList& ui, std::uint32_t from_last) {
  return TextureId{(static_cast<std::uint32_t>(ui.glyph_atlas) | 0xFFFFFFU) - from_last};
}

/// A box that is a plain circle, as a line of no length: that needs no new texels when it moves.
std::optional<Shape> as_dot(const Shape& box) {
  const auto& [left, top, right, bottom] = box.a;
  const float width = right - left;
  constexpr float slack = 2e-3F;
  if (box.stroke > 0 || box.blur > 0 || has_gradient(box) || width < 1 ||
      !(std::abs(bottom - top - width) < slack) || std::ranges::min(box.b) < width / 2 - slack) {
    return std::nullopt;
  }
  const Vec2 center = Vec2{left + right, top + bottom} * 0.5F;
  return Shape{
      .a = {center.x, center.y, center.x, center.y}, .kind = Shape::Kind::Segment, .stroke = width};
}

/// Draws one DrawList.
class QuadDrawer {
 public:
  QuadDrawer(const DrawList& ui, Images& images, Atlas& atlas, MeshWriter& mesh)
      : ui_(ui),
        images_(images),
        atlas_(atlas),

        mesh_(mesh),
        glyphs_{images.find(ui.glyph_atlas), images.find(ui.color_glyph_atlas)} {}

  void draw(const Batch& batch) {
    std::span quads = std::span(ui_.quads);
    quads = quads.subspan(std::min<std::size_t>(batch.first_quad, quads.size()));
    quads = quads.first(std::min<std::size_t>(batch.quad_count, quads.size()));
    while (!quads.empty()) {
      const Quad& quad = quads.front();
      quads = quads.subspan(1);
      switch (quad.kind()) {
        case Quad::Kind::Box: box(quad); break;
        case Quad::Kind::Glyph:
        case Quad::Kind::ColorGlyph: glyph(quad); break;
        case Quad::Kind::Shape: shape(quad, quads, batch.image); break;
      }
    }
  }

  bool lacked_glyphs() const { return lacked_glyphs_; }

 private:
  PixelRect in_window(const PixelRect& rect) const {
    return rect.intersect({0, 0, ui_.size.x, ui_.size.y});
  }

  void box(const Quad& quad) {
    const PixelRect clip = in_window(rect_of(quad));
    const Color color = quad.color;
    if (clip.empty() || color.a == 0) return;
    if (quad.data == Quad::box(0, 0)) return mesh_.fill(clip, {color, color, color, color});
    const Rect edges = rect_of(quad).as<float>();
    const auto [radius, border] = fields_of(quad).as<float>() * 0.25F;
    area({.a = {edges.x, edges.y, edges.right(), edges.bottom()},
          .b = {radius, radius, radius, radius},
          .stroke = border},
         clip, color);
  }

  void area(const Shape& shape, const PixelRect& clip, Color color) {
    if (shape.kind == Shape::Kind::Box) {
      if (draw_sliced_box(mesh_, atlas_, shape, clip, color)) return;
      if (const std::optional<Shape> dot = as_dot(shape); dot && is_plain_segment(*dot)) {
        return draw_segment(mesh_, std::span(&*dot, 1), 0, clip, color);
      }
    }
    draw_tiled(mesh_, atlas_, Figure(shape, color), clip);
  }

  // Glyphs are copied into the atlas, so that text and boxes share a texture and a draw call.
  void glyph(const Quad& quad) {
    const bool colored = quad.kind() == Quad::Kind::ColorGlyph;
    Images::Entry* source = glyphs_[colored ? 1 : 0];
    if (source == nullptr || source->image.pixels.empty()) {
      lacked_glyphs_ = true;
      return;
    }
    const Color color = colored ? Color{255, 255, 255, quad.color.a} : quad.color;
    const int step =
        colored ? 0 : ((3 * color.r + 6 * color.g + color.b) * lightness_steps + 1275) / 2550;
    const PixelRect clip = in_window(rect_of(quad));
    constexpr std::int32_t most = Atlas::largest_piece;
    for (std::int32_t y = 0; y < clip.height; y += most) {
      for (std::int32_t x = 0; x < clip.width; x += most) {
        const PixelRect part = clip.intersect({clip.x + x, clip.y + y, most, most});
        const PixelVec from = fields_of(quad) + PixelVec{x, y};
        PieceKey key(PieceKey::Kind::Glyph);
        key.add(source->revision << 8U | static_cast<std::uint64_t>(step));
        key.add({from.x, from.y, part.width, part.height});
        const Place place = atlas_.find(key, part.size(), [&](PixelVec at) {
          Color texel = source->mark_read(from + at);
          const auto alpha = static_cast<float>(texel.a);
          const float lightness = static_cast<float>(step) / lightness_steps;
          texel.a = to_byte(alpha + 0.35F * lightness * alpha * (1 - alpha / 255));
          return texel;
        });
        mesh_.piece(part, place, color);
      }
    }
  }

  void shape(const Quad& quad, std::span<const Quad>& following, TextureId image) {
    const std::size_t index = quad.data ^ Quad::shape(0);
    if (index >= ui_.shapes.size() || !drawable(ui_.shapes[index])) return;
    const Shape& shape = ui_.shapes[index];
    PixelRect clip = rect_of(quad);
    const bool plain = !has_gradient(shape);
    const bool line = plain && shape.kind == Shape::Kind::Segment && is_plain_segment(shape);
    // A slanting line comes as a staircase of quads, which only spares a shader some pixels.
    while (line && !following.empty() && following.front().data == quad.data &&
           following.front().color == quad.color) {
      clip = unite(clip, rect_of(following.front()));
      following = following.subspan(1);
    }
    clip = in_window(clip);
    if (clip.empty()) return;
    if (line) return draw_segment(mesh_, ui_.shapes, index, clip, quad.color);
    if (plain && shape.kind == Shape::Kind::Triangle) {
      return draw_triangle(mesh_, ui_.shapes, index, clip, quad.color);
    }
    if (shape.kind != Shape::Kind::Image) return area(shape, clip, quad.color);

    const Images::Entry* entry = images_.draw(image);
    mesh_.use_image(entry != nullptr ? image : own_id(ui_, 0));
    if (entry == nullptr) entry = &images_.draw_placeholder(own_id(ui_, 0));
    draw_image(mesh_, shape, entry->image.size, clip, quad.color);
  }

  const DrawList& ui_;
  Images& images_;
  Atlas& atlas_;

  MeshWriter& mesh_;
  std::array<Images::Entry*, 2> glyphs_;
  bool lacked_glyphs_ = false;
};

}  // namespace

struct Tessellator::State {
  Images images;
  Atlas atlas;

  MeshWriter mesh;
  std::vector<TextureNotice> notices;
  TriangleFrame result;
  bool warned_of_views = false;
  bool warned_of_glyphs = false;
};

Tessellator::Tessellator() : state_(std::make_unique<State>()) {}
Tessellator::Tessellator(Tessellator&&) noexcept = default;
Tessellator& Tessellator::operator=(Tessellator&&) noexcept = default;
Tessellator::~Tessellator() = default;

const TriangleFrame& Tessellator::tessellate(const Frame& frame) {
  State& state = *state_;
  const DrawList& ui = frame.ui;
  for (const TextureUpdate& update : frame.texture_updates) state.images.apply(update);
  for (const SceneView& view : frame.views) {
    if (state.images.find(view.texture) == nullptr && !std::exchange(state.warned_of_views, true)) {
      state.images.warn("a scene view shows as a chequerboard: only the Vulkan renderer draws one");
    }
  }

  state.atlas.begin_frame(own_id(ui, 1));
  state.mesh.begin(ui.size, state.atlas.first_page());
  QuadDrawer drawer(ui, state.images, state.atlas, state.mesh);
  for (const Batch& batch : ui.batches) drawer.draw(batch);
  if (drawer.lacked_glyphs() && !std::exchange(state.warned_of_glyphs, true)) {
    state.images.warn(
        "text was not drawn: the frame that brought its glyphs was skipped, and not absorbed");
  }

  state.notices.clear();
  state.images.end_frame(state.notices);
  state.atlas.end_frame(state.notices);
  state.result = {ui.size, ui.background, state.notices, state.mesh.finish()};
  return state.result;
}

void Tessellator::set_host_texture(TextureId texture) { state_->images.set_host_texture(texture); }

void Tessellator::forget_textures() {
  state_->images.forget_textures();
  state_->atlas.forget_textures();
}

std::vector<std::string> Tessellator::take_warnings() { return state_->images.take_warnings(); }

}  // namespace zui
