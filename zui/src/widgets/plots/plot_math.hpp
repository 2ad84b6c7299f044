#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <vector>

#include <zui/ui/widgets/plots.hpp>

namespace zui::detail {

/// The span of some values. It starts empty.
struct Bounds {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool empty() const { return !(low <= high); }
  /// Values are held within ±1e300, so that any difference of two is finite.
  void add(double value);
  /// Wide enough to divide by: a single value gets room round it, and nothing becomes 0 to 1.
  Bounds widened() const;
};

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least);

/// A number's text, without allocating.
class ShortText {
 public:
  ShortText() = default;
  /// With as many digits as tell it from a neighbour `step` away.
  ShortText(double value, double step);
  /// With about six significant digits, and whole numbers in full.
  explicit ShortText(double value);
  /// The same, with more digits where all the values in `among` start alike.
  ShortText(double value, const Bounds& among);

  void append(std::string_view text);
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 40> bytes_{};
  std::size_t size_ = 0;
};

struct Axis {
  double low = 0;
  double high = 1;
  double step = 1;

  /// Where `value` lies, from 0 at `low` to 1 at `high`. Far outside, it stays at a distance.
  float part(double value) const;
  /// The ticks are the multiples of `step` from `low` to `high`.
  int tick_count() const;
  double tick(int index) const;
  /// Large ticks are written with k, M, G or T.
  ShortText label(int index) const;
};

/// A sample that is drawn, or with a NaN, a gap.
struct PlotPoint {
  std::size_t index = 0;
  double value = 0;
};

/// Replaces `points` with the lowest and highest sample of each of `columns` equal runs, in their
/// order, and adds them to `bounds`. A run with no sample gives a gap.
void reduce(const Samples& values, std::size_t columns, std::vector<PlotPoint>& points,
            Bounds& bounds);

struct Bins {
  double start = 0;
  double width = 1;
  std::vector<double> counts{};
};

void count_into_bins(const Samples& values, int wanted, Bins& bins);

}  // namespace zui::detail
