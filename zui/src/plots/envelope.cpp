#include <cmath>

#include "plots/figure.hpp"

namespace zui::detail {
namespace {

constexpr float nothing = std::numeric_limits<float>::infinity();
/// Columns on each side of the stage, for what is clipped to its margin.
constexpr float spare_columns = 72;

// GCC makes branches of std::min and std::max here, since they return references.
float least(float a, float b) { return a < b ? a : b; }
float most(float a, float b) { return a > b ? a : b; }

bool place_along(const AxisMap& map, const double* values, Stretch::Places& out) {
  constexpr std::size_t count = Stretch::segments;
  const double factor = (map.end - map.start) / map.range.size();
  const double start = map.start;
  const double low = map.range.low;
  if (map.log) {
    for (std::size_t at = 0; at <= count; ++at) out[at] = map.clamped_pixel(values[at], 1e4);
  } else {
    const auto pixel = [&](double value) {
      return static_cast<float>(start + (value - low) * factor);
    };
    for (std::size_t at = 0; at < count; ++at) out[at] = pixel(values[at]);
    out[count] = pixel(values[count]);
  }
  const auto middle = static_cast<float>((map.start + map.end) / 2);
  const auto reach = static_cast<float>(map.length() / 2 + stage_margin);
  std::int32_t inside = std::abs(out[count] - middle) < reach ? 1 : 0;
  for (std::size_t at = 0; at < count; ++at) inside += std::abs(out[at] - middle) < reach ? 1 : 0;
  return inside == count + 1;
}

}  // namespace

bool Stretch::place(const Stage& stage, const KeptSamples& kept, std::size_t first) {
  return place_along(stage.x, &kept.xs[first], xs) && place_along(stage.y, &kept.ys[first], ys);
}

bool Stretch::is_rough() const {
  if (xs.back() - xs.front() > segments) return false;
  std::int32_t bends = 0;
  for (std::size_t at = 0; at < segments - 4; ++at) {
    const float run = xs[at + 2] - xs[at];
    const float off = (ys[at + 1] - ys[at]) * run - (ys[at + 2] - ys[at]) * (xs[at + 1] - xs[at]);
    bends += std::abs(off) >= 2 * stroke_tolerance * run ? 1 : 0;
  }
  return bends > static_cast<std::int32_t>(segments / 4);
}

bool Stretch::skips_columns() const {
  std::int32_t skips = 0;
  for (std::size_t at = 0; at < segments; ++at) skips += xs[at + 1] - xs[at] > 1 ? 1 : 0;
  return skips > 0;
}

std::size_t Stretch::straight_from(std::size_t at) const {
  constexpr std::size_t group = 8;
  if (at % group != 0) return at + 1;
  const float* const x = &xs[at];
  const float* const y = &ys[at];
  const float run = x[group] - x[0];
  std::int32_t strays = 0;
  for (std::size_t next = 0; next < group; ++next) {
    const float off = (y[next] - y[0]) * run - (y[group] - y[0]) * (x[next] - x[0]);
    strays += std::abs(off) >= stroke_tolerance / 4 * run ? 1 : 0;
  }
  return at + (strays == 0 ? group : 1);
}

void Envelope::reset(const Stage& stage) {
  left_ = std::floor(static_cast<float>(stage.x.start)) - spare_columns;
  const auto count = static_cast<std::size_t>(stage.x.length() + 2 * spare_columns + 2);
  tops_.assign(count, nothing);
  bottoms_.assign(count, -nothing);
}

void Envelope::add(Vec2 from, Vec2 to) {
  if (from.x > to.x) std::swap(from, to);
  const std::size_t last = column_of(to.x);
  const float slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
  float y = from.y;
  for (std::size_t column = column_of(from.x); column <= last; ++column) {
    const float edge = left_ + static_cast<float>(column + 1);
    const float next = column == last ? to.y : from.y + slope * (edge - from.x);
    tops_[column] = std::min({tops_[column], y, next});
    bottoms_[column] = std::max({bottoms_[column], y, next});
    y = next;
  }
}

void Envelope::add(const Stretch& stretch) {
  if (!stretch.skips_columns()) return add_dense(stretch.xs, stretch.ys);
  for (std::size_t at = 0; at < Stretch::segments; ++at) add(stretch[at], stretch[at + 1]);
}

// Each point takes the halves of its two segments. A new column starts from afar instead of from a
// branch, which would be mispredicted all the time.
void Envelope::add_dense(const Stretch::Places& xs, const Stretch::Places& ys) {
  constexpr std::size_t count = Stretch::segments;
  std::array<std::int32_t, count + 1> columns;
  std::array<float, count + 1> middles;
  for (std::size_t at = 0; at < count; ++at) {
    columns[at + 1] = static_cast<std::int32_t>(xs[at + 1] - left_);
    middles[at] = (ys[at] + ys[at + 1]) / 2;
  }
  columns[0] = static_cast<std::int32_t>(xs[0] - left_);
  middles[count] = ys[count];
  std::array<float, count> highs;
  std::array<float, count> lows;
  std::array<float, count> restarts;
  for (std::size_t at = 0; at < count; ++at) {
    highs[at] = least(least(middles[at], middles[at + 1]), ys[at + 1]);
    lows[at] = most(most(middles[at], middles[at + 1]), ys[at + 1]);
    restarts[at] = static_cast<float>(columns[at + 1] - columns[at]) * 1e20F;
  }
  float* const tops = tops_.data();
  float* const bottoms = bottoms_.data();
  float top = tops[columns[0]] = least(tops[columns[0]], least(ys[0], middles[0]));
  float bottom = bottoms[columns[0]] = most(bottoms[columns[0]], most(ys[0], middles[0]));
  for (std::size_t at = 0; at < count; ++at) {
    tops[columns[at + 1]] = top = least(top + restarts[at], highs[at]);
    bottoms[columns[at + 1]] = bottom = most(bottom - restarts[at], lows[at]);
  }
}

void Envelope::reach(float y) {
  for (std::size_t column = 0; column < tops_.size(); ++column) {
    if (tops_[column] == nothing) continue;
    tops_[column] = std::min(tops_[column], y);
    bottoms_[column] = std::max(bottoms_[column], y);
  }
}

void Envelope::join(const Envelope& other) {
  for (std::size_t column = 0; column < tops_.size(); ++column) {
    const bool both = tops_[column] != nothing && other.tops_[column] != nothing;
    tops_[column] = both ? std::min(tops_[column], other.tops_[column]) : nothing;
    bottoms_[column] = both ? std::max(bottoms_[column], other.bottoms_[column]) : -nothing;
  }
}

void Envelope::trace(int thickness, float scale, std::vector<Rect>& rects) {
  // Each round widens the pen by a column.
  for (int wide = 1; wide < thickness; ++wide) {
    for (std::size_t column = 0; column + 1 < tops_.size(); ++column) {
      tops_[column] = least(tops_[column], tops_[column + 1]);
      bottoms_[column] = most(bottoms_[column], bottoms_[column + 1]);
    }
  }
  const float pixel = 1 / scale;
  const float above = static_cast<float>(thickness) / 2;
  // A little more, so that rounding never loses a level line.
  const float more = 2 * above + 0.01F;
  const float left = left_ + std::floor(above);
  const float* const tops = tops_.data();
  const float* const bottoms = bottoms_.data();
  const auto count = static_cast<std::int32_t>(tops_.size());
  const std::size_t before = rects.size();
  rects.resize(before + tops_.size());
  Rect* out = rects.data() + before;
  for (std::int32_t column = 0; column < count;) {
    const std::int32_t first = column++;
    const float top = tops[first];
    const float bottom = bottoms[first];
    if (top > bottom) continue;
    while (column < count && tops[column] == top && bottoms[column] == bottom) ++column;
    *out++ = {(left + static_cast<float>(first)) * pixel, (top - above) * pixel,
              static_cast<float>(column - first) * pixel, (bottom - top + more) * pixel};
  }
  rects.resize(static_cast<std::size_t>(out - rects.data()));
}

}  // namespace zui::detail
