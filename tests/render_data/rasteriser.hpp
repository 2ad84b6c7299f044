#pragma once

#include <array>
#include <map>
#include <vector>

#include <zui/render_data/triangles.hpp>

namespace zui::test {

/// A renderer that knows only docs/own-renderer.md, and throws where a frame breaks its rules. Like
/// a GPU, it rounds vertices to 1/256 of a pixel and fills by the top-left rule. Its sampler
/// repeats.
class Rasteriser {
 public:
  /// Premultiplied red, green, blue and alpha, from 0 to 1.
  using Pixel = std::array<double, 4>;

  void apply(const TriangleFrame& frame);
  /// Applies the notices, and draws over a transparent picture.
  void draw(const TriangleFrame& frame);
  const Pixel& at(int x, int y) const { return pixels_.at(index_of(x, y)); }
  double alpha(int x, int y) const { return at(x, y)[3]; }

  std::map<TextureId, Image> textures;

 private:
  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) +
           static_cast<std::size_t>(x);
  }
  void triangle(std::array<TriangleVertex, 3> corners, const Image& texture,
                const PixelRect& scissor);

  PixelVec size_{};
  std::vector<Pixel> pixels_;
};

}  // namespace zui::test
