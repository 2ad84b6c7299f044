#pragma once

#include <array>
#include <unordered_map>

#include "atlas.hpp"
#include "rasterizer.hpp"

namespace zui::detail {

/// Text is placed to a quarter of a pixel, with an image for each of these phases.
inline constexpr std::size_t phase_count = 4;

/// A position along a line, rounded to what the glyph images can show.
struct Subpixel {
  explicit constexpr Subpixel(Fixed x) : quarters((x + fixed_one / 8) >> 14) {}
  constexpr std::int64_t pixel() const { return quarters >> 2; }
  constexpr std::size_t phase() const { return static_cast<std::size_t>(quarters & 3); }

  std::int64_t quarters;
};

/// The glyphs that have been drawn, and the atlases that hold them.
///
/// Glyphs are evicted all at once. That leaves no holes, and needs no record of use on the hot
/// path; the glyphs still wanted are drawn again in the next frame.
class GlyphCache {
 public:
  /// The glyph's quad, relative to its origin. It has no width if the glyph is blank or found no
  /// room.
  GlyphQuad get(const Font& font, GlyphId glyph, float pixels, std::size_t phase);

  /// Whether evicting now would help: much has piled up, or a glyph has just found no room.
  bool crowded() const;
  /// Whether any glyph has found no room since the last eviction.
  bool overflowed() const { return overflowed_; }
  /// Whether some of the glyphs are older than this frame.
  bool has_history() const { return !fresh_; }

  void begin_frame(bool evict);
  std::uint64_t generation() const { return generation_; }
  std::span<const AtlasChange> take_changes();

 private:
  struct Key {
    const Font* font;
    GlyphId glyph;
    /// The size in 1/64 pixels, times phase_count, plus the phase.
    std::uint32_t variant;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  GlyphQuad store(const GlyphImage& image);
  float fullness() const;

  Rasterizer rasterizer_;
  std::unordered_map<Key, GlyphQuad, Hash> quads_;
  Atlas coverage_{false};
  Atlas colors_{true};
  std::array<AtlasChange, 2> changes_{};
  std::uint64_t generation_ = 0;
  /// How full the first frame after an eviction left the cache: what one frame needs.
  float working_set_ = 0;
  bool fresh_ = true;
  bool grew_ = false;
  bool overflowed_ = false;
};

}  // namespace zui::detail
