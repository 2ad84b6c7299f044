#include <string>

#include <zui/render_data/detail/images.hpp>

namespace zui::detail {

Image placeholder_image() {
  constexpr int side = 64;
  constexpr int square = 8;
  Image image{.size = {side, side}};
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const bool light = (pixel % side / square + pixel / side / square) % 2 == 0;
    const std::uint8_t grey = light ? 0x70 : 0x50;
    image.pixels.insert(image.pixels.end(), {grey, grey, grey, 255});
  }
  return image;
}

Result<> check_image(const Image& image, std::int32_t max_side) {
  const PixelVec size = image.size;
  const auto refuse = [&](const std::string& cause) {
    return fail("an image of " + std::to_string(size.x) + " x " + std::to_string(size.y) +
                " pixels was not drawn: " + cause);
  };
  if (size.x <= 0 || size.y <= 0) return refuse("it is empty");
  if (size.x > max_side || size.y > max_side) {
    return refuse("the device's limit is " + std::to_string(max_side) + " pixels a side");
  }
  const auto sides = size.as<std::uint64_t>();
  const std::uint64_t expected = sides.x * sides.y * bytes_per_pixel(image.format);
  if (image.pixels.size() != expected) {
    return refuse("it holds " + std::to_string(image.pixels.size()) + " bytes, not " +
                  std::to_string(expected));
  }
  return {};
}

Result<> check_patch(const TextureUpdate& patch, PixelVec size, PixelFormat format) {
  const auto refuse = [&](const char* cause) {
    return fail("a patch to texture " + std::to_string(static_cast<std::uint32_t>(patch.texture)) +
                " was dropped: " + cause);
  };
  if (size == PixelVec{}) return refuse("no such image was uploaded");
  if (format != patch.image.format) return refuse("its pixel format differs");
  const PixelVec room = size - patch.image.size;
  const PixelVec at = patch.offset;
  if (at.x < 0 || at.y < 0 || at.x > room.x || at.y > room.y) return refuse("it lies outside");
  return {};
}

void premultiply_copy(std::span<const std::uint8_t> straight, std::byte* copy) {
  for (std::size_t at = 0; at < straight.size(); at += 4) {
    const unsigned alpha = straight[at + 3];
    if (alpha == 255) continue;
    for (std::size_t channel = at; channel < at + 3; ++channel) {
      copy[channel] = static_cast<std::byte>((straight[channel] * alpha + 127) / 255);
    }
  }
}

}  // namespace zui::detail
