#pragma once

#include <cstdint>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/triangles.hpp>

namespace zui::triangles {

/// Names a piece of the atlas by a hash of all that its texels depend on.
class PieceKey {
 public:
  enum class Kind : std::uint8_t { Glyph = 1, Corner, Tile };

  explicit PieceKey(Kind kind) { add(static_cast<std::uint64_t>(kind)); }

  PieceKey& add(std::uint64_t word) {
    hash_ = (hash_ ^ word) * 0x9E3779B97F4A7C15U;
    hash_ = (hash_ ^ hash_ >> 32U) * 0xD6E8FEB86659FD93U;
    hash_ ^= hash_ >> 32U;
    return *this;
  }
  /// Each of the rectangle's numbers fits in 16 bits.
  PieceKey& add(const PixelRect& rect) {
    const auto [x, y, width, height] = rect.as<std::uint64_t>();
    return add(x | y << 16U | width << 32U | height << 48U);
  }
  /// Never zero.
  std::uint64_t hash() const { return hash_ == 0 ? 1 : hash_; }

 private:
  std::uint64_t hash_ = 0;
};

/// Where a piece's top left texel is.
struct Place {
  TextureId texture = TextureId::None;
  PixelVec origin{};
};

/// Pages of RGBA texels that hold glyphs, corners and the edges of shapes, each made when it is
/// first drawn. It starts afresh when most of it is stale, so its size follows what one frame
/// needs.
class Atlas {
 public:
  static constexpr std::int32_t side = 1024;
  static constexpr std::int32_t largest_piece = 512;
  static constexpr float texel = 1.0F / side;
  /// Every page starts with four rows of white, of which the first two rows and eight columns are
  /// clear. A bilinear filter makes ramps of their edges.
  static constexpr Vec2 white{16 * texel, 3 * texel};
  static constexpr double longest_ramp = side - 16;
  /// Where the alpha is `across`, clamped to 0..1, times `down`, which is from 0 to 1.
  static Vec2 ramp(double across, double down = 1) {
    return Vec2d{7.5 + across, 1.5 + down}.as<float>() * texel;
  }

  /// Pages take the IDs from `last_id` downward.
  void begin_frame(TextureId last_id);
  /// The piece named `key`. If it is new, `texel_at` gives its texels.
  Place find(const PieceKey& key, PixelVec size, FunctionRef<Color(PixelVec)> texel_at);
  TextureId first_page() const { return pages_.front().id; }
  void end_frame(std::vector<TextureNotice>& notices);
  void forget_textures();

 private:
  struct Shelf {
    std::int32_t y = 0;
    std::int32_t height = 0;
    std::int32_t filled = 0;
    std::int32_t sent = 0;
  };
  struct Page {
    TextureId id{};
    std::vector<std::uint8_t> pixels{};
    std::vector<Shelf> shelves{};
    bool created = false;
    std::uint32_t needed_in = 0;
  };
  struct Slot {
    std::uint64_t hash = 0;
    std::uint32_t used_in = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t page = 0;
  };

  Slot& slot_for(std::uint64_t hash);
  void grow_table();
  void open_page();
  void make_room(Slot& slot, PixelVec size);

  std::vector<Page> pages_;
  /// Open addressing, at most half full.
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::size_t piece_count_ = 0;
  TextureId last_id_{};
  std::uint32_t frame_ = 0;
  /// The pages with pieces in them, and how many one frame filled after the last fresh start.
  std::size_t pages_open_ = 0;
  std::size_t pages_needed_ = 0;
  std::int64_t texels_held_ = 0;
  std::int64_t texels_used_ = 0;
};

}  // namespace zui::triangles
