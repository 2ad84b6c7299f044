#pragma once

#include <cstddef>

#include <zui/render_data/draw_list.hpp>

namespace zui::triangles {

/// A Shape in its colours, evaluated on the CPU. It is the twin of shaders/ui.frag.
class Figure {
 public:
  Figure(const Shape& shape, Color color);

  const Shape& shape() const { return shape_; }
  Color color() const { return color_; }
  bool has_gradient() const { return ramp_ != Vec2{}; }

  /// How much of the pixel with this centre is covered, from 0 to 1.
  float coverage(Vec2 p) const;
  /// The colour at a point, before coverage.
  Color color_at(Vec2 p) const;

  /// True only if no pixel of `cell` is touched.
  bool misses(const PixelRect& cell) const;
  /// True only if every pixel of `cell` is covered whole.
  bool fills(const PixelRect& cell) const;
  /// Whether interpolating the colours of the cell's corners gives the colours inside it.
  bool interpolates(const PixelRect& cell) const;

 private:
  float box_distance(Vec2 p) const;
  float box_edge(float distance) const;
  float box_reach() const;
  float segment_distance(Vec2 p, float* along = nullptr) const;
  float segment_coverage(Vec2 p) const;
  float arc_distance(Vec2 p) const;
  float side_coverage(Vec2 p, std::size_t side) const;
  float stroke_coverage(float distance) const;
  float progress(Vec2 p) const;

  Shape shape_;
  Color color_;
  Vec2 ramp_{};
  /// An arc's middle direction, and its end once that is turned to +X.
  Vec2 arc_middle_{};
  Vec2 arc_end_{};
};

/// False if a number of `shape` is not finite, or its kind is unknown.
bool drawable(const Shape& shape);

inline bool has_gradient(const Shape& shape) {
  return shape.gradient[0] != shape.gradient[2] || shape.gradient[1] != shape.gradient[3];
}

inline Vec2 pixel_center(std::int32_t x, std::int32_t y) {
  return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

/// Rounds a value from 0 to 255.
inline std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(static_cast<int>(value * 2 + 1) / 2);
}

inline Color covered(Color color, float coverage) {
  return {color.r, color.g, color.b, to_byte(static_cast<float>(color.a) * coverage)};
}

}  // namespace zui::triangles
