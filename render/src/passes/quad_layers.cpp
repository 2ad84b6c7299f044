#include "passes/quad_layers.hpp"

#include <algorithm>
#include <numeric>

namespace zui::render {
namespace {

// The highest layer so far in each small square of the target.
class LayerMap {
 public:
  explicit LayerMap(PixelVec size)
      : columns_(cells_in(size.x)), rows_(cells_in(size.y)), cells_(columns_ * rows_) {}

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
    const std::size_t left = quad.x / cell_size;
    const std::size_t right = std::min(cells_in(quad.x + quad.width), columns_);
    const std::size_t bottom = std::min(cells_in(quad.y + quad.height), rows_);
    for (std::size_t row = quad.y / cell_size; row < bottom && left < right; ++row) {
      visit(std::span(cells_).subspan(row * columns_ + left, right - left));
    }
  }

  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace

QuadLayers sort_into_layers(std::span<const Quad> quads, PixelVec size,
                            FunctionRef<unsigned(const Quad&)> layers_for) {
  QuadLayers result{.quads = std::vector<Quad>(quads.size())};
  LayerMap map(size);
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
