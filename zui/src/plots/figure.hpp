#pragma once

// From kept samples to the shapes that draw them.

#include <vector>

#include <zui/ui/paint.hpp>

#include "plots/reduce.hpp"

namespace zui::detail {

/// `map` in physical pixels.
AxisMap scaled(AxisMap map, float scale);
bool same_place(const AxisMap& a, const AxisMap& b);

/// The data's area, and how values map to it, in physical pixels.
struct Stage {
  AxisMap x{};
  AxisMap y{};
  float scale = 1;

  /// Very far places are brought nearer. One that is missing is NaN.
  Vec2d place(double x_value, double y_value) const;
  /// The row of zero, or on a Log axis the bottom, kept near the area.
  float baseline() const { return y.clamped_pixel(0); }
};

/// Lines are cut this far outside the stage, in physical pixels.
inline constexpr double stage_margin = 64;
/// How far a stroke may stray from the samples that it leaves out, in physical pixels.
inline constexpr float stroke_tolerance = 0.2F;

/// Some consecutive samples, in physical pixels. Its loops have a fixed length and no branches, so
/// that the compiler uses vectors.
struct Stretch {
  static constexpr std::size_t segments = 64;
  using Places = std::array<float, segments + 1>;

  Places xs;
  Places ys;

  Vec2 operator[](std::size_t at) const { return {xs[at], ys[at]}; }
  /// Takes the samples from `first` on, and returns whether all lie on the stage or its margin.
  bool place(const Stage& stage, const KeptSamples& kept, std::size_t first);
  /// Whether sorted samples are so close and so jagged that a stroke would show no more than the
  /// columns that it covers.
  bool is_rough() const;
  bool skips_columns() const;
  /// The next point, or a later one if those between lie on the way to it.
  std::size_t straight_from(std::size_t at) const;
};

/// The span of each pixel column that something covers.
class Envelope {
 public:
  void reset(const Stage& stage);
  /// Adds what a straight line covers. Its ends lie on the stage or within its margin.
  void add(Vec2 from, Vec2 to);
  /// The same for sorted samples that lie right of all before them.
  void add(const Stretch& stretch);
  /// Stretches each column that is covered to reach `y`.
  void reach(float y);
  /// Keeps the columns that both cover, with the span of both.
  void join(const Envelope& other);
  /// Adds rectangles, in logical pixels, for a pen `thickness` physical pixels wide, or with zero,
  /// for just what is covered. It uses the envelope up.
  void trace(int thickness, float scale, std::vector<Rect>& rects);

 private:
  void add_dense(const Stretch::Places& xs, const Stretch::Places& ys);
  std::size_t column_of(float x) const { return static_cast<std::size_t>(x - left_); }

  float left_ = 0;
  std::vector<float> tops_;
  std::vector<float> bottoms_;
};

/// What one series draws, in logical pixels.
class Figure {
 public:
  void clear();
  void add_line(const Stage& stage, const KeptSamples& kept, float width, bool sorted);
  /// The last value holds until `end`.
  void add_steps(const Stage& stage, const KeptSamples& kept, float width, double end);
  /// Shades the area between a line, or with `steps_end` steps, and zero.
  void add_shade(const Stage& stage, const KeptSamples& kept, std::optional<double> steps_end);
  void add_band(const Stage& stage, const KeptSamples& lows, const KeptSamples& highs);
  void add_dots(const Stage& stage, const KeptSamples& kept, float size);
  /// Each bar covers `slot` around its X value.
  void add_bars(const Stage& stage, const KeptSamples& kept, AxisRange slot);

  void draw(Painter& painter, Color color) const;

 private:
  class Pen;

  void rasterize(const Stage& stage, int thickness);

  /// A point that is NaN is a gap.
  std::vector<Vec2> path_;
  float path_width_ = 1;
  std::vector<Rect> solid_;
  std::vector<Rect> shade_;
  std::vector<Rect> rounded_;
  Corners corners_;
  /// Bars that hang below this row have their round corners at the bottom.
  float baseline_ = 0;

  Envelope envelope_;
  Envelope other_envelope_;
  std::vector<std::uint64_t> mask_;
};

}  // namespace zui::detail
