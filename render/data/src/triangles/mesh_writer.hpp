#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "triangles/atlas.hpp"

namespace zui::triangles {

/// Collects one frame's triangles into lists and commands. Its memory is reused from frame to
/// frame.
class MeshWriter {
 public:
  static constexpr std::size_t max_vertices = 0xFFFF;

  void begin(PixelVec size, TextureId first_page);
  std::span<const TriangleList> finish();

  /// The texture of what follows is a page of the atlas, or an image.
  void use_page(TextureId page) { texture_ = page_ = page; }
  void use_image(TextureId image) { texture_ = image; }
  /// Every page has the white texels and the ramp, so these take the last one used.
  void use_any_page() { texture_ = page_; }

  /// Adds triangles, with indices that count from the first of `vertices`.
  void add(std::span<const TriangleVertex> vertices, std::span<const std::uint16_t> indices);
  /// Adds the triangles that join the first vertex to each pair of neighbours after it.
  /// Write the vertices, of which there are at least three, before the next call.
  TriangleVertex* fan(std::size_t vertex_count);
  /// Adds a rectangle that shows the texture from `from` to `to`. Colours run clockwise from the
  /// top left.
  void rect(const PixelRect& rect, Vec2 from, Vec2 to, const std::array<Color, 4>& colors);
  /// Adds a rectangle with no texture.
  void fill(const PixelRect& rect, const std::array<Color, 4>& colors);
  /// Adds a piece of the atlas, one texel to a pixel.
  void piece(const PixelRect& rect, const Place& place, Color color);

 private:
  /// Where a list starts.
  struct Start {
    std::size_t vertex = 0;
    std::size_t index = 0;
    std::size_t command = 0;
  };
  struct Room {
    TriangleVertex* vertices;
    std::uint16_t* indices;
    std::size_t first_vertex;
  };

  Room append(std::size_t vertex_count, std::size_t index_count);

  // These two only grow. The counts say how much of them is in use.
  std::vector<TriangleVertex> vertices_;
  std::vector<std::uint16_t> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::vector<TriangleCommand> commands_;
  std::vector<Start> starts_;
  std::vector<TriangleList> lists_;
  PixelRect window_{};
  TextureId texture_{};
  TextureId page_{};
};

}  // namespace zui::triangles
