#include "textures.hpp"

#include <zui/render_data/detail/images.hpp>

namespace zui::render_gl {
namespace {

// Into the texture that is bound. Premultiplied, so that filtering draws no fringe of a transparent
// texel's colour.
void write_pixels(Device& device, PixelVec at, const Image& image) {
  device.stats.uploaded_bytes += image.pixels.size();
  const auto write = [&](gl::Enum layout, const std::uint8_t* pixels) {
    device.call.tex_sub_image_2d(gl::texture_2d, 0, at.x, at.y, image.size.x, image.size.y, layout,
                                 gl::unsigned_byte, pixels);
  };
  if (image.format == PixelFormat::Alpha8) return write(gl::red, image.pixels.data());
  std::vector<std::uint8_t> pixels = image.pixels;
  detail::premultiply_copy(image.pixels, std::as_writable_bytes(std::span(pixels)).data());
  write(gl::rgba, pixels.data());
}

std::string number_of(TextureId id) { return std::to_string(static_cast<std::uint32_t>(id)); }

}  // namespace

Textures::Uploaded::Uploaded(Device& device, const Image& image)
    : texture(device.call.gen_textures, device.call.delete_textures),
      size(image.size),
      format(image.format) {
  const bool coverage = format == PixelFormat::Alpha8;
  device.bind_texture(Unit::Image, texture.name());
  device.call.tex_image_2d(gl::texture_2d, 0, coverage ? gl::r8 : gl::rgba8, size.x, size.y, 0,
                           coverage ? gl::red : gl::rgba, gl::unsigned_byte, nullptr);
  write_pixels(device, {}, image);
}

Textures::Textures(Device& device)
    : device_(device), placeholder_(device, detail::placeholder_image()) {}

bool Textures::check(const Image& image) {
  const Result<> checked = detail::check_image(image, device_.max_side);
  if (!checked) device_.warn(checked.error().message);
  return checked.has_value();
}

void Textures::apply(const TextureUpdate& update) {
  if (update.kind == TextureUpdate::Kind::Patch) return patch(update);
  uploaded_.erase(update.texture);
  hosts_.erase(update.texture);
  if (update.kind == TextureUpdate::Kind::Replace && check(update.image)) {
    uploaded_.try_emplace(update.texture, device_, update.image);
  }
}

void Textures::patch(const TextureUpdate& update) {
  if (area_of(update.image.size) == 0 || !check(update.image)) return;
  const auto found = uploaded_.find(update.texture);
  const Result<> checked =
      found != uploaded_.end()
          ? detail::check_patch(update, found->second.size, found->second.format)
          : detail::check_patch(update, {}, {});
  if (!checked) return device_.warn(checked.error().message);
  device_.bind_texture(Unit::Image, found->second.texture.name());
  write_pixels(device_, update.offset, update.image);
}

void Textures::set_host_image(TextureId id, const HostImage& image) {
  uploaded_.erase(id);
  hosts_[id] = image;
}

SampledImage Textures::find(TextureId id) {
  if (const auto found = uploaded_.find(id); found != uploaded_.end()) {
    return {{found->second.texture.name()}, found->second.format == PixelFormat::Alpha8};
  }
  if (const auto found = hosts_.find(id); found != hosts_.end()) {
    if (device_.call.is_texture(found->second.texture) != 0) return {found->second};
    device_.warn("host image " + number_of(id) + " was not drawn: OpenGL has no texture " +
                 std::to_string(found->second.texture));
  }
  return {{placeholder_.texture.name()}};
}

std::size_t Textures::bytes() const {
  std::size_t total = 0;
  for (const auto& [id, image] : uploaded_) {
    total += area_of(image.size) * detail::bytes_per_pixel(image.format);
  }
  return total;
}

}  // namespace zui::render_gl
