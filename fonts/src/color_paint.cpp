#include "color_paint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

#include <freetype/ftoutln.h>

#include "color_fill.hpp"

namespace zui::detail {
namespace {

/// A graph that is deeper or larger than this is damaged, and may well have a cycle.
constexpr int max_depth = 32;
constexpr int max_paints = 8192;

struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin{};

  Vec2 operator()(Vec2 point) const { return x * point.x + y * point.y + origin; }
  /// `inner` applies first.
  Affine operator*(const Affine& inner) const {
    const Affine linear{x, y};
    return {linear(inner.x), linear(inner.y), (*this)(inner.origin)};
  }
  Affine inverse() const {
    const float unit = 1 / (x.x * y.y - x.y * y.x);
    const Affine linear{Vec2{y.y, -x.y} * unit, Vec2{-y.x, x.x} * unit};
    return {linear.x, linear.y, linear(origin) * -1.0F};
  }
};

struct Transform {
  FT_OpaquePaint paint{};
  Affine affine{};
};

/// Nothing unless the paint is one of those that only transform another.
std::optional<Transform> transform_of(const FT_COLR_Paint& paint) {
  const auto radians = [](FT_Fixed half_turns) {
    return from_fixed(half_turns) * std::numbers::pi_v<float>;
  };
  const auto about_center = [](const auto& kind, Vec2 x, Vec2 y) {
    const Vec2 center{from_fixed(kind.center_x), from_fixed(kind.center_y)};
    return Transform{kind.paint, {x, y, center - Affine{x, y}(center)}};
  };
  const auto& of = paint.u;
  switch (paint.format) {
    case FT_COLR_PAINTFORMAT_TRANSFORM: {
      const FT_Affine23& m = of.transform.affine;
      return Transform{of.transform.paint,
                       {{from_fixed(m.xx), from_fixed(m.yx)},
                        {from_fixed(m.xy), from_fixed(m.yy)},
                        {from_fixed(m.dx), from_fixed(m.dy)}}};
    }
    case FT_COLR_PAINTFORMAT_TRANSLATE:
      return Transform{of.translate.paint,
                       {.origin = {from_fixed(of.translate.dx), from_fixed(of.translate.dy)}}};
    case FT_COLR_PAINTFORMAT_SCALE:
      return about_center(of.scale, {from_fixed(of.scale.scale_x), 0},
                          {0, from_fixed(of.scale.scale_y)});
    case FT_COLR_PAINTFORMAT_ROTATE: {
      const float angle = radians(of.rotate.angle);
      return about_center(of.rotate, {std::cos(angle), std::sin(angle)},
                          {-std::sin(angle), std::cos(angle)});
    }
    case FT_COLR_PAINTFORMAT_SKEW:
      return about_center(of.skew, {1, std::tan(radians(of.skew.y_skew_angle))},
                          {-std::tan(radians(of.skew.x_skew_angle)), 1});
    default: return std::nullopt;
  }
}

/// A value for each pixel of an area, whose Y runs down from the glyph's origin.
template <class T>
struct Plane {
  explicit Plane(PixelRect rect, T value = {})
      : area(rect.empty() ? PixelRect{} : rect),
        values(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height),
               value) {}

  std::size_t index(PixelVec at) const {
    return static_cast<std::size_t>((at.y - area.y) * area.width + at.x - area.x);
  }
  T& operator[](PixelVec at) { return values[index(at)]; }
  const T& operator[](PixelVec at) const { return values[index(at)]; }

  PixelRect area;
  std::vector<T> values;
};
using Mask = Plane<std::uint8_t>;
using Layer = Plane<Rgba>;

template <class Visit>
void each_pixel(PixelRect area, Visit visit) {
  for (std::int32_t y = area.y; y < area.bottom(); ++y) {
    for (std::int32_t x = area.x; x < area.right(); ++x) visit(PixelVec{x, y});
  }
}

/// Draws over `layer`, through `mask`.
template <class ColorAt>
void cover(Layer& layer, const Mask& mask, ColorAt color_at) {
  each_pixel(mask.area, [&](PixelVec at) {
    if (mask[at] == 0) return;
    const float coverage = static_cast<float>(mask[at]) / 255;
    const Rgba color = color_at(at);
    Rgba& under = layer[at];
    for (std::size_t c = 0; c < 4; ++c) {
      under[c] = color[c] * coverage + under[c] * (1 - color[3] * coverage);
    }
  });
}

PixelRect pixels_of(const FT_BBox& box) {
  const auto left = static_cast<std::int32_t>(box.xMin >> 6);
  const auto top = static_cast<std::int32_t>(-box.yMax >> 6);
  return {left, top, static_cast<std::int32_t>((box.xMax + 63) >> 6) - left,
          static_cast<std::int32_t>((63 - box.yMin) >> 6) - top};
}

class GraphPainter {
 public:
  explicit GraphPainter(FT_Face face) : face_(face) {}

  /// `to_pixels` takes the paint's units to the layer's.
  void draw(FT_OpaquePaint node, const Affine& to_pixels, const Mask& mask, Layer& layer,
            int depth) {
    FT_COLR_Paint paint{};
    if (mask.area.empty() || depth > max_depth || ++paints_ > max_paints ||
        FT_Get_Paint(face_, node, &paint) == 0) {
      return;
    }
    if (const std::optional<Transform> transform = transform_of(paint)) {
      return draw(transform->paint, to_pixels * transform->affine, mask, layer, depth + 1);
    }
    FT_OpaquePaint child{};
    switch (paint.format) {
      case FT_COLR_PAINTFORMAT_COLR_LAYERS:
        while (FT_Get_Paint_Layers(face_, &paint.u.colr_layers.layer_iterator, &child) != 0) {
          draw(child, to_pixels, mask, layer, depth + 1);
        }
        return;
      case FT_COLR_PAINTFORMAT_COLR_GLYPH:
        if (FT_Get_Color_Glyph_Paint(face_, paint.u.colr_glyph.glyphID, FT_COLOR_NO_ROOT_TRANSFORM,
                                     &child) != 0) {
          draw(child, to_pixels, mask, layer, depth + 1);
        }
        return;
      case FT_COLR_PAINTFORMAT_GLYPH:
        return draw(paint.u.glyph.paint, to_pixels, clip(mask, paint.u.glyph.glyphID, to_pixels),
                    layer, depth + 1);
      case FT_COLR_PAINTFORMAT_COMPOSITE:
        return combine(paint.u.composite, to_pixels, mask, layer, depth);
      case FT_COLR_PAINTFORMAT_SOLID:
      case FT_COLR_PAINTFORMAT_LINEAR_GRADIENT:
      case FT_COLR_PAINTFORMAT_RADIAL_GRADIENT:
      case FT_COLR_PAINTFORMAT_SWEEP_GRADIENT: {
        const ColorFill fill(face_, paint);
        const Affine to_paint = to_pixels.inverse();
        return cover(layer, mask, [&](PixelVec at) {
          return fill.at(to_paint(at.as<float>() + Vec2{0.5F, 0.5F}));
        });
      }
      default: return;
    }
  }

 private:
  void combine(const FT_PaintComposite& pair, const Affine& to_pixels, const Mask& mask,
               Layer& layer, int depth) {
    const Mask whole(mask.area, 255);
    Layer source(mask.area);
    Layer backdrop(mask.area);
    draw(pair.backdrop_paint, to_pixels, whole, backdrop, depth + 1);
    draw(pair.source_paint, to_pixels, whole, source, depth + 1);
    cover(layer, mask,
          [&](PixelVec at) { return composite(pair.composite_mode, source[at], backdrop[at]); });
  }

  /// What lies within both `outer` and the glyph's outline.
  Mask clip(const Mask& outer, FT_UInt glyph, const Affine& to_pixels) const {
    if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) != 0 ||
        face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
      return Mask({});
    }
    FT_Outline& outline = face_->glyph->outline;
    for (FT_Vector& point : std::span(outline.points, static_cast<std::size_t>(outline.n_points))) {
      const Vec2 at = to_pixels({static_cast<float>(point.x), static_cast<float>(point.y)});
      if (!(std::abs(at.x) + std::abs(at.y) < 32000)) return Mask({});
      point = {std::lround(at.x * 64), std::lround(at.y * -64)};
    }
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    Mask mask(pixels_of(box).intersect(outer.area));
    if (mask.area.empty()) return mask;
    FT_Outline_Translate(&outline, mask.area.x * -64, mask.area.bottom() * 64);
    FT_Bitmap bitmap{};
    bitmap.rows = static_cast<unsigned>(mask.area.height);
    bitmap.width = static_cast<unsigned>(mask.area.width);
    bitmap.pitch = mask.area.width;
    bitmap.buffer = mask.values.data();
    bitmap.num_grays = 256;
    bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
    FT_Outline_Get_Bitmap(face_->glyph->library, &outline, &bitmap);
    each_pixel(mask.area, [&](PixelVec at) {
      mask[at] = static_cast<std::uint8_t>(mask[at] * outer[at] / 255);
    });
    return mask;
  }

  FT_Face face_;
  int paints_ = 0;
};

/// The glyph's clip box, if it has one, within the ems around its origin that any emoji keeps to.
PixelRect room_for(FT_Face face, FT_UInt glyph, float pixels) {
  const auto em = static_cast<std::int32_t>(std::ceil(pixels));
  const PixelRect most{-em / 2, -em * 3 / 2, em * 3, em * 9 / 4};
  FT_ClipBox clip{};
  if (FT_Get_Color_Glyph_ClipBox(face, glyph, &clip) == 0) return most;
  // One more pixel, for the glyph's shift.
  return pixels_of(
             {clip.bottom_left.x, clip.bottom_left.y, clip.top_right.x + 64, clip.top_right.y})
      .intersect(most);
}

void copy_ink(const Layer& layer, GlyphImage& image) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
  };
  PixelVec least{layer.area.right(), layer.area.bottom()};
  PixelVec end = layer.area.origin();
  each_pixel(layer.area, [&](PixelVec at) {
    if (byte(layer[at][3]) == 0) return;
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    end = {std::max(end.x, at.x + 1), std::max(end.y, at.y + 1)};
  });
  if (end.x <= least.x) return;
  image.bounds = {least.x, least.y, end.x - least.x, end.y - least.y};
  image.colored = true;
  each_pixel(image.bounds, [&](PixelVec at) {
    const auto [red, green, blue, alpha] = layer[at];
    const float straighten = alpha > 0 ? 1 / alpha : 0;
    image.pixels.insert(image.pixels.end(), {byte(red * straighten), byte(green * straighten),
                                             byte(blue * straighten), byte(alpha)});
  });
}

}  // namespace

bool paint_color_glyph(FT_FaceRec_* face, GlyphId glyph, float pixels, float shift,
                       GlyphImage& image) {
  const auto index = static_cast<FT_UInt>(glyph);
  FT_OpaquePaint root{};
  if (FT_Get_Color_Glyph_Paint(face, index, FT_COLOR_NO_ROOT_TRANSFORM, &root) == 0) return false;
  const float scale = pixels / static_cast<float>(face->units_per_EM);
  Layer layer(room_for(face, index, pixels));
  GraphPainter(face).draw(root, {{scale, 0}, {0, -scale}, {shift, 0}}, Mask(layer.area, 255), layer,
                          0);
  copy_ink(layer, image);
  return true;
}

}  // namespace zui::detail
