#include "triangles/areas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace zui::triangles {
namespace {

constexpr Color white = rgb(0xFFFFFF);
/// A larger corner is mostly solid or empty, so its edge alone is cheaper.
constexpr float largest_sharp_corner = 64;
constexpr std::int32_t tile_side = 16;

std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number); }

std::array<Color, 4> corner_colors(const Figure& figure, const PixelRect& cell) {
  const Rect edges = cell.as<float>();
  return {figure.color_at(edges.origin()), figure.color_at({edges.right(), edges.y}),
          figure.color_at({edges.right(), edges.bottom()}),
          figure.color_at({edges.x, edges.bottom()})};
}

/// The four lines that slice a box along one axis, and how far into the corner each one is.
struct Slices {
  Slices(float low, float high, float corner, std::int32_t clip_low, std::int32_t clip_high) {
    const float inset = std::min(corner, (high - low) / 2);
    lines = {low, low + inset, high - inset, high};
    for (std::size_t at = 0; at < 4; ++at) {
      lines[at] =
          std::clamp(lines[at], static_cast<float>(clip_low), static_cast<float>(clip_high));
      texels[at] = std::min({lines[at] - low, high - lines[at], inset});
    }
  }

  std::array<float, 4> lines{};
  std::array<float, 4> texels{};
};

class Tiler {
 public:
  Tiler(MeshWriter& mesh, Atlas& atlas, const Figure& figure, PixelVec origin)
      : mesh_(mesh), atlas_(atlas), figure_(figure), origin_(origin) {
    // Positions count from the origin, so a shape that moves by whole pixels keeps its tiles.
    const auto add = [&](const std::array<float, 4>& numbers, std::size_t positions) {
      for (std::size_t at = 0; at < 4; ++at) {
        const double zero = at >= positions ? 0 : (at % 2 == 0 ? origin.x : origin.y);
        key_.add(bits_of(numbers[at] - zero));
      }
    };
    const Shape& shape = figure.shape();
    add(shape.a, shape.kind == Shape::Kind::Arc ? 2 : 4);
    add(shape.b, shape.kind == Shape::Kind::Triangle ? 2 : 0);
    key_.add(bits_of(shape.stroke)).add(bits_of(shape.blur));
    key_.add(std::uint64_t{shape.flags} << 32U | static_cast<std::uint32_t>(shape.kind));
    if (!figure.has_gradient()) return;
    add(shape.gradient, 4);
    key_.add(std::bit_cast<std::uint64_t>(std::array{figure.color(), shape.end_color}));
  }

  void cover(const PixelRect& cell) {
    if (figure_.misses(cell)) return;
    if (figure_.fills(cell) && figure_.interpolates(cell)) {
      return mesh_.fill(cell, corner_colors(figure_, cell));
    }
    const std::int32_t longer = std::max(cell.width, cell.height);
    if (longer <= tile_side) return tile(cell);
    const std::int32_t half = (longer / tile_side + 1) / 2 * tile_side;
    if (cell.width == longer) {
      cover({cell.x, cell.y, half, cell.height});
      cover({cell.x + half, cell.y, cell.width - half, cell.height});
    } else {
      cover({cell.x, cell.y, cell.width, half});
      cover({cell.x, cell.y + half, cell.width, cell.height - half});
    }
  }

 private:
  void tile(const PixelRect& cell) {
    const bool colored = figure_.has_gradient();
    const PixelRect within{cell.x - origin_.x, cell.y - origin_.y, cell.width, cell.height};
    const Place place = atlas_.find(PieceKey(key_).add(within), cell.size(), [&](PixelVec at) {
      const Vec2 p = pixel_center(cell.x + at.x, cell.y + at.y);
      return covered(colored ? figure_.color_at(p) : white, figure_.coverage(p));
    });
    mesh_.piece(cell, place, colored ? white : figure_.color());
  }

  MeshWriter& mesh_;
  Atlas& atlas_;
  const Figure& figure_;
  PixelVec origin_;
  PieceKey key_{PieceKey::Kind::Tile};
};

/// Maps pixels to texture coordinates along one axis.
class ImageAxis {
 public:
  ImageAxis(const Shape& image, std::size_t axis, std::int32_t texels)
      : start_(image.a[axis]),
        uv_start_(image.b[axis]),
        step_((image.b[axis + 2] - uv_start_) / (image.a[axis + 2] - start_)) {
    if (texels == 0) return;
    edges_ = {0.5 / texels, 1 - 0.5 / texels};
    if (step_ < 0) std::swap(edges_[0], edges_[1]);
    // The slack spares an image of one texel to a pixel from being split.
    const auto pixel = [&](double uv) { return start_ + (uv - uv_start_) / step_ - 0.5; };
    const auto bounded = [](double at) { return at > 0 ? static_cast<int>(std::min(at, 1e5)) : 0; };
    inner_ = {bounded(std::ceil(pixel(edges_[0]) - 1e-3)),
              bounded(std::floor(pixel(edges_[1]) + 1e-3) + 1)};
    if (step_ != 0) return;
    uv_start_ = std::clamp(uv_start_, edges_[0], edges_[1]);
    inner_ = everywhere;
  }

  /// Splits pixels into those before the first texel's centre, those after the last, and the rest.
  template <class Visit>
  void for_each_part(std::int32_t from, std::int32_t to, Visit visit) const {
    const std::int32_t low = std::clamp(inner_[0], from, to);
    const std::int32_t high = std::clamp(inner_[1], low, to);
    const auto uv = [&](double pixel) { return uv_start_ + (pixel - start_) * step_; };
    if (from < low) visit(from, low, Vec2d{edges_[0], edges_[0]}.as<float>());
    if (low < high) visit(low, high, Vec2d{uv(low), uv(high)}.as<float>());
    if (high < to) visit(high, to, Vec2d{edges_[1], edges_[1]}.as<float>());
  }

 private:
  static constexpr std::array<std::int32_t, 2> everywhere{0, 1 << 20};

  double start_;
  double uv_start_;
  double step_;
  std::array<double, 2> edges_{};
  std::array<std::int32_t, 2> inner_ = everywhere;
};

}  // namespace

bool draw_sliced_box(MeshWriter& mesh, Atlas& atlas, const Shape& box, const PixelRect& clip,
                     Color color) {
  const auto on_pixel = [](float edge) {
    return std::abs(edge) < 4e6F && edge == std::floor(edge);
  };
  const auto& [left, top, right, bottom] = box.a;
  if (std::ranges::count(box.b, box.b[0]) != 4 || !std::ranges::all_of(box.a, on_pixel) ||
      has_gradient(box) || box.b[0] < 0 || left >= right || top >= bottom) {
    return false;
  }
  const float radius = std::min(box.b[0], std::min(right - left, bottom - top) / 2);
  const float blur = std::max(box.blur, 0.0F);
  const float margin = std::ceil(blur);
  // Nothing changes from the corner's last pixel inward, so that one can be stretched.
  const float corner =
      margin + std::ceil(std::max(radius, std::max(box.stroke, 0.0F) + margin)) + 1;
  if (corner >= (blur > 0 ? float{Atlas::largest_piece} : largest_sharp_corner)) return false;

  PieceKey key(PieceKey::Kind::Corner);
  key.add(std::bit_cast<std::uint64_t>(std::array{radius, box.stroke})).add(bits_of(blur));
  const auto side = static_cast<std::int32_t>(corner) + 1;
  const Place place = atlas.find(key, {side, side}, [&](PixelVec at) {
    const Shape larger{.a = {margin, margin, 4 * corner, 4 * corner},
                       .b = {radius},
                       .stroke = box.stroke,
                       .blur = blur};
    return covered(white, Figure(larger, white).coverage(pixel_center(at.x, at.y)));
  });

  const Slices columns(left - margin, right + margin, corner, clip.x, clip.right());
  const Slices rows(top - margin, bottom + margin, corner, clip.y, clip.bottom());
  std::array<TriangleVertex, 16> vertices{};
  std::array<std::uint16_t, 54> indices{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < vertices.size(); ++at) {
    const std::size_t x = at % 4;
    const std::size_t y = at / 4;
    const Vec2 texel = place.origin.as<float>() + Vec2{columns.texels[x], rows.texels[y]};
    vertices[at] = {{columns.lines[x], rows.lines[y]}, texel * Atlas::texel, color};
    if (x == 3 || y == 3 || (x == 1 && y == 1 && box.stroke > 0)) continue;
    if (columns.lines[x] == columns.lines[x + 1] || rows.lines[y] == rows.lines[y + 1]) continue;
    for (const unsigned offset : {0U, 1U, 5U, 0U, 5U, 4U}) {
      indices[count++] = static_cast<std::uint16_t>(at + offset);
    }
  }
  mesh.use_page(place.texture);
  mesh.add(vertices, std::span(indices).first(count));
  return true;
}

void draw_tiled(MeshWriter& mesh, Atlas& atlas, const Figure& figure, const PixelRect& clip) {
  Tiler(mesh, atlas, figure, clip.origin()).cover(clip);
}

// The one texture is the image, so a pixel of a round corner has its coverage in its vertices.
void draw_image(MeshWriter& mesh, const Shape& image, PixelVec texture_size, const PixelRect& clip,
                Color color) {
  if (image.a[0] >= image.a[2] || image.a[1] >= image.a[3]) return;
  const Figure figure(image, color);
  const ImageAxis across(image, 0, texture_size.x);
  const ImageAxis down(image, 1, texture_size.y);
  const auto draw = [&](const PixelRect& area, float coverage) {
    down.for_each_part(area.y, area.bottom(), [&](std::int32_t top, std::int32_t bottom, Vec2 v) {
      across.for_each_part(area.x, area.right(),
                           [&](std::int32_t left, std::int32_t right, Vec2 u) {
                             const PixelRect part{left, top, right - left, bottom - top};
                             std::array colors = corner_colors(figure, part);
                             for (Color& corner : colors) corner = covered(corner, coverage);
                             mesh.rect(part, {u.x, v.x}, {u.y, v.y}, colors);
                           });
    });
  };
  if (figure.fills(clip)) return draw(clip, 1);

  std::int32_t solid_from = clip.y;
  for (std::int32_t y = clip.y; y < clip.bottom(); ++y) {
    const auto draw_if_partial = [&](std::int32_t x) {
      const float coverage = figure.coverage(pixel_center(x, y));
      if (coverage > 0 && coverage < 1) draw({x, y, 1, 1}, coverage);
      return coverage < 1;
    };
    std::int32_t left = clip.x;
    std::int32_t right = clip.right();
    while (left < right && draw_if_partial(left)) ++left;
    while (left < right && draw_if_partial(right - 1)) --right;
    if (right - left == clip.width) continue;
    draw({clip.x, solid_from, clip.width, y - solid_from}, 1);
    draw({left, y, right - left, 1}, 1);
    solid_from = y + 1;
  }
  draw({clip.x, solid_from, clip.width, clip.bottom() - solid_from}, 1);
}

}  // namespace zui::triangles
