#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/ui/paint.hpp>

namespace zui::detail {

/// Memory that painting paths reuses, so that a steady frame allocates none.
struct PathScratch {
  struct Edge {
    double top = 0;
    double bottom = 0;
    double x_at_top = 0;
    double slope = 0;
    int winding = 0;
    /// Where it crosses the line being sampled.
    double x = 0;
  };

  std::vector<Vec2> points;
  std::vector<Edge> edges;
  std::vector<Edge> active;
  /// For each pixel of a row, its coverage less that of the pixel before; and where that may not be
  /// zero.
  std::vector<std::int32_t> steps;
  std::vector<std::uint32_t> stepped;
};

/// Appends the points after `from` of a polyline that keeps within a tenth of a unit of the curve.
void flatten_cubic(std::vector<Vec2>& points, Vec2 from, Vec2 first, Vec2 second, Vec2 to);

/// Calls `visit` with each contour in `points`, flattened and in physical pixels.
void for_each_contour(const Path& path, const PathPlacement& placement, float scale,
                      std::vector<Vec2>& points, FunctionRef<void(bool closed)> visit);

}  // namespace zui::detail
