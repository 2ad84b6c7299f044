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

  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t width;
  std::uint16_t height;
  Color color;
  /// The Kind in the top two bits, and below them what the functions here pack.
  std::uint32_t data;

  constexpr Kind kind() const { return static_cast<Kind>(data >> 30U); }

  /// A rounded box that fills the quad, or with a `border`, its inner outline. Both lengths are in
  /// quarters of a physical pixel, below 2^15; the radius is limited to half the shorter side.
  static constexpr std::uint32_t box(std::uint32_t radius, std::uint32_t border) {
    return radius | (border << 15U);
  }
  /// Texels from (u, v) on, one to a pixel: coverage from the glyph atlas, or with `colored` the
  /// colour atlas's own colours times the quad's alpha.
  static constexpr std::uint32_t glyph(std::uint32_t u, std::uint32_t v, bool colored) {
    return u | (v << 15U) | ((colored ? 2U : 1U) << 30U);
  }
  /// The part of DrawList::shapes[index] that lies within the quad.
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
    /// a: the two ends. `stroke` wide with round caps. b[0] and b[1]: dash and gap, if above zero,
    /// and b[2]: how far into them it starts. With bit 0 or 1 of `flags` it is solid, and b[0],
    /// b[1]
    /// or b[2], b[3] is the forward normal of a hard cut through that end, for a joint.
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

  std::array<float, 4> a{};
  std::array<float, 4> b{};
  /// Two points. Unless they are equal, the colour runs from the quad's at the first to
  /// `end_color` at the second.
  std::array<float, 4> gradient{};
  Kind kind = Kind::Box;
  float stroke = 0;
  float blur = 0;
  Color end_color{};
  std::uint32_t flags = 0;
  std::array<std::uint32_t, 3> padding{};

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};
static_assert(sizeof(Shape) == 80);

/// Consecutive quads that one draw call covers. Only a change of image starts a new batch.
struct Batch {
  std::uint32_t first_quad = 0;
  std::uint32_t quad_count = 0;
  TextureId image = TextureId::None;

  friend constexpr bool operator==(const Batch&, const Batch&) = default;
};

/// A whole UI, back to front.
struct DrawList {
  PixelVec size{};
  /// What the window is cleared to. A host that draws under the UI ignores it.
  Color background{};
  std::vector<Quad> quads{};
  std::vector<Shape> shapes{};
  std::vector<Batch> batches{};
  /// Where its glyphs lie.
  TextureId glyph_atlas = TextureId::GlyphAtlas;
  TextureId color_glyph_atlas = TextureId::ColorGlyphAtlas;

  friend bool operator==(const DrawList&, const DrawList&) = default;
};

}  // namespace zui
