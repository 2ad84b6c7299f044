#include "plots/reduce.hpp"

#include <cmath>

#include <zui/base/detail/prefetch.hpp>

#include "plots/axis_math.hpp"

namespace zui::detail {
namespace {

/// Merging keeps up to this many samples in a column, so it gains nothing where there are fewer.
constexpr double kept_in_column = 4;

void copy(const Samples& from, std::size_t first, std::size_t count, std::vector<double>& to) {
  to.resize(count);
  if (count == 0) return;
  const std::span<const double> values = from.read(first, to);
  if (values.data() != to.data()) std::copy_n(values.data(), count, to.data());
}

void keep_all(const Reduction& data, std::size_t begin, std::size_t end, KeptSamples& kept) {
  copy(data.xs, begin, end - begin, kept.xs);
  copy(data.ys, begin, end - begin, kept.ys);
  kept.indices.clear();
  kept.first = begin;
}

/// Keeps the first, lowest, highest and last sample of each run that it is given, in rising order.
class RunKeeper {
 public:
  /// No run goes beyond `end`.
  RunKeeper(const Reduction& data, KeptSamples& kept, std::size_t end)
      : data_(data),
        kept_(kept),
        whole_blocks_(end / block_size),
        stored_xs_(data.xs.doubles()),
        stored_ys_(data.ys.doubles()) {
    kept.clear();
  }

  void keep(std::size_t begin, std::size_t end) {
    keep_one(begin);
    if (end - begin > 2) keep_extremes(begin, end);
    keep_one(end - 1);
  }

  /// Reads the X values, which have had time to reach the cache.
  void finish() {
    kept_.xs.resize(kept_.indices.size());
    std::ranges::transform(kept_.indices, kept_.xs.begin(), [&](std::size_t at) {
      return stored_xs_.empty() ? data_.xs[at] : stored_xs_[at];
    });
  }

 private:
  void keep_one(std::size_t at) {
    if (!kept_.indices.empty() && kept_.indices.back() == at) return;
    kept_.indices.push_back(at);
    kept_.ys.push_back(stored_ys_.empty() ? data_.ys[at] : stored_ys_[at]);
    if (at < stored_xs_.size()) prefetch(&stored_xs_[at]);
  }

  /// Finds the blocks that hold the extremes, and then their places there.
  void keep_extremes(std::size_t begin, std::size_t end) {
    const auto length_at = [&](std::size_t at) {
      return std::min(block_size - at % block_size, end - at);
    };
    const auto read = [&](std::size_t at) {
      return data_.ys.read(at, std::span(buffer_).first(length_at(at)));
    };
    AxisRange range;
    std::size_t low = begin;
    std::size_t high = begin;
    const auto take = [&](std::size_t at, AxisRange part) {
      // Arithmetic, since a branch on noisy data is mispredicted half of the time.
      low += (at - low) * static_cast<std::size_t>(part.low < range.low);
      high += (at - high) * static_cast<std::size_t>(part.high > range.high);
      range.low = part.low < range.low ? part.low : range.low;
      range.high = part.high > range.high ? part.high : range.high;
    };
    std::size_t next = begin;
    if (next % block_size != 0)
      take(begin, extent(read(std::exchange(next, next + length_at(next))), data_.y_floor));
    for (; next + block_size <= end; next += block_size) take(next, block(next / block_size));
    if (next < end) take(next, extent(read(next), data_.y_floor));
    const auto place = [&](std::size_t at, double value, std::size_t side) -> std::size_t {
      const bool known = length_at(at) == block_size && at / block_size < kept_.places.size();
      return known ? kept_.places[at / block_size][side] : place_of(read(at), value);
    };
    low += place(low, range.low, 0);
    high += place(high, range.high, 1);
    keep_one(std::min(low, high));
    keep_one(std::max(low, high));
  }

  AxisRange block(std::size_t index) {
    if (index < kept_.blocks.size()) return kept_.blocks[index];
    if (index >= ahead_end_) {
      ahead_begin_ = index;
      ahead_end_ = std::min(index + ahead_.size(), whole_blocks_);
      block_extents(data_.ys, index, std::span(ahead_).first(ahead_end_ - index), data_.y_floor);
    }
    return ahead_[index - ahead_begin_];
  }

  const Reduction& data_;
  KeptSamples& kept_;
  std::size_t whole_blocks_;
  std::span<const double> stored_xs_;
  std::span<const double> stored_ys_;
  /// The extents of the next few blocks, whose samples are then still in the processor's cache.
  std::array<AxisRange, 256> ahead_;
  std::size_t ahead_begin_ = 0;
  std::size_t ahead_end_ = 0;
  std::array<double, block_size> buffer_;
};

Coverage reduce_sorted(const Reduction& data, KeptSamples& kept) {
  const XScan& scan = data.scan;
  const std::size_t begin = first_from(data.xs, scan.begin, scan.end, data.x.range.low);
  const std::size_t end = first_after(data.xs, begin, scan.end, data.x.range.high);
  const std::size_t outer_begin = begin - (begin > scan.begin ? 1 : 0);
  const std::size_t outer_end = end + (end < scan.end ? 1 : 0);
  Coverage coverage;
  if (outer_begin > scan.begin) coverage.values.low = data.xs[outer_begin];
  if (outer_end < scan.end) coverage.values.high = data.xs[outer_end - 1];
  if (static_cast<double>(end - begin) <= kept_in_column * data.x.length()) {
    keep_all(data, outer_begin, outer_end, kept);
    return coverage;
  }

  RunKeeper runs(data, kept, outer_end);
  const std::span<const double> xs = data.xs.doubles();
  if (outer_begin < begin) runs.keep(outer_begin, begin);
  for (std::size_t at = begin, count = 0; at < end; at += count) {
    const double edge = data.x.value(std::floor(data.x.pixel(data.xs[at])) + 1);
    const std::size_t next = edge > data.xs[at] ? first_from(data.xs, at, end, edge, at + count)
                                                : first_after(data.xs, at, end, data.xs[at]);
    count = std::max<std::size_t>(next - at, 1);
    if (at + 5 * count < xs.size()) prefetch(&xs[at + 5 * count]);
    runs.keep(at, at + count);
  }
  if (end < outer_end) runs.keep(end, outer_end);
  runs.finish();
  coverage.merged_by = data.x;
  return coverage;
}

Coverage reduce_unsorted(const Reduction& data, KeptSamples& kept) {
  RunKeeper runs(data, kept, data.scan.count);
  // A margin lets a view that has moved a little use the same samples.
  const double margin = std::ceil(data.x.length() / 8);
  const double left = data.x.start - margin;
  const double right = data.x.end + margin;
  const double x_floor = floor_of(data.x.log);
  double column = 0;
  std::size_t run = 0;
  each_block(data.xs, 0, data.scan.count, [&](std::size_t at, std::span<const double> xs) {
    for (const double x : xs) {
      const double next = has_place(x, x_floor)
                              ? std::floor(std::clamp(data.x.pixel(x), left - 1, right))
                              : infinite;
      if (next != column && at > run) runs.keep(std::exchange(run, at), at);
      column = next;
      ++at;
    }
  });
  runs.keep(run, data.scan.count);
  runs.finish();
  return {{data.x.value(left), data.x.value(right)}, data.x};
}

}  // namespace

void XScan::extend(const Samples& xs, std::size_t size, double floor) {
  sorted = sorted && (xs.step() > 0 || rises(xs, count - (count > 0 ? 1 : 0), size));
  if (sorted) {
    begin = first_after(xs, 0, size, floor);
    end = first_from(xs, begin, size, infinite, size - 1);
    range = begin < end ? AxisRange{xs[begin], xs[end - 1]} : AxisRange{};
  } else {
    range.add(extent(xs, count, size, floor));
  }
  count = size;
}

void KeptSamples::clear() {
  xs.clear();
  ys.clear();
  indices.clear();
}

void KeptSamples::add(std::size_t index, double x, double y) {
  indices.push_back(index);
  xs.push_back(x);
  ys.push_back(y);
}

void KeptSamples::forget_blocks() {
  blocks.clear();
  places.clear();
}

void KeptSamples::extend_blocks(const Samples& values, std::size_t count, double floor) {
  const std::size_t known = blocks.size();
  blocks.resize(count / block_size);
  block_extents(values, known, std::span(blocks).subspan(known), floor);
  places.resize(known);
  each_block(values, known * block_size, blocks.size() * block_size,
             [&](std::size_t first, std::span<const double> block) {
               const AxisRange& range = blocks[first / block_size];
               places.push_back({static_cast<std::uint8_t>(place_of(block, range.low)),
                                 static_cast<std::uint8_t>(place_of(block, range.high))});
             });
}

bool Coverage::serves(const AxisMap& map) const {
  if (map.range.low < values.low || map.range.high > values.high) return false;
  if (!merged_by) return true;
  const double now = map.pixel(merged_by->range.high) - map.pixel(merged_by->range.low);
  return std::abs(now) <= 1.1 * merged_by->length();
}

Coverage reduce_line(const Reduction& data, KeptSamples& kept) {
  if (data.scan.sorted) return reduce_sorted(data, kept);
  if (data.scan.count > crowd_of_points) return reduce_unsorted(data, kept);
  keep_all(data, 0, data.scan.count, kept);
  return {};
}

std::array<Coverage, 2> reduce_points(const Reduction& data, const AxisMap& y, double cell,
                                      std::vector<bool>& taken, KeptSamples& kept) {
  if (data.scan.count <= crowd_of_points) {
    keep_all(data, 0, data.scan.count, kept);
    return {};
  }
  constexpr double margin = 32;
  const Vec2d corner{data.x.start - margin, y.end - margin};
  const Vec2d size{std::ceil((data.x.length() + 2 * margin) / cell),
                   std::ceil((y.length() + 2 * margin) / cell)};
  const auto columns = static_cast<std::size_t>(size.x);
  taken.assign(columns * static_cast<std::size_t>(size.y), false);
  kept.clear();
  std::array<double, block_size> buffer;
  each_block(data.xs, 0, data.scan.count, [&](std::size_t first, std::span<const double> xs) {
    const std::span<const double> ys = data.ys.read(first, std::span(buffer).first(xs.size()));
    for (std::size_t at = 0; at < xs.size(); ++at) {
      const Vec2d place = (Vec2d{data.x.pixel(xs[at]), y.pixel(ys[at])} - corner) * (1 / cell);
      if (!(place.x >= 0 && place.x < size.x && place.y >= 0 && place.y < size.y)) continue;
      const PixelVec square = place.as<std::int32_t>();
      auto bit =
          taken[static_cast<std::size_t>(square.y) * columns + static_cast<std::size_t>(square.x)];
      if (!bit) kept.add(first + at, xs[at], ys[at]);
      bit = true;
    }
  });
  return {Coverage{{data.x.value(corner.x), data.x.value(data.x.end + margin)}, data.x},
          Coverage{{y.value(y.start + margin), y.value(corner.y)}, y}};
}

void Bins::count(const Samples& values, int wanted) {
  counts.clear();
  const auto held = [](double value) { return std::clamp(value, -axis_reach, axis_reach); };
  AxisRange range = extent(values, 0, values.size(), -infinite);
  if (range.empty()) return;
  range = {held(range.low), held(range.high)};
  const double size = std::max(-range.low, range.high);
  const double spread = size < 1e-290 ? 2 : range.size() > 0 ? range.size() : size / 5;
  const double by_count = std::clamp(std::sqrt(static_cast<double>(values.size())), 5.0, 60.0);
  const double least = spread / (wanted > 0 ? std::min(wanted, 1000) : by_count);
  width = round_step(std::max(least, 64 * precision_of(range))).times(1);
  const auto bin_of = [&](double value) {
    return std::floor(held(value) / width + quotient_slack);
  };
  const double first = bin_of(range.low);
  start = first * width;
  counts.resize(static_cast<std::size_t>(bin_of(range.high) - first) + 1);
  const auto last = static_cast<double>(counts.size() - 1);
  each_block(values, 0, values.size(), [&](std::size_t /*first*/, std::span<const double> block) {
    for (const double value : block) {
      // A getter may answer differently the second time.
      if (std::isfinite(value))
        ++counts[static_cast<std::size_t>(std::clamp(bin_of(value) - first, 0.0, last))];
    }
  });
}

}  // namespace zui::detail
