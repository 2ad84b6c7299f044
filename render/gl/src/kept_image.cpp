#include "kept_image.hpp"

#include <algorithm>
#include <utility>

namespace zui::render_gl {

KeptImage::KeptImage(Device& device)
    : device_(device),
      texture_(device.call.gen_textures, device.call.delete_textures),
      framebuffer_(device.call.gen_framebuffers, device.call.delete_framebuffers) {}

Result<> KeptImage::resize(PixelVec size) {
  const gl::Functions& call = device_.call;
  size_ = {};
  picture_ = 0;
  device_.bind_texture(Unit::Image, texture_.name());
  call.tex_image_2d(gl::texture_2d, 0, gl::rgba8, size.x, size.y, 0, gl::rgba, gl::unsigned_byte,
                    nullptr);
  call.framebuffer_texture_2d(gl::draw_framebuffer, gl::color_attachment0, gl::texture_2d,
                              texture_.name(), 0);
  if (call.check_framebuffer_status(gl::draw_framebuffer) != gl::framebuffer_complete) {
    return fail("OpenGL on " + device_.name + " cannot make an image of " + to_text(size) +
                " pixels");
  }
  size_ = size;
  return {};
}

Result<> KeptImage::update(UiDrawer& drawer, const DrawList& ui) {
  device_.call.bind_framebuffer(gl::draw_framebuffer, framebuffer_.name());
  device_.call.bind_framebuffer(gl::read_framebuffer, framebuffer_.name());
  if (Result<> made = ui.size == size_ ? Result<>() : resize(ui.size); !made) return made;
  // The host may draw into its images at any time.
  for (const auto& [id, image] : drawer.textures.host_images()) pictures.invalidate(id);
  const std::uint64_t picture = pictures.advance(ui);
  const Damage damage = pictures.since(std::exchange(picture_, 0));
  for (const PixelRect& area : damage) device_.stats.pixels_drawn += area_of(area.size());
  drawer.clear(ui, damage, false);
  return drawer.draw(ui, damage, false).map([&] { picture_ = picture; });
}

void KeptImage::copy_to(gl::Name framebuffer) const {
  device_.call.bind_framebuffer(gl::draw_framebuffer, framebuffer);
  device_.set_scissor({0, 0, size_.x, size_.y});
  device_.call.blit_framebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                                gl::color_buffer_bit, gl::nearest);
}

Image KeptImage::read() const {
  Image image{.size = size_, .pixels = std::vector<std::uint8_t>(bytes())};
  device_.call.read_pixels(0, 0, size_.x, size_.y, gl::rgba, gl::unsigned_byte,
                           image.pixels.data());
  const auto row = [&](std::int32_t y) {
    return image.pixels.begin() + std::ptrdiff_t{y} * size_.x * 4;
  };
  for (std::int32_t y = 0; y < size_.y / 2; ++y) {
    std::swap_ranges(row(y), row(y + 1), row(size_.y - 1 - y));
  }
  return image;
}

}  // namespace zui::render_gl
