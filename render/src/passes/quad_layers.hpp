#pragma once

#include <array>
#include <span>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/draw_list.hpp>

namespace zui::render {

/// Quads in an order that gives the same picture, as a few layers that are each drawn at once.
struct QuadLayers {
  static constexpr std::uint8_t count = 3;

  std::vector<Quad> quads{};
  std::array<std::uint32_t, count> sizes{};
};

/// Puts each quad in the lowest layer that suits it and is not under an earlier quad that it
/// touches. `layers_for` gives a bit for each layer that suits, always with the last. Only pixels
/// within `area` count.
QuadLayers sort_into_layers(std::span<const Quad> quads, PixelRect area,
                            FunctionRef<unsigned(const Quad&)> layers_for);

}  // namespace zui::render
