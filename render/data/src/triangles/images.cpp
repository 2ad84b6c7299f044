#include "triangles/images.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/render_data/detail/images.hpp>

namespace zui::triangles {
namespace {

constexpr std::size_t most_warnings = 64;
/// The limit of Direct3D 11 and 12.
constexpr std::int32_t max_side = 16384;

PixelRect whole(const Image& image) { return {0, 0, image.size.x, image.size.y}; }

std::size_t index_of(const Image& image, PixelVec at) {
  return static_cast<std::size_t>(at.y) * static_cast<std::size_t>(image.size.x) +
         static_cast<std::size_t>(at.x);
}

// A filter mixes in the colour of a clear texel too, so each takes that of its neighbours.
void color_clear_texels(Image& image, const PixelRect& region) {
  for (std::int32_t y = region.y; y < region.bottom(); ++y) {
    std::uint8_t* texel = &image.pixels[4 * index_of(image, {region.x, y})];
    for (std::int32_t x = region.x; x < region.right(); ++x, texel += 4) {
      if (texel[3] != 0) continue;
      const PixelRect around = whole(image).intersect({x - 1, y - 1, 3, 3});
      std::array<int, 4> sum{};
      for (std::int32_t v = around.y; v < around.bottom(); ++v) {
        const std::uint8_t* other = &image.pixels[4 * index_of(image, {around.x, v})];
        for (std::int32_t u = 0; u < around.width; ++u, other += 4) {
          for (std::size_t channel = 0; channel < 3; ++channel)
            sum[channel] += other[channel] * other[3];
          sum[3] += other[3];
        }
      }
      for (std::size_t channel = 0; channel < 3 && sum[3] > 0; ++channel) {
        texel[channel] = static_cast<std::uint8_t>((sum[channel] + sum[3] / 2) / sum[3]);
      }
    }
  }
}

TextureNotice notice_for(TextureId texture, Images::Entry& entry) {
  Image& image = entry.image;
  const PixelRect region =
      entry.created ? entry.changed.inset(-1).intersect(whole(image)) : whole(image);
  TextureNotice notice{entry.created ? TextureNotice::Kind::Update : TextureNotice::Kind::Create,
                       texture, region};
  if (image.format == PixelFormat::Rgba8) {
    color_clear_texels(image, region);
    const std::size_t start = 4 * index_of(image, region.origin());
    const std::size_t end = 4 * index_of(image, {region.right(), region.bottom() - 1});
    notice.pixels = std::span(image.pixels).subspan(start, end - start);
    notice.pitch = 4 * static_cast<std::size_t>(image.size.x);
    return notice;
  }
  notice.pitch = 4 * static_cast<std::size_t>(region.width);
  entry.expanded.assign(notice.pitch * static_cast<std::size_t>(region.height), 255);
  std::uint8_t* texel = entry.expanded.data();
  for (std::int32_t y = region.y; y < region.bottom(); ++y) {
    for (std::int32_t x = region.x; x < region.right(); ++x, texel += 4) {
      texel[3] = image.pixels[index_of(image, {x, y})];
    }
  }
  notice.pixels = entry.expanded;
  return notice;
}

}  // namespace

PixelRect unite(const PixelRect& a, const PixelRect& b) {
  if (a.empty()) return b;
  const PixelVec origin{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {origin.x, origin.y, std::max(a.right(), b.right()) - origin.x,
          std::max(a.bottom(), b.bottom()) - origin.y};
}

Color Images::Entry::mark_read(PixelVec at) {
  at = {std::min(at.x, image.size.x - 1), std::min(at.y, image.size.y - 1)};
  const std::size_t index = index_of(image, at);
  if (read.empty()) read.resize(index_of(image, {0, image.size.y}));
  read[index] = true;
  if (image.format == PixelFormat::Alpha8) return {255, 255, 255, image.pixels[index]};
  const std::uint8_t* texel = &image.pixels[4 * index];
  return {texel[0], texel[1], texel[2], texel[3]};
}

bool Images::accept(const Result<>& checked) {
  if (!checked) warn(checked.error().message);
  return checked.has_value();
}

void Images::erase(TextureId texture) {
  if (const Entry* entry = find(texture); entry != nullptr && entry->created) {
    destroyed_.push_back(texture);
  }
  entries_.erase(texture);
}

void Images::apply(const TextureUpdate& update) {
  if (update.kind == TextureUpdate::Kind::Patch) return patch(update);
  if (update.kind == TextureUpdate::Kind::Free ||
      !accept(detail::check_image(update.image, max_side)))
    return erase(update.texture);
  if (const Entry* old = find(update.texture);
      old != nullptr && old->image.size != update.image.size) {
    erase(update.texture);
  }
  Entry& entry = entries_[update.texture];
  entry.image = update.image;
  entry.changed = whole(entry.image);
  entry.revision = ++revisions_;
  entry.read.clear();
}

void Images::patch(const TextureUpdate& update) {
  const Image& image = update.image;
  if (image.size.x == 0 || image.size.y == 0) return;
  Entry* entry = find(update.texture);
  const Image none;
  const Image& target = entry != nullptr ? entry->image : none;
  if (!accept(detail::check_image(image, max_side)) ||
      !accept(detail::check_patch(update, target.size, target.format)))
    return;
  const PixelVec at = update.offset;

  const std::size_t bytes = detail::bytes_per_pixel(image.format);
  const std::size_t row_bytes = bytes * static_cast<std::size_t>(image.size.x);
  for (std::int32_t y = 0; y < image.size.y; ++y) {
    const std::size_t first = index_of(entry->image, at + PixelVec{0, y});
    const std::uint8_t* from = &image.pixels[bytes * index_of(image, {0, y})];
    std::uint8_t* to = &entry->image.pixels[bytes * first];
    // A patch that adds glyphs also spans older ones, which it leaves as they were.
    for (std::size_t byte = 0; byte < row_bytes && !entry->read.empty(); ++byte) {
      if (from[byte] == to[byte] || !entry->read[first + byte / bytes]) continue;
      entry->revision = ++revisions_;
      entry->read.clear();
    }
    std::copy_n(from, row_bytes, to);
  }
  entry->changed = unite(entry->changed, {at.x, at.y, image.size.x, image.size.y});
}

void Images::set_host_texture(TextureId texture) {
  if (const Entry* old = find(texture); old != nullptr && !old->image.pixels.empty())
    erase(texture);
  entries_.try_emplace(texture);
}

Images::Entry* Images::find(TextureId texture) {
  const auto entry = entries_.find(texture);
  return entry == entries_.end() ? nullptr : &entry->second;
}

const Images::Entry* Images::draw(TextureId texture) {
  Entry* entry = find(texture);
  if (entry != nullptr && !entry->image.pixels.empty() && !std::exchange(entry->drawn, true)) {
    drawn_.push_back(texture);
  }
  return entry;
}

const Images::Entry& Images::draw_placeholder(TextureId texture) {
  if (find(texture) == nullptr) apply({.texture = texture, .image = detail::placeholder_image()});
  return *draw(texture);
}

void Images::end_frame(std::vector<TextureNotice>& notices) {
  for (const TextureId texture : destroyed_)
    notices.push_back({TextureNotice::Kind::Destroy, texture});
  destroyed_.clear();
  for (const TextureId texture : drawn_) {
    Entry& entry = entries_.at(texture);
    if (!entry.created || !entry.changed.empty()) notices.push_back(notice_for(texture, entry));
    entry.created = true;
    entry.drawn = false;
    entry.changed = {};
  }
  drawn_.clear();
}

void Images::forget_textures() {
  destroyed_.clear();
  for (auto& [texture, entry] : entries_) entry.created = false;
}

void Images::warn(std::string text) {
  if (warnings_.size() < most_warnings && std::ranges::find(warnings_, text) == warnings_.end()) {
    warnings_.push_back(std::move(text));
  }
}

std::vector<std::string> Images::take_warnings() { return std::exchange(warnings_, {}); }

}  // namespace zui::triangles
