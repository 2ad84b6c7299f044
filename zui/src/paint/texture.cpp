#include <utility>

#include <zui/ui/paint.hpp>

#include "paint/texture_queue.hpp"

namespace zui {

Texture& Texture::operator=(Texture&& other) noexcept {
  if (this != &other) {
    const Texture dropped = std::move(*this);
    queue_ = std::move(other.queue_);
    id_ = other.id_;
  }
  return *this;
}

Texture::~Texture() {
  if (queue_) queue_->updates.push_back({.texture = id_, .kind = TextureUpdate::Kind::Free});
}

void Texture::replace(Image image) {
  if (queue_) queue_->updates.push_back({.texture = id_, .image = std::move(image)});
}

void Texture::patch(PixelVec offset, Image image) {
  if (queue_)
    queue_->updates.push_back({id_, TextureUpdate::Kind::Patch, offset, std::move(image)});
}

void detail::add_atlas_updates(TextEngine& engine, Frame& frame) {
  for (const AtlasChange& change : engine.take_atlas_changes()) {
    const PixelRect& region = change.region;
    TextureUpdate& update = frame.texture_updates.emplace_back(TextureUpdate{
        .texture = change.colored ? frame.ui.color_glyph_atlas : frame.ui.glyph_atlas,
        .kind = region.size() == change.size ? TextureUpdate::Kind::Replace
                                             : TextureUpdate::Kind::Patch,
        .offset = region.origin(),
        .image = {region.size(), change.colored ? PixelFormat::Rgba8 : PixelFormat::Alpha8}});

    const auto bytes = [&](std::int32_t texels) {
      return static_cast<std::size_t>(texels) * (change.colored ? 4U : 1U);
    };
    auto& pixels = update.image.pixels;
    pixels.reserve(bytes(region.width * region.height));
    for (std::int32_t y = region.y; y < region.bottom(); ++y) {
      const auto row =
          change.pixels.subspan(bytes(y * change.size.x + region.x), bytes(region.width));
      pixels.insert(pixels.end(), row.begin(), row.end());
    }
  }
}

}  // namespace zui
