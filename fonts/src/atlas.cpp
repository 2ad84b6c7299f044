#include "atlas.hpp"

#include <algorithm>
#include <utility>

namespace zui::detail {
namespace {

constexpr std::int32_t first_side = 256;
/// Keeps neighbours apart for a host that samples the atlas with a filter.
constexpr std::int32_t gap = 1;

}  // namespace

std::optional<PixelVec> Atlas::add(PixelVec size, std::span<const std::uint8_t> pixels) {
  if (std::max(size.x, size.y) + gap > max_side()) return std::nullopt;
  std::optional<PixelVec> place;
  do {
    place = find_room(size + PixelVec{gap, gap});
  } while (!place && grow());
  if (!place) return std::nullopt;
  for (std::int32_t y = 0; y < size.y; ++y) {
    std::copy_n(&pixels[bytes(y * size.x)], bytes(size.x),
                &pixels_[bytes((place->y + y) * size_.x + place->x)]);
  }
  changed_ = enclose(changed_, {place->x, place->y, size.x, size.y});
  return place;
}

std::optional<PixelVec> Atlas::find_room(PixelVec size) {
  const std::int32_t tallest = size.y + size.y / 4 + 3;
  for (PixelRect& shelf : shelves_) {
    if (shelf.height >= size.y && shelf.height <= tallest && shelf.width + size.x <= size_.x) {
      return PixelVec{std::exchange(shelf.width, shelf.width + size.x), shelf.y};
    }
  }
  const std::int32_t top = shelves_.empty() ? 0 : shelves_.back().bottom();
  const std::int32_t height = (size.y + 3) / 4 * 4;
  if (top + height > size_.y || size.x > size_.x) return std::nullopt;
  shelves_.push_back({0, top, size.x, height});
  return PixelVec{0, top};
}

bool Atlas::grow() {
  if (size_.y == max_side()) return false;
  PixelVec size{first_side, first_side};
  if (size_.x > 0)
    size = size_.x == size_.y ? PixelVec{size_.x * 2, size_.y} : PixelVec{size_.x, size_.x};
  std::vector<std::uint8_t> pixels(bytes(size.x * size.y));
  for (std::int32_t y = 0; y < size_.y; ++y) {
    std::copy_n(&pixels_[bytes(y * size_.x)], bytes(size_.x), &pixels[bytes(y * size.x)]);
  }
  pixels_ = std::move(pixels);
  size_ = size;
  changed_ = {0, 0, size.x, size.y};
  return true;
}

float Atlas::fullness() const {
  if (shelves_.empty()) return 0;
  return static_cast<float>(shelves_.back().bottom() * size_.x) /
         static_cast<float>(max_side() * max_side());
}

std::optional<AtlasChange> Atlas::take_change() {
  if (changed_.empty()) return std::nullopt;
  return AtlasChange{colored_, size_, pixels_, std::exchange(changed_, {})};
}

}  // namespace zui::detail
