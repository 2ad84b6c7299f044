#include "passes/quad_layers.hpp"

#include <algorithm>
#include <numeric>

namespace zui::render {
namespace {

// The highest layer so far in each small square of an area.
class LayerMap {
 public:
  explicit LayerMap(PixelRect area)
      : area_(area), columns_(cells_in(area.width)), cells_(columns_ * cells_in(area.height)) {}

  std::uint8_t add(const Quad& quad, unsigned suitable) {
    std::uint8_t layer = 0;
    for_each_row(quad, [&](std::span<std::uint8_t> row) {
      for (const std::uint8_t below : row) layer = std::max(layer, below);
    });
    while (((suitable >> layer) & 1U) == 0) ++layer;
    if (layer > 0) {
      for_each_row(quad, [&](std::span<std::uint8_t> row) { std::ranges::fill(row, layer); });
    }
    return layer;
  }

 private:
  static constexpr std::size_t cell_size = 4;

  static std::size_t cells_in(int pixels) {
    return (static_cast<std::size_t>(pixels) + cell_size - 1) / cell_size;
  }

  template <class Visit>
  void for_each_row(const Quad& quad, Visit visit) {
    const PixelRect part = area_.intersect({quad.x, quad.y, quad.width, quad.height});
    if (part.empty()) return;
    const std::size_t left = static_cast<std::size_t>(part.x - area_.x) / cell_size;
    const std::size_t top = static_cast<std::size_t>(part.y - area_.y) / cell_size;
    const std::size_t right = cells_in(part.right() - area_.x);
    const std::size_t bottom = cells_in(part.bottom() - area_.y);
    for (std::size_t row = top; row < bottom; ++row) {
      visit(std::span(cells_).subspan(row * columns_ + left, right - left));
    }
  }

  PixelRect area_;
  std::size_t columns_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace

QuadLayers sort_into_layers(std::span<const Quad> quads, PixelRect area,
                            FunctionRef<unsigned(const Quad&)> layers_for) {
  QuadLayers result{.quads = std::vector<Quad>(quads.size())};
  LayerMap map(area);
  std::vector<std::uint8_t> layers(quads.size());
  for (std::size_t index = 0; index < quads.size(); ++index) {
    layers[index] = map.add(quads[index], layers_for(quads[index]));
    ++result.sizes[layers[index]];
  }
  std::array<std::uint32_t, QuadLayers::count> next{};
  std::exclusive_scan(result.sizes.begin(), result.sizes.end(), next.begin(), 0U);
  for (std::size_t index = 0; index < quads.size(); ++index) {
    result.quads[next[layers[index]]++] = quads[index];
  }
  return result;
}

}  // namespace zui::render
