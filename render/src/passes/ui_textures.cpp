#include "passes/ui_textures.hpp"

#include "passes/asset_cache.hpp"

namespace zui::render {
namespace {

VkFormat format_of(const Image& image) {
  return image.format == PixelFormat::Alpha8 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
}

Image chequerboard() {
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

}  // namespace

void UiTextures::begin_frame() {
  if (!placeholder_) placeholder_ = create(chequerboard());
}

// Premultiplied, so that filtering draws no fringe of a transparent texel's colour.
Texture UiTextures::create(const Image& image) {
  Texture texture = gpu_.create_texture({image.size, format_of(image)},
                                        {.coverage = image.format == PixelFormat::Alpha8});
  uploader_.fill(*texture, image, Alpha::Premultiply);
  return texture;
}

void UiTextures::apply(const TextureUpdate& update) {
  if (update.kind == TextureUpdate::Kind::Patch) {
    patch(update);
    return;
  }
  entries_.erase(update.texture);
  if (update.kind == TextureUpdate::Kind::Replace && check_image(gpu_, update.image)) {
    Entry& entry = entries_[update.texture];
    entry.owned = create(update.image);
    entry.image.view = entry.owned->view;
  }
}

void UiTextures::patch(const TextureUpdate& update) {
  const Image& image = update.image;
  if (area_of(image.size) == 0 || !check_image(gpu_, image)) return;
  const auto refuse = [&](const char* cause) {
    gpu_.warn("a patch to texture " + std::to_string(static_cast<std::uint32_t>(update.texture)) +
              " was dropped: " + cause);
  };
  const auto entry = entries_.find(update.texture);
  if (entry == entries_.end() || !entry->second.owned) return refuse("no such image was uploaded");
  const Resource& texture = *entry->second.owned;
  if (texture.desc.format != format_of(image)) return refuse("its pixel format differs");
  const PixelVec room = texture.desc.size - image.size;
  const PixelVec at = update.offset;
  if (at.x < 0 || at.y < 0 || at.x > room.x || at.y > room.y) return refuse("it lies outside");
  uploader_.patch(texture, at, image, Alpha::Premultiply);
}

HostImage UiTextures::find(TextureId id) const {
  const auto entry = entries_.find(id);
  const bool found = entry != entries_.end() && entry->second.image.view != VK_NULL_HANDLE;
  return found ? entry->second.image : HostImage{placeholder_->view};
}

}  // namespace zui::render
