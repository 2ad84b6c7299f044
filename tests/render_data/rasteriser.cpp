#include "render_data/rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace zui::test {
namespace {

using Fixed = BasicVec2<std::int64_t>;

void require(bool holds, const char* rule) {
  if (!holds) throw std::runtime_error(rule);
}

std::size_t offset_of(const Image& image, int x, int y) {
  return static_cast<std::size_t>(y * image.size.x + x) * 4;
}

std::int64_t side_of(Fixed from, Fixed to, Fixed p) {
  return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
}

Rasteriser::Pixel sample(const Image& texture, Vec2d uv) {
  const Vec2d at{uv.x * texture.size.x - 0.5, uv.y * texture.size.y - 0.5};
  const auto wrapped = [](double index, int size) {
    return (static_cast<int>(index) % size + size) % size;
  };
  Rasteriser::Pixel result{};
  for (const double y : {std::floor(at.y), std::floor(at.y) + 1}) {
    for (const double x : {std::floor(at.x), std::floor(at.x) + 1}) {
      const double weight = (1 - std::abs(at.x - x)) * (1 - std::abs(at.y - y)) / 255;
      const std::uint8_t* texel =
          &texture
               .pixels[offset_of(texture, wrapped(x, texture.size.x), wrapped(y, texture.size.y))];
      for (std::size_t channel = 0; channel < 4; ++channel)
        result[channel] += weight * texel[channel];
    }
  }
  return result;
}

}  // namespace

void Rasteriser::apply(const TriangleFrame& frame) {
  for (const TextureNotice& notice : frame.textures) {
    const PixelRect& region = notice.region;
    const bool creates = notice.kind == TextureNotice::Kind::Create;
    require(textures.contains(notice.texture) != creates, "a texture is created once, and first");
    if (notice.kind == TextureNotice::Kind::Destroy) {
      textures.erase(notice.texture);
      continue;
    }
    Image& image = textures[notice.texture];
    if (creates) {
      image.size = region.size();
      image.pixels.resize(offset_of(image, 0, region.height));
    }
    require(!region.empty() && region.intersect({0, 0, image.size.x, image.size.y}) == region,
            "a region lies in its texture");
    const std::size_t row = offset_of(image, region.width, 0);
    require(
        notice.pixels.size() == notice.pitch * static_cast<std::size_t>(region.height - 1) + row,
        "the pixels end with the region");
    for (int y = 0; y < region.height; ++y) {
      std::copy_n(&notice.pixels[notice.pitch * static_cast<std::size_t>(y)], row,
                  &image.pixels[offset_of(image, region.x, region.y + y)]);
    }
  }
}

void Rasteriser::draw(const TriangleFrame& frame) {
  apply(frame);
  size_ = frame.size;
  pixels_.assign(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y), {});
  for (const TriangleList& list : frame.lists) {
    require(list.vertices.size() <= 0xFFFF, "a list has at most 65,535 vertices");
    for (const TriangleCommand& command : list.commands) {
      require(command.index_count % 3 == 0 &&
                  command.first_index + command.index_count <= list.indices.size(),
              "a command names whole triangles of its list");
      for (std::size_t at = 0; at < command.index_count; at += 3) {
        std::array<TriangleVertex, 3> corners{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const std::size_t index = list.indices[command.first_index + at + corner];
          require(index < list.vertices.size(), "an index names a vertex");
          corners[corner] = list.vertices[index];
          const auto [x, y] = corners[corner].position;
          require(x >= 0 && y >= 0 && x <= static_cast<float>(size_.x) &&
                      y <= static_cast<float>(size_.y),
                  "a vertex lies in the window");
        }
        triangle(corners, textures.at(command.texture), command.scissor);
      }
    }
  }
}

void Rasteriser::triangle(std::array<TriangleVertex, 3> corners, const Image& texture,
                          const PixelRect& scissor) {
  const auto fixed = [&](std::size_t at) {
    const Vec2 position = corners[at].position * 256;
    return Fixed{std::llround(position.x), std::llround(position.y)};
  };
  if (side_of(fixed(0), fixed(1), fixed(2)) < 0) std::swap(corners[1], corners[2]);
  const std::array points{fixed(0), fixed(1), fixed(2)};
  const auto area = static_cast<double>(side_of(points[0], points[1], points[2]));
  if (area == 0) return;
  const auto [left, right] = std::ranges::minmax(points, {}, &Fixed::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Fixed::y);
  const PixelRect box = scissor.intersect(BasicRect<std::int64_t>{
      left.x / 256, top.y / 256, (right.x - left.x) / 256 + 2, (bottom.y - top.y) / 256 + 2}
                                              .as<int>());
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      Vec2d uv;
      Pixel color{};
      bool inside = true;
      for (std::size_t at = 0; at < 3 && inside; ++at) {
        const Fixed from = points[(at + 1) % 3];
        const Fixed to = points[(at + 2) % 3];
        const std::int64_t side = side_of(from, to, {x * 256 + 128, y * 256 + 128});
        inside = side > 0 || (side == 0 && (to.y < from.y || (to.y == from.y && to.x > from.x)));
        const double weight = static_cast<double>(side) / area;
        const auto [r, g, b, a] = corners[at].color;
        uv = uv + corners[at].uv.as<double>() * weight;
        color = {color[0] + r * weight, color[1] + g * weight, color[2] + b * weight,
                 color[3] + a * weight};
      }
      if (!inside) continue;
      const Pixel texel = sample(texture, uv);
      const double alpha = color[3] / 255 * texel[3];
      Pixel& pixel = pixels_.at(index_of(x, y));
      for (std::size_t channel = 0; channel < 4; ++channel) {
        const double source = channel == 3 ? 1 : color[channel] / 255 * texel[channel];
        pixel[channel] = source * alpha + pixel[channel] * (1 - alpha);
      }
    }
  }
}

}  // namespace zui::test
