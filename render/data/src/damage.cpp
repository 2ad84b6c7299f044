#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include <zui/render_data/damage.hpp>

namespace zui {
namespace {

constexpr std::size_t tile = DamageTracker::tile_size;
// Past all that a quad's 16-bit fields can reach.
constexpr std::int32_t farthest = 1 << 17;

std::size_t tiles_in(std::int32_t pixels) {
  return (static_cast<std::size_t>(std::clamp(pixels, 0, farthest)) + tile - 1) / tile;
}

std::int64_t area(PixelRect rect) { return std::int64_t{rect.width} * rect.height; }
bool overlap(PixelRect a, PixelRect b) { return !a.intersect(b).empty(); }
PixelRect rect_of(const Quad& quad) { return {quad.x, quad.y, quad.width, quad.height}; }

PixelRect around(PixelRect a, PixelRect b) {
  const PixelVec origin{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {origin.x, origin.y, std::max(a.right(), b.right()) - origin.x,
          std::max(a.bottom(), b.bottom()) - origin.y};
}

// Joins `rect` to those that it overlaps or lies close to, and to the nearest if there is no room.
void add(Damage& damage, PixelRect rect) {
  // Drawing so many pixels for nothing costs about as much as another rectangle does.
  constexpr std::int64_t cheap = 2048;
  const auto waste = [&](PixelRect other) {
    return overlap(rect, other) ? 0 : area(around(rect, other)) - area(rect) - area(other);
  };
  while (!damage.empty()) {
    const auto nearest = std::ranges::min_element(damage, {}, waste);
    if (waste(*nearest) > cheap && damage.size() < DamageTracker::max_rects) break;
    rect = around(rect, *nearest);
    damage.erase(nearest);
  }
  damage.push_back(rect);
}

// One to one in each argument, so that a single difference always shows in the end.
std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32U);
}

template <class T>
std::uint64_t mix_bytes(std::uint64_t hash, const T& value) {
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof(T) / 8>>(value)) {
    hash = mix(mix(hash, word), 0);
  }
  return hash;
}

std::span<const Quad> quads_of(const DrawList& ui, const Batch& batch) {
  const auto rest =
      std::span(ui.quads).subspan(std::min<std::size_t>(batch.first_quad, ui.quads.size()));
  return rest.first(std::min<std::size_t>(batch.quad_count, rest.size()));
}

// As in the shader, an index past the end stands for the last shape.
const Shape& shape_of(const DrawList& ui, const Quad& quad) {
  static constexpr Shape none;
  if (ui.shapes.empty()) return none;
  return ui.shapes[std::min<std::size_t>(quad.data ^ Quad::shape(0), ui.shapes.size() - 1)];
}

// A shape counts by its value, since its index shifts whenever an earlier one comes or goes.
std::uint64_t hash_of(const DrawList& ui, Quad quad, TextureId image) {
  if (quad.kind() != Quad::Kind::Shape) return mix_bytes(1, quad);
  const Shape& shape = shape_of(ui, quad);
  quad.data = Quad::shape(0);
  const std::uint64_t hash = mix_bytes(mix_bytes(1, quad), shape);
  return shape.kind == Shape::Kind::Image ? mix(hash, static_cast<std::uint64_t>(image)) : hash;
}

bool glyph_reads(const Quad& quad, std::span<const PixelRect> texels) {
  constexpr std::uint32_t mask = 0x7FFF;
  const PixelRect source{static_cast<std::int32_t>(quad.data & mask),
                         static_cast<std::int32_t>((quad.data >> 15U) & mask), quad.width,
                         quad.height};
  return std::ranges::any_of(texels, [&](PixelRect patch) { return overlap(source, patch); });
}

}  // namespace

void DamageTracker::invalidate(const TextureUpdate& update) {
  if (update.kind != TextureUpdate::Kind::Patch) return invalidate(update.texture);
  const auto limit = [](std::int32_t length) { return std::clamp(length, 0, farthest); };
  invalidate(update.texture, {limit(update.offset.x), limit(update.offset.y),
                              limit(update.image.size.x), limit(update.image.size.y)});
}

void DamageTracker::invalidate(TextureId texture) {
  invalidate(texture, {0, 0, farthest, farthest});
}

void DamageTracker::invalidate(TextureId texture, PixelRect texels) {
  // Textures may come and go for hours while a minimised window takes no picture.
  constexpr std::size_t max_textures = 4096;
  if (new_texels_.size() == max_textures) {
    new_texels_.clear();
    all_changed_in_ = picture_ + 1;
  }
  std::vector<PixelRect>& patches = new_texels_[texture];
  if (patches.size() < max_rects) return patches.push_back(texels);
  patches.back() = around(patches.back(), texels);
}

std::uint64_t DamageTracker::advance(const DrawList& ui) {
  ++picture_;
  const Setting setting{ui.size, ui.background, ui.glyph_atlas, ui.color_glyph_atlas};
  if (setting != setting_) all_changed_in_ = picture_;
  setting_ = setting;
  columns_ = tiles_in(ui.size.x);
  const std::size_t tiles = columns_ * tiles_in(ui.size.y);
  hashes_.swap(former_hashes_);
  hashes_.assign(tiles, 0);
  former_hashes_.resize(tiles);
  changed_in_.resize(tiles);

  if (tiles > 0) hash_quads(ui);
  for (std::size_t index = 0; index < tiles; ++index) {
    if (hashes_[index] != former_hashes_[index]) changed_in_[index] = picture_;
  }
  new_texels_.clear();
  return picture_;
}

void DamageTracker::hash_quads(const DrawList& ui) {
  const auto news_of = [&](TextureId texture) {
    const auto found = new_texels_.find(texture);
    return found != new_texels_.end() ? found->second : std::span<const PixelRect>();
  };
  const auto new_glyphs = news_of(ui.glyph_atlas);
  const auto new_color_glyphs = news_of(ui.color_glyph_atlas);
  const std::size_t rows = hashes_.size() / columns_;

  for (const Batch& batch : ui.batches) {
    const bool new_image = !news_of(batch.image).empty();
    const auto reads_new_texels = [&](const Quad& quad) {
      switch (quad.kind()) {
        case Quad::Kind::Box: return false;
        case Quad::Kind::Glyph: return glyph_reads(quad, new_glyphs);
        case Quad::Kind::ColorGlyph: return glyph_reads(quad, new_color_glyphs);
        case Quad::Kind::Shape: break;
      }
      return new_image && shape_of(ui, quad).kind == Shape::Kind::Image;
    };
    for (const Quad& quad : quads_of(ui, batch)) {
      const std::uint64_t hash = hash_of(ui, quad, batch.image);
      const bool changed = !new_texels_.empty() && reads_new_texels(quad);
      const std::size_t left = quad.x / tile;
      const std::size_t right = std::min(tiles_in(quad.x + quad.width), columns_);
      const std::size_t bottom = std::min(tiles_in(quad.y + quad.height), rows);
      for (std::size_t row = quad.y / tile; row < bottom; ++row) {
        for (std::size_t index = row * columns_ + left; index < row * columns_ + right; ++index) {
          hashes_[index] = mix(hashes_[index], hash);
          if (changed) changed_in_[index] = picture_;
        }
      }
    }
  }
}

Damage DamageTracker::since(std::uint64_t picture) const {
  const PixelRect all{0, 0, setting_.size.x, setting_.size.y};
  if (all.empty() || picture >= picture_) return {};
  if (picture < all_changed_in_) return {all};

  Damage damage;
  const auto changed = [&](std::uint64_t last_change) { return last_change > picture; };
  for (std::size_t row = 0; row * columns_ < changed_in_.size(); ++row) {
    const auto tiles = std::span(changed_in_).subspan(row * columns_, columns_);
    for (auto first = std::ranges::find_if(tiles, changed); first != tiles.end();) {
      const auto end = std::find_if_not(first, tiles.end(), changed);
      const PixelRect run{static_cast<std::int32_t>(first - tiles.begin()) * tile_size,
                          static_cast<std::int32_t>(row) * tile_size,
                          static_cast<std::int32_t>(end - first) * tile_size, tile_size};
      add(damage, run.intersect(all));
      first = std::find_if(end, tiles.end(), changed);
    }
  }
  // One pass over the whole list is quicker than several over most of it.
  std::int64_t covered = 0;
  for (const PixelRect& rect : damage) covered += area(rect);
  return covered > area(all) / 8 * 7 ? Damage{all} : damage;
}

DrawList quads_touching(const DrawList& ui, PixelRect area) {
  DrawList part{.size = ui.size,
                .background = ui.background,
                .glyph_atlas = ui.glyph_atlas,
                .color_glyph_atlas = ui.color_glyph_atlas};
  for (const Batch& batch : ui.batches) {
    const auto first = static_cast<std::uint32_t>(part.quads.size());
    for (const Quad& quad : quads_of(ui, batch)) {
      if (!overlap(rect_of(quad), area)) continue;
      part.quads.push_back(quad);
      if (quad.kind() != Quad::Kind::Shape) continue;
      part.quads.back().data = Quad::shape(static_cast<std::uint32_t>(part.shapes.size()));
      part.shapes.push_back(shape_of(ui, quad));
    }
    const std::uint32_t count = static_cast<std::uint32_t>(part.quads.size()) - first;
    if (count > 0) part.batches.push_back({first, count, batch.image});
  }
  return part;
}

}  // namespace zui
