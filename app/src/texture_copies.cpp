#include "texture_copies.hpp"

#include <algorithm>
#include <limits>

#include <zui/render_data/detail/images.hpp>

namespace zui::detail {

void TextureCopies::apply(TextureUpdate&& update) {
  const Image& image = update.image;
  const bool sound = check_image(image, std::numeric_limits<std::int32_t>::max()).has_value();
  if (update.kind != TextureUpdate::Kind::Patch) {
    images_.erase(update.texture);
    if (update.kind == TextureUpdate::Kind::Free || !sound) return;
    images_.emplace(update.texture, std::move(update.image));
    return;
  }
  const auto found = images_.find(update.texture);
  if (!sound || found == images_.end()) return;
  Image& whole = found->second;
  if (!check_patch(update, whole.size, whole.format)) return;
  const auto bytes = [&](std::int32_t pixels) {
    return static_cast<std::size_t>(pixels) * bytes_per_pixel(image.format);
  };
  for (std::size_t row = 0; row < static_cast<std::size_t>(image.size.y); ++row) {
    const std::size_t line = static_cast<std::size_t>(update.offset.y) + row;
    std::copy_n(&image.pixels[row * bytes(image.size.x)], bytes(image.size.x),
                &whole.pixels[line * bytes(whole.size.x) + bytes(update.offset.x)]);
  }
}

std::vector<TextureUpdate> TextureCopies::take() {
  std::vector<TextureUpdate> updates;
  updates.reserve(images_.size());
  for (auto& [id, image] : images_) updates.push_back({.texture = id, .image = std::move(image)});
  images_.clear();
  return updates;
}

}  // namespace zui::detail
