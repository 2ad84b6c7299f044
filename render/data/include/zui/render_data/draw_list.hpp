#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <zui/base/color.hpp>
#include <zui/base/rect.hpp>
#include <zui/render_data/texture.hpp>

namespace zui {

/// One instance of the UI's draw call: a rectangle of whole physical pixels, shaded analytically.
///
/// Quads are clipped as they are made, so the GPU needs no scissor and a clip breaks no batch. A
/// clipped glyph moves its atlas position; anything else that is cut refers to a Shape.
struct Quad {
  enum class Kind : std::uint8_t { Box, Glyph, ColorGlyph, Shape };

  std::uint16_t x;  ///< The left edge.
  std::uint16_t y;  ///< The top edge.
  std::uint16_t width;
  std::uint16_t height;
  Color color;         ///< The fill or the text's colour.
  std::uint32_t data;  ///< The Kind in the top two bits. Make it with box(), glyph() or shape().

  constexpr Kind kind() const { return static_cast<Kind>(data >> 30U); }

  /// Packs a rounded box that fills the quad, or with a `border`, its inner outline. Lengths are in
  /// quarters of a physical pixel, below 2^15. The radius is limited to half the shorter side.
  static constexpr std::uint32_t box(std::uint32_t radius, std::uint32_t border) {
    return radius | (border << 15U);
  }
  /// Packs a glyph whose texels start at (u, v), one per pixel. They are coverage from the glyph
  /// atlas, or if `colored`, colours from the colour atlas times the quad's alpha.
  static constexpr std::uint32_t glyph(std::uint32_t u, std::uint32_t v, bool colored) {
    return u | (v << 15U) | ((colored ? 2U : 1U) << 30U);
  }
  /// Packs a reference to `DrawList::shapes[index]`. The part inside the quad is drawn.
  static constexpr std::uint32_t shape(std::uint32_t index) { return index | (3U << 30U); }

  friend constexpr bool operator==(const Quad&, const Quad&) = default;
};
static_assert(sizeof(Quad) == 16);

/// Anti-aliased geometry that does not fit in a Quad, in physical window pixels.
struct Shape {
  enum class Kind : std::uint32_t {
    /// a: left, top, right, bottom. b: radii, clockwise from the top left. `stroke` above zero
    /// keeps only an inner outline. `blur` above zero fades the edge over that far to each side.
    Box,
    /// a: the two ends. `stroke` wide with round caps. b[0], b[1]: dash and gap, if above zero.
    /// b[2]: the dash offset. If bit 0 or 1 of `flags` is set, the line is solid and that end is
    /// cut for a joint, with the cut's forward normal in b[0], b[1] or in b[2], b[3].
    Segment,
    /// a: centre, radius. b: start angle and sweep in radians, clockwise from +X. `stroke` wide
    /// with round caps, or a filled sector when it is zero.
    Arc,
    /// a: two corners. b[0], b[1]: the third. Bit n of `flags` makes the edge from corner n hard,
    /// so that triangles that share it cover each pixel exactly once.
    Triangle,
    /// a: left, top, right, bottom. b: the same in texture coordinates. The batch's texture times
    /// the quad's colour, with corners of radius `stroke`.
    Image,
  };

  std::array<float, 4> a{};  ///< The geometry; see Kind.
  std::array<float, 4> b{};  ///< More geometry; see Kind.
  /// Two points. If they differ, the colour runs from Quad::color at the first to `end_color`.
  std::array<float, 4> gradient{};
  Kind kind = Kind::Box;                   ///< How the other fields are read.
  float stroke = 0;                        ///< A line width or an image's corner radius; see Kind.
  float blur = 0;                          ///< A box's blur radius.
  Color end_color{};                       ///< The colour at the gradient's second point.
  std::uint32_t flags = 0;                 ///< For Segment and Triangle; see Kind.
  std::array<std::uint32_t, 3> padding{};  ///< Unused.

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};
static_assert(sizeof(Shape) == 80);

/// Consecutive quads that one draw call covers. Only a change of image starts a new batch.
struct Batch {
  std::uint32_t first_quad = 0;       ///< An index into DrawList::quads.
  std::uint32_t quad_count = 0;       ///< The number of quads.
  TextureId image = TextureId::None;  ///< The texture for image shapes, if any.

  friend constexpr bool operator==(const Batch&, const Batch&) = default;
};

/// Everything to draw for one UI.
struct DrawList {
  PixelVec size{};     ///< The window's size, in physical pixels.
  Color background{};  ///< The window's clear colour. A host that draws under the UI ignores it.
  std::vector<Quad> quads{};                                 ///< From back to front.
  std::vector<Shape> shapes{};                               ///< The shapes that quads refer to.
  std::vector<Batch> batches{};                              ///< The draw calls, in order.
  TextureId glyph_atlas = TextureId::GlyphAtlas;             ///< The texture of ordinary glyphs.
  TextureId color_glyph_atlas = TextureId::ColorGlyphAtlas;  ///< The texture of colour glyphs.

  friend bool operator==(const DrawList&, const DrawList&) = default;
};

}  // namespace zui
