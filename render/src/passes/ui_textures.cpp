#include "passes/ui_textures.hpp"

#include <zui/render_data/detail/images.hpp>

#include "passes/asset_cache.hpp"

namespace zui::render {
namespace {

VkFormat format_of(const Image& image) {
  return image.format == PixelFormat::Alpha8 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace

void UiTextures::begin_frame() {
  if (!placeholder_) placeholder_ = create(detail::placeholder_image());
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
  const auto entry = entries_.find(update.texture);
  const Resource* texture = entry != entries_.end() ? entry->second.owned.get() : nullptr;
  const ImageDesc desc = texture != nullptr ? texture->desc : ImageDesc{};
  const bool coverage = desc.format == VK_FORMAT_R8_UNORM;
  const Result<> checked =
      detail::check_patch(update, desc.size, coverage ? PixelFormat::Alpha8 : PixelFormat::Rgba8);
  if (!checked) return gpu_.warn(checked.error().message);
  uploader_.patch(*texture, update.offset, image, Alpha::Premultiply);
}

HostImage UiTextures::find(TextureId id) const {
  const auto entry = entries_.find(id);
  const bool found = entry != entries_.end() && entry->second.image.view != VK_NULL_HANDLE;
  return found ? entry->second.image : HostImage{placeholder_->view};
}

}  // namespace zui::render
