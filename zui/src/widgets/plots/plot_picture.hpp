#pragma once

// The parts of a plot that are painted. Each call paints on the current box, the data's area.

#include <span>

#include "widgets/plots/plot_math.hpp"

namespace zui::detail {

/// How samples map to the data's area.
struct PlotScale {
  Axis x{};
  Axis y{};
  double x_start = 0;
  double x_step = 1;

  double x_of(std::size_t index) const { return x_start + static_cast<double>(index) * x_step; }
  /// From (0, 0) at the top left to (1, 1).
  Vec2 place(const PlotPoint& point) const {
    return {x.part(x_of(point.index)), 1 - y.part(point.value)};
  }
};

TextStyle tick_style(const Theme& theme);
float widest_label(Ui& ui, const Axis& axis);

/// Grid lines, with labels just outside the area.
void paint_axes(Ui& ui, const PlotScale& scale, bool with_x);
void paint_line(Ui& ui, const PlotScale& scale, std::span<const PlotPoint> points, Color color);
/// `fill` is the part of its slot that each bar takes.
void paint_bars(Ui& ui, const PlotScale& scale, std::span<const PlotPoint> points, Color color,
                float fill);
/// A band of that part of the area's width, or a line if it is thin.
void paint_cursor(Ui& ui, float x, float width);
void paint_marker(Ui& ui, Vec2 place, Color color);

}  // namespace zui::detail
