#include <algorithm>
#include <cmath>

#include "plots/axis_member.hpp"

namespace zui {
namespace {

using detail::axis_reach;
using detail::widened;

/// A view spans at least this many doubles, so that it has a few exact ticks.
constexpr double least_doubles = 32;
constexpr double pixels_for_step = 30;

bool is_log(const AxisOptions& options) { return options.scale == AxisScale::Log; }

/// Evenly spaced values: on a Log axis, the logarithms.
double warped(const AxisOptions& options, double value) {
  return is_log(options) ? std::log10(std::max(value, 1 / axis_reach)) : value;
}

AxisRange warped(const AxisOptions& options, const AxisRange& range) {
  return {warped(options, range.low), warped(options, range.high)};
}

AxisRange unwarped(const AxisOptions& options, const AxisRange& range) {
  if (!is_log(options)) return range;
  return {std::pow(10.0, std::clamp(range.low, -300.0, 300.0)),
          std::pow(10.0, std::clamp(range.high, -300.0, 300.0))};
}

double least_size(const AxisOptions& options, const AxisRange& range) {
  return detail::precision_of(range) * least_doubles * (is_log(options) ? 1e6 : 1);
}

AxisRange limits_of(const AxisOptions& options, const AxisRange& data) {
  AxisRange limits{-axis_reach, axis_reach};
  for (const AxisRange& other : {options.limits, options.limit_to_data ? data : AxisRange{}}) {
    const AxisRange both{std::max(limits.low, other.low), std::min(limits.high, other.high)};
    if (!other.empty() && !both.empty()) limits = both;
  }
  if (is_log(options)) limits.low = std::max(limits.low, 1 / axis_reach);
  return widened(options, limits);
}

/// Slides `range` into `limits`, and cuts it if it is longer.
AxisRange held_within(const AxisOptions& options, const AxisRange& range, const AxisRange& limits) {
  if (range.low >= limits.low && range.high <= limits.high) return range;
  const AxisRange room = warped(options, limits);
  const double size = warped(options, range).size();
  if (size >= room.size()) return limits;
  const AxisRange slid = range.low < limits.low ? AxisRange{room.low, room.low + size}
                                                : AxisRange{room.high - size, room.high};
  return widened(options, unwarped(options, slid));
}

/// Moves the ends out to ticks, and returns their distance, or zero if that is uneven.
double round_out(const AxisOptions& options, AxisRange& range, double pixels) {
  constexpr double slack = detail::quotient_slack;
  if (is_log(options) && range.high > range.low * 10) {
    const AxisRange powers = warped(options, range);
    range = unwarped(options, {std::floor(powers.low + slack), std::ceil(powers.high - slack)});
    return 0;
  }
  if (options.scale == AxisScale::Date) return 0;
  const double step = detail::tick_step(
      options, range, range.size() / std::clamp(pixels / pixels_for_step, 2.0, 80.0));
  const double low = std::floor(range.low / step + slack) * step;
  if (low > 0 || !is_log(options)) range.low = low;
  range.high = std::ceil(range.high / step - slack) * step;
  return step;
}

std::optional<double> usable(const AxisOptions& options, std::optional<double> end) {
  return end && std::isfinite(*end) && (*end > 0 || !is_log(options)) ? end : std::nullopt;
}

}  // namespace

AxisRange detail::widened(const AxisOptions& options, AxisRange range) {
  const bool log = is_log(options);
  if (range.empty() || (log && range.high <= 0)) return log ? AxisRange{1, 10} : AxisRange{0, 1};
  if (log && range.low <= 0) range.low = range.high / 1e6;
  const double floor = log ? 1 / axis_reach : -axis_reach;
  range = {std::clamp(range.low, floor, axis_reach), std::clamp(range.high, floor, axis_reach)};
  const double least = least_size(options, range);
  if (range.size() >= least) return range;
  const double size = std::abs(range.low);
  double half = least / 2;
  if (range.size() == 0 || size < 1e-290) {
    const double minute = 60 * detail::per_second_of(options);
    half = std::max(half, options.scale == AxisScale::Date ? minute
                          : size < 1e-290 && !log          ? 1
                                                           : size / 10);
  }
  const double middle = range.low + range.size() / 2;
  const double low = std::clamp(middle - half, floor, axis_reach - 2 * half);
  return {low, low + 2 * half};
}

void AxisRange::add(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

void AxisRange::add(const AxisRange& other) {
  if (other.empty()) return;
  add(other.low);
  add(other.high);
}

double AxisMap::log_part(double value) const {
  if (value <= 0) return -1e6;
  const double low = std::log(range.low);
  return (std::log(value) - low) / (std::log(range.high) - low);
}

float AxisMap::clamped_pixel(double value, double margin) const {
  const auto [least, most] = std::minmax(start, end);
  return static_cast<float>(std::clamp(pixel(value), least - margin, most + margin));
}

double AxisMap::value(double pixel) const {
  const double part = end != start ? (pixel - start) / (end - start) : 0;
  if (!log) return range.low + part * range.size();
  return std::exp(std::lerp(std::log(range.low), std::log(range.high), part));
}

AxisMap AxisMap::within(const Rect& now) const {
  AxisMap moved = *this;
  moved.box = now;
  moved.start += vertical ? now.bottom() - box.bottom() : now.x - box.x;
  moved.end += vertical ? now.y - box.y : now.right() - box.right();
  if (moved.length() < 0) moved.end = moved.start;
  return moved;
}

AxisView::AxisView() = default;
AxisView::AxisView(AxisOptions initial) : options(std::move(initial)) {}
AxisView::AxisView(const AxisView& other) = default;
AxisView::AxisView(AxisView&& other) noexcept = default;
AxisView& AxisView::operator=(const AxisView& other) = default;
AxisView& AxisView::operator=(AxisView&& other) noexcept = default;
AxisView::~AxisView() = default;

AxisRange AxisView::range() const { return resolve().range; }

AxisRange AxisView::data() const {
  AxisRange all;
  for (const detail::AxisMember& member : members_) all.add(member.options.data);
  return all;
}

bool AxisView::is_following() const {
  return mode_ == Mode::Follow || (mode_ == Mode::Options && options.follow > 0);
}

AxisMap AxisView::resolve() const {
  const AxisRange all = data();
  AxisMap map{.range = all, .log = is_log(options)};
  if (mode_ == Mode::Manual) {
    map.range = manual_;
  } else if (is_following()) {
    const double window = mode_ == Mode::Follow ? window_ : options.follow;
    map.range = all.empty() ? AxisRange{0, window} : AxisRange{all.high - window, all.high};
  } else {
    const auto low = mode_ == Mode::Options ? usable(options, options.min) : std::nullopt;
    const auto high = mode_ == Mode::Options ? usable(options, options.max) : std::nullopt;
    if (low) map.range = {*low, std::max(map.range.high, *low)};
    if (high) map.range = {std::min(map.range.low, *high), *high};
    const bool single = map.range.size() == 0;
    map.range = widened(options, map.range);
    AxisRange round = map.range;
    if (!members_.empty() && members_.front().options.vertical &&
        members_.front().options.round_ends) {
      map.step = round_out(options, round, members_.front().map.length());
    }
    const bool keeps_low = low && (!single || !high);
    const bool keeps_high = high && (!single || !low);
    map.range = {keeps_low ? *low : round.low, keeps_high ? *high : round.high};
  }
  map.range = held_within(options, widened(options, map.range), limits_of(options, all));
  return map;
}

// A gesture that the limits undo leaves a view that fits its data as it was.
void AxisView::move_to(AxisRange values) {
  if (!std::isfinite(values.low) || !std::isfinite(values.high)) return;
  const AxisRange all = data();
  values = held_within(options, widened(options, values), limits_of(options, all));
  if (values == range()) return;
  manual_ = values;
  mode_ = options.limit_to_data && values == all ? Mode::Fit : Mode::Manual;
}

void AxisView::show(AxisRange values) {
  if (!std::isfinite(values.low) || !std::isfinite(values.high)) return;
  manual_ = {std::min(values.low, values.high), std::max(values.low, values.high)};
  mode_ = Mode::Manual;
}

void AxisView::reveal(AxisRange values) {
  const AxisRange now = range();
  if (values.empty() || (now.contains(values.low) && now.contains(values.high))) return;
  const AxisRange wanted = warped(options, values);
  const double size = std::max(warped(options, now).size(), wanted.size());
  const bool below = values.low < now.low;
  AxisRange next = unwarped(options, below ? AxisRange{wanted.low, wanted.low + size}
                                           : AxisRange{wanted.high - size, wanted.high});
  next.add(values);
  move_to(next);
}

void AxisView::zoom(double factor, std::optional<double> about) {
  if (!(factor > 0) || !std::isfinite(factor)) return;
  const AxisRange now = range();
  factor = std::min(factor, std::max(1.0, now.size() / least_size(options, now)));
  if (factor == 1) return;
  if (is_following()) return follow(now.size() / factor);
  const auto [low, high] = warped(options, now);
  const double fixed =
      about && now.contains(*about) ? warped(options, *about) : low + (high - low) / 2;
  move_to(unwarped(options, {fixed - (fixed - low) / factor, fixed + (high - fixed) / factor}));
}

void AxisView::pan(double part) {
  const AxisRange now = warped(options, range());
  const double shift = now.size() * part;
  if (shift != 0) move_to(unwarped(options, {now.low + shift, now.high + shift}));
}

void AxisView::fit() {
  mode_ = Mode::Fit;
  window_ = 0;
}

void AxisView::follow(double length) {
  if (!(length > 0)) return;
  window_ = std::min(length, axis_reach);
  mode_ = Mode::Follow;
}

void AxisView::reset() {
  mode_ = Mode::Options;
  window_ = 0;
}

}  // namespace zui
