#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/render_data/triangles.hpp>

namespace zui::triangles {

/// The smallest rectangle around both. `a` may be empty.
PixelRect unite(const PixelRect& a, const PixelRect& b);

/// Keeps the pixels of every uploaded texture, and sends a renderer those that are drawn as images.
/// Glyph atlases are kept too, and only read from.
class Images {
 public:
  struct Entry {
    /// Empty for one of the host's.
    Image image{};
    /// Changes whenever a texel that mark_read() has returned does, which makes its copies stale.
    std::uint64_t revision = 0;
    std::vector<bool> read{};
    /// What the renderer has not been sent yet.
    PixelRect changed{};
    bool created = false;
    bool drawn = false;
    /// The last notice's pixels, if the image is Alpha8.
    std::vector<std::uint8_t> expanded{};

    /// Returns the texel nearest to `at`, and notes that it has been copied.
    Color mark_read(PixelVec at);
  };

  void apply(const TextureUpdate& update);
  void set_host_texture(TextureId texture);
  /// Null if there is no such texture.
  Entry* find(TextureId texture);
  /// Makes sure that the renderer will have `texture`. Returns null if there is no such texture.
  const Entry* draw(TextureId texture);
  /// Like draw(), for a chequerboard that takes this ID.
  const Entry& draw_placeholder(TextureId texture);
  void end_frame(std::vector<TextureNotice>& notices);
  void forget_textures();

  void warn(std::string text);
  std::vector<std::string> take_warnings();

 private:
  /// Warns of a failure, and returns false for one.
  bool accept(const Result<>& checked);
  void erase(TextureId texture);
  void patch(const TextureUpdate& update);

  std::unordered_map<TextureId, Entry> entries_;
  std::vector<TextureId> destroyed_;
  /// The textures that this frame draws.
  std::vector<TextureId> drawn_;
  std::uint64_t revisions_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace zui::triangles
