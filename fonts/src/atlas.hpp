#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <zui/fonts/text_engine.hpp>

namespace zui::detail {

/// An image that packs smaller ones on shelves. It grows without moving any of them.
class Atlas {
 public:
  explicit Atlas(bool colored) : colored_(colored) {}

  /// Copies an image in and returns its place, or nothing if the largest atlas has no room.
  std::optional<PixelVec> add(PixelVec size, std::span<const std::uint8_t> pixels);

  /// The share of the largest atlas that the shelves take, from 0 to 1.
  float fullness() const;

  std::optional<AtlasChange> take_change();

 private:
  std::int32_t max_side() const { return colored_ ? 2048 : 4096; }
  std::size_t bytes(std::int32_t texels) const {
    return static_cast<std::size_t>(texels) * (colored_ ? 4 : 1);
  }
  std::optional<PixelVec> find_room(PixelVec size);
  bool grow();

  bool colored_;
  PixelVec size_{};
  std::vector<std::uint8_t> pixels_;
  /// The filled part of each, from the top down.
  std::vector<PixelRect> shelves_;
  PixelRect changed_{};
};

/// The smallest rectangle around both; an empty one adds nothing.
constexpr PixelRect enclose(const PixelRect& a, const PixelRect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const std::int32_t left = std::min(a.x, b.x);
  const std::int32_t top = std::min(a.y, b.y);
  return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}

}  // namespace zui::detail
