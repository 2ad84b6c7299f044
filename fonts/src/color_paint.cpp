#include "color_paint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

#include <freetype/ftoutln.h>
#include <hb.h>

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

/// Nothing unless the paint is one of those that only transform their child.
std::optional<Affine> transform_of(TableReader paint) {
  const PaintFormat format = format_of(paint);
  // The centre, if there is one, follows the paint's one or two numbers.
  const auto about = [&](PaintFormat centered, std::size_t numbers, Vec2 x, Vec2 y) {
    const Vec2 center = format == centered ? paint.point(4 + 2 * numbers) : Vec2{};
    return Affine{x, y, center - Affine{x, y}(center)};
  };
  const float first = paint.fraction(4);
  const float second = paint.fraction(6);
  constexpr float half_turn = std::numbers::pi_v<float>;
  switch (format) {
    case PaintFormat::Transform: {
      const TableReader m = paint.child(4);
      return Affine{
          {m.fixed(0), m.fixed(4)}, {m.fixed(8), m.fixed(12)}, {m.fixed(16), m.fixed(20)}};
    }
    case PaintFormat::Translate: return Affine{.origin = paint.point(4)};
    case PaintFormat::Scale:
    case PaintFormat::ScaleAbout: return about(PaintFormat::ScaleAbout, 2, {first, 0}, {0, second});
    case PaintFormat::Zoom:
    case PaintFormat::ZoomAbout: return about(PaintFormat::ZoomAbout, 1, {first, 0}, {0, first});
    case PaintFormat::Rotate:
    case PaintFormat::RotateAbout: {
      const Vec2 x{std::cos(first * half_turn), std::sin(first * half_turn)};
      return about(PaintFormat::RotateAbout, 1, x, {-x.y, x.x});
    }
    case PaintFormat::Skew:
    case PaintFormat::SkewAbout:
      return about(PaintFormat::SkewAbout, 2, {1, std::tan(second * half_turn)},
                   {-std::tan(first * half_turn), 1});
    default: return std::nullopt;
  }
}

/// The root of the glyph's graph, which has no bytes if there is none.
TableReader paint_of(TableReader table, std::uint32_t glyph) {
  if (table.whole(0, 2) != 1) return {};
  const TableReader list = table.child(14, 4);
  const std::size_t record = list.find(0, 6, glyph);
  return record != 0 && list.whole(record, 2) == glyph ? list.child(record + 2, 4) : TableReader{};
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
  GraphPainter(FT_Face face, TableReader table) : face_(face), table_(table) {}

  /// `to_pixels` takes the paint's units to the layer's.
  void draw(TableReader paint, const Affine& to_pixels, const Mask& mask, Layer& layer, int depth) {
    if (mask.area.empty() || depth > max_depth || ++paints_ > max_paints) return;
    if (const std::optional<Affine> transform = transform_of(paint)) {
      return draw(paint.child(1), to_pixels * *transform, mask, layer, depth + 1);
    }
    switch (format_of(paint)) {
      case PaintFormat::Layers:
        for (std::size_t index = 0; index < paint.whole(1, 1); ++index) {
          const TableReader child =
              table_.child(18, 4).child(4 + 4 * (paint.whole(2, 4) + index), 4);
          draw(child, to_pixels, mask, layer, depth + 1);
        }
        return;
      case PaintFormat::ColorGlyph:
        return draw(paint_of(table_, paint.whole(1, 2)), to_pixels, mask, layer, depth + 1);
      case PaintFormat::Glyph:
        return draw(paint.child(1), to_pixels, clip(mask, paint.whole(4, 2), to_pixels), layer,
                    depth + 1);
      case PaintFormat::Composite: return combine(paint, to_pixels, mask, layer, depth);
      case PaintFormat::Solid:
      case PaintFormat::Linear:
      case PaintFormat::Radial:
      case PaintFormat::Sweep: {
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
  void combine(TableReader paint, const Affine& to_pixels, const Mask& mask, Layer& layer,
               int depth) {
    const std::uint32_t number = paint.whole(4, 1);
    if (number >= FT_COLR_COMPOSITE_MAX) return;
    const auto mode = static_cast<FT_Composite_Mode>(number);
    const Mask whole(mask.area, 255);
    Layer source(mask.area);
    Layer backdrop(mask.area);
    draw(paint.child(5), to_pixels, whole, backdrop, depth + 1);
    draw(paint.child(1), to_pixels, whole, source, depth + 1);
    cover(layer, mask, [&](PixelVec at) { return composite(mode, source[at], backdrop[at]); });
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
  TableReader table_;
  int paints_ = 0;
};

/// The glyph's clip box, if it has one, within the ems around its origin that any emoji keeps to.
PixelRect room_for(TableReader table, std::uint32_t glyph, float pixels, float scale) {
  const auto em = static_cast<std::int32_t>(std::ceil(pixels));
  const PixelRect most{-em / 2, -em * 3 / 2, em * 3, em * 9 / 4};
  const TableReader clips = table.child(22, 4);
  const std::size_t record = clips.find(1, 7, glyph);
  if (record == 0 || clips.whole(record + 2, 2) < glyph) return most;
  const auto side = [box = clips.child(record + 4), scale](std::size_t at) {
    return static_cast<FT_Pos>(std::clamp(box.units(at) * scale, -32000.0F, 32000.0F) * 64);
  };
  // One more pixel, for the glyph's shift.
  return pixels_of({side(1), side(3), side(5) + 64, side(7)}).intersect(most);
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

bool paint_color_glyph(const Font& font, FT_FaceRec_* face, GlyphId glyph, float pixels,
                       float shift, GlyphImage& image) {
  const HarfBuzzPtr<hb_blob_t> blob(
      hb_face_reference_table(hb_font_get_face(font.harfbuzz()), HB_TAG('C', 'O', 'L', 'R')));
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(hb_blob_get_data(blob.get(), &size));
  const TableReader table{{bytes, size}};
  const auto index = static_cast<std::uint32_t>(glyph);
  const TableReader root = paint_of(table, index);
  if (root.bytes.empty()) return false;
  const float scale = pixels / static_cast<float>(font.units_per_em());
  Layer layer(room_for(table, index, pixels, scale));
  GraphPainter(face, table)
      .draw(root, {{scale, 0}, {0, -scale}, {shift, 0}}, Mask(layer.area, 255), layer, 0);
  copy_ink(layer, image);
  return true;
}

}  // namespace zui::detail
