#pragma once

// The loops that touch every sample. Those for long arrays read four parts at once, since memory
// then delivers about twice as fast.

#include <algorithm>
#include <array>

#include <zui/ui/widgets/axis.hpp>
#include <zui/ui/widgets/plot_samples.hpp>

namespace zui::detail {

inline constexpr double infinite = std::numeric_limits<double>::infinity();
/// Samples are read, and their extremes are remembered, this many at a time.
inline constexpr std::size_t block_size = 256;

/// A value has a place on an axis if it is finite and above this.
inline double floor_of(bool log) { return log ? 0 : -infinite; }
inline bool has_place(double value, double floor) { return value > floor && value < infinite; }

/// The range of the values that have a place.
AxisRange extent(std::span<const double> values, double floor);
/// The index of the first `value`, or zero if there is none.
std::size_t place_of(std::span<const double> values, double value);
/// Whether none of these samples is NaN or less than the one before it.
bool rises(const Samples& samples, std::size_t begin, std::size_t end);
/// The extent() of as many whole blocks, from block `first` on, as `out` holds.
void block_extents(const Samples& samples, std::size_t first, std::span<AxisRange> out,
                   double floor);

/// Calls `visit(first, values)` for the samples from `begin` to `end`, a block at a time.
template <class Visit>
void each_block(const Samples& samples, std::size_t begin, std::size_t end, Visit visit) {
  std::array<double, block_size> buffer;
  for (std::size_t count = 0; begin < end; begin += count) {
    count = std::min(block_size, end - begin);
    visit(begin, samples.read(begin, std::span(buffer).first(count)));
  }
}

AxisRange extent(const Samples& samples, std::size_t begin, std::size_t end, double floor);

/// The first index from `begin` to `end` whose sample is not below `value`, or else `end`. The
/// samples are sorted, and the search is fastest if the answer is near `guess`.
std::size_t first_from(const Samples& sorted, std::size_t begin, std::size_t end, double value,
                       std::size_t guess = 0);
/// Likewise the first whose sample is above `value`.
std::size_t first_after(const Samples& sorted, std::size_t begin, std::size_t end, double value);

}  // namespace zui::detail
