#include <cmath>

#include "plots/figure.hpp"

namespace zui::detail {
namespace {

constexpr float nothing = std::numeric_limits<float>::infinity();
/// Columns on each side of the stage, for what is clipped to its margin.
constexpr float spare_columns = 72;

}  // namespace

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

// Each point takes the halves of its two segments, so the loop has no branch.
void Envelope::add_dense(std::span<const float> xs, std::span<const float> ys) {
  float* const tops = tops_.data();
  float* const bottoms = bottoms_.data();
  const float left = left_;
  float before = ys.front();
  for (std::size_t at = 0; at < xs.size(); ++at) {
    const float after = (ys[at] + ys[std::min(at + 1, ys.size() - 1)]) / 2;
    const auto column = static_cast<std::int32_t>(xs[at] - left);
    const float top = std::min(std::min(before, after), ys[at]);
    const float bottom = std::max(std::max(before, after), ys[at]);
    tops[column] = tops[column] < top ? tops[column] : top;
    bottoms[column] = bottoms[column] > bottom ? bottoms[column] : bottom;
    before = after;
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

void Envelope::trace(int thickness, float scale, std::vector<Rect>& rects) const {
  const auto wide = static_cast<std::size_t>(std::max(thickness, 1));
  const float half = static_cast<float>(thickness) / 2;
  const float pixel = 1 / scale;
  const std::size_t before = rects.size();
  rects.resize(before + tops_.size());
  Rect* out = rects.data() + before;
  float last_top = nothing;
  float last_bottom = nothing;
  float x = left_ + std::floor(static_cast<float>(wide) / 2);
  for (std::size_t column = 0; column + wide <= tops_.size(); ++column, ++x) {
    float top = tops_[column];
    float bottom = bottoms_[column];
    for (std::size_t next = column + 1; next < column + wide; ++next) {
      top = std::min(top, tops_[next]);
      bottom = std::max(bottom, bottoms_[next]);
    }
    if (top != nothing && top == last_top && bottom == last_bottom) {
      out[-1].width += pixel;
    } else if (top != nothing) {
      // A little more, so that rounding never loses a level line.
      *out++ = {x * pixel, (top - half) * pixel, pixel, (bottom - top + 2 * half + 0.01F) * pixel};
    }
    last_top = top;
    last_bottom = bottom;
  }
  rects.resize(static_cast<std::size_t>(out - rects.data()));
}

}  // namespace zui::detail
