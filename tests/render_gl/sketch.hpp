#pragma once

#include <cstdlib>
#include <random>

#include <zui/render_data/frame.hpp>

namespace zui::test {

inline constexpr Color black = rgb(0x000000);
inline constexpr Color white = rgb(0xFFFFFF);
inline constexpr TextureId texture_a = TextureId::FirstFree;
inline constexpr TextureId texture_b{100};

/// A frame that is put together by hand, with a batch for each quad.
struct Sketch {
  explicit Sketch(PixelVec size = {64, 48}) { frame.ui = {.size = size, .background = black}; }

  void quad(PixelRect rect, Color color, std::uint32_t data = Quad::box(0, 0),
            TextureId image = TextureId::None) {
    const auto box = rect.as<std::uint16_t>();
    frame.ui.batches.push_back({static_cast<std::uint32_t>(frame.ui.quads.size()), 1, image});
    frame.ui.quads.push_back({box.x, box.y, box.width, box.height, color, data});
  }
  void shape(PixelRect rect, const Shape& shape, Color color, TextureId image = TextureId::None) {
    quad(rect, color, Quad::shape(static_cast<std::uint32_t>(frame.ui.shapes.size())), image);
    frame.ui.shapes.push_back(shape);
  }
  void image(PixelRect rect, TextureId texture) {
    const Rect box = rect.as<float>();
    shape(rect,
          {.a = {box.x, box.y, box.right(), box.bottom()},
           .b = {0, 0, 1, 1},
           .kind = Shape::Kind::Image},
          white, texture);
  }
  void upload(TextureId texture, Image pixels) {
    frame.texture_updates.push_back({.texture = texture, .image = std::move(pixels)});
  }
  PixelRect all() const { return {0, 0, frame.ui.size.x, frame.ui.size.y}; }

  Frame frame;
};

inline Image image_of(PixelVec size, const std::vector<Color>& colors) {
  Image image{.size = size};
  for (const Color c : colors) image.pixels.insert(image.pixels.end(), {c.r, c.g, c.b, c.a});
  return image;
}

inline Image noise(std::mt19937& random, PixelVec size, PixelFormat format) {
  Image image{size, format};
  image.pixels.resize(static_cast<std::size_t>(size.x * size.y) *
                      (format == PixelFormat::Rgba8 ? 4 : 1));
  for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(random());
  return image;
}

/// Every kind of quad and shape, and textures whose rows are no multiple of four bytes.
inline Sketch random_sketch(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int end) {
    return static_cast<int>(random() % static_cast<unsigned>(end));
  };
  const auto real = [&](int end) { return static_cast<float>(below(end * 64)) / 64; };
  const auto color = [&] { return rgb(static_cast<std::uint32_t>(random())).faded(real(2)); };
  Sketch sketch({131, 97});
  sketch.frame.ui.background = rgb(0x203040);
  sketch.upload(TextureId::GlyphAtlas, noise(random, {61, 50}, PixelFormat::Alpha8));
  sketch.upload(TextureId::ColorGlyphAtlas, noise(random, {53, 50}, PixelFormat::Rgba8));
  sketch.upload(texture_a, noise(random, {7, 5}, PixelFormat::Rgba8));
  sketch.upload(texture_b, noise(random, {3, 6}, PixelFormat::Alpha8));
  sketch.frame.texture_updates.push_back({TextureId::GlyphAtlas,
                                          TextureUpdate::Kind::Patch,
                                          {5, 3},
                                          noise(random, {9, 11}, PixelFormat::Alpha8)});
  for (int index = 0; index < 45; ++index) {
    const PixelRect rect{below(100), below(66), 8 + below(24), 8 + below(24)};
    const Rect box = rect.as<float>();
    const std::array edges{box.x + real(2), box.y + real(2), box.right(), box.bottom()};
    const auto texel = static_cast<std::uint32_t>(below(18));
    Shape shape{.a = edges, .gradient = edges, .end_color = color()};
    switch (index % 9) {
      case 0: sketch.quad(rect, color(), Quad::box(texel, texel % 3 * 4)); continue;
      case 1: sketch.quad(rect, color(), Quad::glyph(texel, 2, false)); continue;
      case 2: sketch.quad(rect, color(), Quad::glyph(1, texel, true)); continue;
      case 3: sketch.image(rect, index % 2 == 0 ? texture_a : texture_b); continue;
      case 4: shape.b = {real(8), real(8), 0, 3}, shape.blur = real(3); break;
      case 5: shape.kind = Shape::Kind::Segment, shape.stroke = 2, shape.b = {3, 2, 0, 0}; break;
      case 6:
        shape.kind = Shape::Kind::Arc, shape.stroke = static_cast<float>(below(3));
        shape.a = {box.center().x, box.center().y, 6, 0}, shape.b = {real(6), real(6), 0, 0};
        break;
      case 7: shape.kind = Shape::Kind::Triangle, shape.b = {box.x, box.bottom(), 0, 0}; break;
      default: shape.gradient = {}, shape.stroke = real(3);
    }
    sketch.shape(rect, shape, color());
  }
  return sketch;
}

/// 0xRRGGBB.
inline std::uint32_t color_at(const Image& image, int x, int y) {
  const std::uint8_t* at = &image.pixels.at(static_cast<std::size_t>(y * image.size.x + x) * 4);
  return static_cast<std::uint32_t>(at[0] << 16 | at[1] << 8 | at[2]);
}

/// The largest difference in any channel.
inline int difference(const Image& a, const Image& b) {
  int largest = a.size == b.size ? 0 : 256;
  for (std::size_t at = 0; largest < 256 && at < a.pixels.size(); ++at) {
    largest = std::max(largest, std::abs(a.pixels[at] - b.pixels[at]));
  }
  return largest;
}

}  // namespace zui::test
