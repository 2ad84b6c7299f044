#pragma once

// From the caller's samples to the few that a view needs, which the plot owns.

#include <vector>

#include "plots/scan.hpp"

namespace zui::detail {

/// What is known of a series' X values. It grows as samples are added.
struct XScan {
  std::size_t count = 0;  ///< How many samples have been looked at.
  bool sorted = true;
  AxisRange range{};
  /// If they are sorted, the samples from `begin` to `end` have a place on the axis.
  std::size_t begin = 0;
  std::size_t end = 0;

  void extend(const Samples& xs, std::size_t size, double floor);
};

/// The samples of one line that are drawn, in their order.
struct KeptSamples {
  std::vector<double> xs;
  std::vector<double> ys;
  /// Where each is in the caller's data. If this is empty, they are a run from `first`.
  std::vector<std::size_t> indices;
  std::size_t first = 0;
  /// The extremes of each whole block of the caller's Y values, for data that has a version.
  std::vector<AxisRange> blocks;
  std::vector<std::array<std::uint8_t, 2>> places;  ///< Of those extremes, in their blocks.

  std::size_t size() const { return xs.size(); }
  std::size_t index(std::size_t at) const { return indices.empty() ? first + at : indices[at]; }
  void clear();
  void add(std::size_t index, double x, double y);
  void forget_blocks();
  void extend_blocks(const Samples& values, std::size_t count, double floor);
};

/// The views of one axis for which a reduction is right.
struct Coverage {
  AxisRange values{-infinite, infinite};
  /// The map by whose pixels samples were merged, if any were.
  std::optional<AxisMap> merged_by{};

  bool serves(const AxisMap& map) const;
};

/// The data of a line, and the view that it is reduced for, in physical pixels.
struct Reduction {
  const Samples& xs;
  const Samples& ys;
  const XScan& scan;
  AxisMap x{};
  double y_floor = 0;
};

/// Keeps the first, lowest, highest and last of each run of samples in one pixel column. Of sorted
/// samples it reads only those in view, and their two neighbours.
Coverage reduce_line(const Reduction& data, KeptSamples& kept);

/// Points are left out only beyond this many.
inline constexpr std::size_t crowd_of_points = 20'000;

/// Keeps the first sample in each square of `cell` pixels. `taken` is scratch space.
std::array<Coverage, 2> reduce_points(const Reduction& data, const AxisMap& y, double cell,
                                      std::vector<bool>& taken, KeptSamples& kept);

/// A histogram's bins.
struct Bins {
  double start = 0;
  double width = 1;
  std::vector<double> counts{};

  void count(const Samples& values, int wanted);
  Samples centers() const { return Samples::evenly(counts.size(), start + width / 2, width); }
};

}  // namespace zui::detail
