#include "plots/reduce.hpp"

#include <cmath>

#include "plots/axis_math.hpp"

namespace zui::detail {
namespace {

/// Merging keeps up to this many samples in a column, so it gains nothing where there are fewer.
constexpr double kept_in_column = 4;

void copy(const Samples& from, std::size_t first, std::size_t count, std::vector<double>& to) {
  to.resize(count);
  if (count == 0) return;
  const std::span<const double> values = from.read(first, to);
  if (values.data() != to.data()) std::ranges::copy(values, to.begin());
}

void keep_all(const Reduction& data, std::size_t begin, std::size_t end, KeptSamples& kept) {
  copy(data.xs, begin, end - begin, kept.xs);
  copy(data.ys, begin, end - begin, kept.ys);
  kept.indices.clear();
  kept.first = begin;
}

/// Finds the lowest and highest of a run of samples: first their blocks, and then their places.
class Extremes {
 public:
  Extremes(const Reduction& data, std::span<const AxisRange> blocks, std::size_t begin,
           std::size_t end)
      : ys_(data.ys), end_(end), low_block_(begin), high_block_(begin) {
    for (std::size_t at = begin, count = 0; at < end; at += count) {
      count = std::min(block_size - at % block_size, end - at);
      const bool known = count == block_size && at / block_size < blocks.size();
      const AxisRange part = known ? blocks[at / block_size] : extent(read(at), data.y_floor);
      if (part.low < range_.low) low_block_ = at;
      if (part.high > range_.high) high_block_ = at;
      range_ = {std::min(range_.low, part.low), std::max(range_.high, part.high)};
    }
  }

  std::size_t lowest() { return find(low_block_, range_.low); }
  std::size_t highest() { return find(high_block_, range_.high); }

 private:
  std::span<const double> read(std::size_t at) {
    return ys_.read(at,
                    std::span(buffer_).first(std::min(block_size - at % block_size, end_ - at)));
  }

  std::size_t find(std::size_t block, double value) {
    const std::span<const double> values = read(block);
    const auto found = std::find(values.begin(), values.end(), value);
    return found == values.end() ? block : block + static_cast<std::size_t>(found - values.begin());
  }

  const Samples& ys_;
  std::size_t end_;
  std::size_t low_block_;
  std::size_t high_block_;
  AxisRange range_;
  std::array<double, block_size> buffer_;
};

void keep_run(const Reduction& data, std::size_t begin, std::size_t end, KeptSamples& kept) {
  const auto keep = [&](std::size_t at) {
    if (kept.indices.empty() || kept.indices.back() != at) kept.add(at, data.xs[at], data.ys[at]);
  };
  keep(begin);
  if (end - begin > 2) {
    Extremes extremes(data, kept.blocks, begin, end);
    const auto [earlier, later] = std::minmax({extremes.lowest(), extremes.highest()});
    keep(earlier);
    keep(later);
  }
  keep(end - 1);
}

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

  kept.clear();
  if (outer_begin < begin) keep_run(data, outer_begin, begin, kept);
  for (std::size_t at = begin, count = 0; at < end; at += count) {
    const double edge = data.x.value(std::floor(data.x.pixel(data.xs[at])) + 1);
    const std::size_t next = edge > data.xs[at] ? first_from(data.xs, at, end, edge, at + count)
                                                : first_after(data.xs, at, end, data.xs[at]);
    count = std::max<std::size_t>(next - at, 1);
    keep_run(data, at, at + count, kept);
  }
  if (end < outer_end) keep_run(data, end, outer_end, kept);
  coverage.merged_by = data.x;
  return coverage;
}

Coverage reduce_unsorted(const Reduction& data, KeptSamples& kept) {
  kept.clear();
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
      if (next != column && at > run) keep_run(data, std::exchange(run, at), at, kept);
      column = next;
      ++at;
    }
  });
  keep_run(data, run, data.scan.count, kept);
  return {{data.x.value(left), data.x.value(right)}, data.x};
}

}  // namespace

void XScan::extend(const Samples& xs, std::size_t size, double floor) {
  if (sorted && !(xs.step() > 0)) {
    std::array<double, 4 * block_size> buffer;
    // Each part begins with the last sample of the one before.
    for (std::size_t at = count - (count > 0 ? 1 : 0); sorted && at < size;
         at += buffer.size() - 1) {
      sorted = rises(xs.read(at, std::span(buffer).first(std::min(buffer.size(), size - at))));
    }
  }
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

void KeptSamples::extend_blocks(const Samples& values, std::size_t count, double floor) {
  each_block(values, blocks.size() * block_size, count - count % block_size,
             [&](std::size_t /*first*/, std::span<const double> block) {
               blocks.push_back(extent(block, floor));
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
