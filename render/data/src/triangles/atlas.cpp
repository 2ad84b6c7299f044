#include "triangles/atlas.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace zui::triangles {
namespace {

constexpr std::size_t pitch = std::size_t{Atlas::side} * 4;
constexpr std::int32_t ramp_rows = 4;
/// An empty page is kept for this many frames, so that an animation does not keep creating it.
constexpr std::uint32_t spare_frames = 60;

std::size_t offset_of(std::int32_t x, std::int32_t y) {
  return static_cast<std::size_t>(y) * pitch + static_cast<std::size_t>(x) * 4;
}

}  // namespace

void Atlas::begin_frame(TextureId last_id) {
  last_id_ = last_id;
  ++frame_;
  const bool stale = pages_open_ > 1 && texels_held_ > 4 * texels_used_;
  texels_used_ = 0;
  if (pages_open_ != 0 && pages_open_ <= pages_needed_ && !stale) return;
  for (Page& page : pages_) page.shelves.clear();
  std::ranges::fill(slots_, Slot{});
  piece_count_ = pages_open_ = pages_needed_ = 0;
  texels_held_ = 0;
  open_page();
}

void Atlas::open_page() {
  if (pages_open_++ < pages_.size()) return;
  const auto id = static_cast<std::uint32_t>(static_cast<std::size_t>(last_id_) - pages_.size());
  Page& page = pages_.emplace_back(Page{.id = TextureId{id}});
  page.pixels.resize(offset_of(0, side));
  for (std::int32_t y = 0; y < ramp_rows; ++y) {
    std::fill_n(&page.pixels[offset_of(0, y)], pitch, std::uint8_t{255});
    for (std::int32_t x = 0; x < (y < 2 ? side : 8); ++x) page.pixels[offset_of(x, y) + 3] = 0;
  }
}

Atlas::Slot& Atlas::slot_for(std::uint64_t hash) {
  const std::size_t mask = slots_.size() - 1;
  auto at = static_cast<std::size_t>(hash & mask);
  while (slots_[at].hash != 0 && slots_[at].hash != hash) at = (at + 1) & mask;
  return slots_[at];
}

void Atlas::grow_table() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
  for (const Slot& slot : old) {
    if (slot.hash != 0) slot_for(slot.hash) = slot;
  }
}

// Only the newest page takes pieces, so what is drawn together tends to share a texture.
void Atlas::make_room(Slot& slot, PixelVec size) {
  const std::int32_t step = size.y <= 32 ? 4 : 32;
  const std::int32_t height = (size.y + step - 1) / step * step;
  std::vector<Shelf>& shelves = pages_[pages_open_ - 1].shelves;
  auto shelf = std::ranges::find_if(shelves, [&](const Shelf& one) {
    return one.height == height && one.filled + size.x <= side;
  });
  if (shelf == shelves.end()) {
    const std::int32_t top = shelves.empty() ? ramp_rows : shelves.back().y + shelves.back().height;
    if (top + height > side) {
      open_page();
      return make_room(slot, size);
    }
    shelf = shelves.insert(shelves.end(), {.y = top, .height = height});
  }
  slot.x = static_cast<std::uint16_t>(std::exchange(shelf->filled, shelf->filled + size.x));
  slot.y = static_cast<std::uint16_t>(shelf->y);
  slot.page = static_cast<std::uint32_t>(pages_open_ - 1);
}

Place Atlas::find(const PieceKey& key, PixelVec size, FunctionRef<Color(PixelVec)> texel_at) {
  if (piece_count_ * 2 >= slots_.size()) grow_table();
  Slot& slot = slot_for(key.hash());
  if (slot.hash == 0) {
    make_room(slot, size);
    slot.hash = key.hash();
    ++piece_count_;
    texels_held_ += size.x * size.y;
    for (std::int32_t y = 0; y < size.y; ++y) {
      std::uint8_t* row = &pages_[slot.page].pixels[offset_of(slot.x, slot.y + y)];
      for (std::int32_t x = 0; x < size.x; ++x, row += 4) {
        const Color color = texel_at({x, y});
        std::memcpy(row, &color, 4);
      }
    }
  }
  if (std::exchange(slot.used_in, frame_) != frame_) texels_used_ += size.x * size.y;
  return {pages_[slot.page].id, {slot.x, slot.y}};
}

void Atlas::end_frame(std::vector<TextureNotice>& notices) {
  if (pages_needed_ == 0) pages_needed_ = pages_open_;
  for (Page& page : std::span(pages_).first(pages_open_)) {
    const auto send = [&](TextureNotice::Kind kind, const PixelRect& region) {
      const std::size_t start = offset_of(region.x, region.y);
      const std::size_t end = offset_of(region.right(), region.bottom() - 1);
      notices.push_back(
          {kind, page.id, region, std::span(page.pixels).subspan(start, end - start), pitch});
    };
    for (Shelf& shelf : page.shelves) {
      const std::int32_t sent = std::exchange(shelf.sent, shelf.filled);
      if (page.created && sent < shelf.filled) {
        send(TextureNotice::Kind::Update, {sent, shelf.y, shelf.filled - sent, shelf.height});
      }
    }
    if (!std::exchange(page.created, true)) send(TextureNotice::Kind::Create, {0, 0, side, side});
    page.needed_in = frame_;
  }
  while (frame_ - pages_.back().needed_in > spare_frames) {
    if (pages_.back().created) notices.push_back({TextureNotice::Kind::Destroy, pages_.back().id});
    pages_.pop_back();
  }
}

void Atlas::forget_textures() {
  for (Page& page : pages_) page.created = false;
}

}  // namespace zui::triangles
