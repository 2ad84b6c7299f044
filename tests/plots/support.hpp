#pragma once

#include <limits>
#include <vector>

#include <zui/ui/widgets/plots.hpp>

#include "widgets/support.hpp"

namespace zui::test {

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinite = std::numeric_limits<double>::infinity();

inline std::vector<Shape> shapes_of(const Harness& h, Shape::Kind kind) {
  std::vector<Shape> shapes = h.output().frame.ui.shapes;
  std::erase_if(shapes, [&](const Shape& shape) { return shape.kind != kind; });
  return shapes;
}

/// The quads that have this colour.
inline std::vector<Quad> ink_of(const Harness& h, Color color = series_color({}, 0)) {
  std::vector<Quad> ink;
  for (const Quad& quad : h.output().frame.ui.quads) {
    if (quad.color == color) ink.push_back(quad);
  }
  return ink;
}

}  // namespace zui::test
