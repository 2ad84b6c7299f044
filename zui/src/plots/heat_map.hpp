#pragma once

#include <vector>

#include <zui/ui/widgets/plots.hpp>

#include "plots/figure.hpp"

namespace zui::detail {

/// The cells of a heat map along one axis.
struct HeatAxis {
  std::size_t count = 0;
  AxisRange range{};
  /// The part that is drawn: `blocks` blocks of `pooled` cells each, from cell `first` on.
  std::size_t first = 0;
  std::size_t pooled = 1;
  std::size_t blocks = 0;

  double edge(std::size_t cell) const;
  double center(std::size_t cell) const { return edge(cell) / 2 + edge(cell + 1) / 2; }
  /// The cell that holds `value`, or the nearest.
  std::size_t cell_at(double value) const;
  /// The first cell of a block, or for the one after the last, the end.
  std::size_t start_of(std::size_t block) const { return std::min(count, first + block * pooled); }
  /// Chooses the part to draw in `map`, which is in physical pixels, with blocks at least
  /// `least_pixels` wide, and `margin` views more on each side.
  Coverage choose(const AxisMap& map, double margin, double least_pixels);
};

/// A grid of values, reduced to about one colour for each pixel in view.
class HeatMap {
 public:
  HeatAxis x;
  HeatAxis y;
  HeatMapOptions options;
  AxisRange values{};  ///< Of the data.

  /// Finds the range of the values.
  void scan(const Samples& samples);
  /// The values of the first and the last colour.
  AxisRange color_range() const;
  /// Where a cell is in the caller's data. Rows are counted from the bottom.
  std::size_t index_of(std::size_t column, std::size_t row) const;
  /// Of the cells in each block, shows the one furthest from the mean, so no spike or dip is lost.
  std::array<Coverage, 2> reduce(Ui& ui, const Samples& samples, const Stage& stage,
                                 bool versioned);
  void draw(Painter& painter, const AxisMap& x_map, const AxisMap& y_map) const;

 private:
  void pool(const Samples& samples);
  void upload(Ui& ui, const Stage& stage);

  double mean_ = 0;
  /// A colour for each block, from the bottom row up.
  std::vector<Color> colors_;
  std::vector<double> lows_;
  std::vector<double> highs_;
  /// Many blocks are drawn as one image, which is sent again only when it changes.
  bool textured_ = false;
  Texture texture_;
  std::vector<Color> uploaded_;
  std::array<std::size_t, 3> uploaded_shape_{};
};

/// The evenly spaced colours that a map blends between.
std::span<const Color> color_stops(ColorMap map);

}  // namespace zui::detail
