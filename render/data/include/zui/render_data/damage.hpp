#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <zui/render_data/draw_list.hpp>
#include <zui/render_data/texture.hpp>

namespace zui {

/// The parts of a picture that must be drawn again: a few rectangles that do not overlap.
using Damage = std::vector<PixelRect>;

/// Finds where a UI's picture differs from any earlier one, for a renderer that keeps its images.
///
/// It holds a 64-bit hash, for each tile of the window, of the quads that touch that tile, in their
/// order. So its time is linear in the quads and their area, wherever quads come or go in the list.
class DamageTracker {
 public:
  /// The side of a tile, in physical pixels.
  static constexpr std::int32_t tile_size = 16;
  /// The most rectangles in a Damage.
  static constexpr std::size_t max_rects = 16;

  /// Notes an update that the next picture will show.
  void invalidate(const TextureUpdate& update);
  /// Notes that the next picture will find other pixels in `texture`, as in a scene view.
  void invalidate(TextureId texture);
  /// Takes the next picture, and returns its number: 1, then 2, and so on.
  std::uint64_t advance(const DrawList& ui);
  /// What to draw of the last picture, in an image that holds `picture`. For an image that holds
  /// none, pass 0.
  Damage since(std::uint64_t picture) const;

 private:
  /// What all of the picture depends on.
  struct Setting {
    PixelVec size{};
    Color background{};
    TextureId glyph_atlas{};
    TextureId color_glyph_atlas{};

    friend bool operator==(const Setting&, const Setting&) = default;
  };

  void invalidate(TextureId texture, PixelRect texels);
  void hash_quads(const DrawList& ui);

  Setting setting_;
  std::uint64_t picture_ = 0;
  /// The last picture that differed everywhere.
  std::uint64_t all_changed_in_ = 1;
  std::size_t columns_ = 0;
  /// These three have an entry for each tile, row by row.
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint64_t> former_hashes_;
  std::vector<std::uint64_t> changed_in_;
  std::unordered_map<TextureId, std::vector<PixelRect>> new_texels_;
};

/// The quads of `ui` that touch `area`, with their shapes and batches. They are not clipped, so
/// draw them with `area` as the scissor.
DrawList quads_touching(const DrawList& ui, PixelRect area);

}  // namespace zui
