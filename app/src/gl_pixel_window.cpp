#include "gl_pixel_window.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

constexpr TextureId window_texture = TextureId::FirstFree;

Image image_from_bgra(const render::WindowPixels& part) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(part.bytes.data());
  Image image{.size = part.area.size(), .pixels = {bytes, bytes + part.bytes.size()}};
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    std::swap(image.pixels[at], image.pixels[at + 2]);
  }
  return image;
}

DrawList showing_texture(PixelVec texture_size, PixelVec window_size) {
  const auto whole = texture_size.as<std::uint16_t>();
  const Vec2 corner = texture_size.as<float>();
  return {
      .size = window_size,
      .quads = {{0, 0, whole.x, whole.y, rgb(0xFFFFFF), Quad::shape(0)}},
      .shapes = {{.a = {0, 0, corner.x, corner.y}, .b = {0, 0, 1, 1}, .kind = Shape::Kind::Image}},
      .batches = {{0, 1, window_texture}}};
}

}  // namespace

Result<> GlPixelWindow::put(std::span<const render::WindowPixels> parts) {
  std::vector<TextureUpdate> updates;
  for (const render::WindowPixels& part : parts) {
    // A picture of a new size comes whole, so any part that sticks out is all of one.
    const bool larger = part.area.right() > texture_size_.x || part.area.bottom() > texture_size_.y;
    if (larger) texture_size_ = part.area.size();
    updates.push_back({window_texture,
                       larger ? TextureUpdate::Kind::Replace : TextureUpdate::Kind::Patch,
                       part.area.origin(), image_from_bgra(part)});
  }
  const PixelVec size = size_;
  const bool whole = parts.size() == 1 && parts[0].area.size() == size;
  return device_.use([&] {
    device_.renderer->update(updates);
    return device_.show(showing_texture(texture_size_, size), whole);
  });
}

}  // namespace zui::detail
