#include "widgets/plots/plot_math.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "os/text.hpp"

namespace zui::detail {
namespace {

constexpr double reach = 1e300;
/// Forgives the rounding in a quotient that should be whole, such as 0.3 / 0.1.
constexpr double slack = 1e-6;

int magnitude(double value) { return static_cast<int>(std::floor(std::log10(value) + 1e-9)); }

}  // namespace

void Bounds::add(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, std::clamp(value, -reach, reach));
  high = std::max(high, std::clamp(value, -reach, reach));
}

Bounds Bounds::widened() const {
  if (empty()) return {0, 1};
  const double size = std::max(std::abs(low), std::abs(high));
  if (size < 1 / reach) return {-1, 1};
  if (high - low > size * 1e-12) return *this;
  return {low - size / 10, high + size / 10};
}

double round_step(double least) {
  const double power = std::pow(10.0, magnitude(least));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least * (1 - slack)) return factor * power;
  }
  return 10 * power;
}

ShortText::ShortText(double value, double step) {
  if (std::abs(value) < step * slack) {
    append("0");
    return;
  }
  char* const end = bytes_.data() + bytes_.size();
  const int digits = std::clamp(magnitude(std::abs(value)) - magnitude(step) + 1, 1, 17);
  const bool plain = std::abs(value) < 1e15 && (step >= 1e-6 || std::abs(value) >= 1e-3);
  const auto written =
      plain ? std::to_chars(bytes_.data(), end, value, std::chars_format::fixed,
                            std::clamp(-magnitude(step), 0, 17))
            : std::to_chars(bytes_.data(), end, value, std::chars_format::general, digits);
  size_ = static_cast<std::size_t>(written.ptr - bytes_.data());
}

ShortText::ShortText(double value) : ShortText(value, Bounds{}) {}

ShortText::ShortText(double value, const Bounds& among) {
  const double size = std::abs(value);
  int digits = size >= 1e6 && size < 1e15 ? magnitude(size) + 1 : 6;
  if (const double spread = among.high - among.low; spread > 0 && size > spread) {
    digits = std::clamp(magnitude(size) - magnitude(spread) + 3, std::min(digits, 15), 15);
  }
  // The sample may be a float, whose further digits show only how it is stored.
  if (digits > 6 && size < 1e6 && static_cast<float>(value) == value) {
    value = os::as_written(static_cast<float>(value));
  }
  const auto written = std::to_chars(bytes_.data(), bytes_.data() + bytes_.size(), value,
                                     std::chars_format::general, digits);
  size_ = static_cast<std::size_t>(written.ptr - bytes_.data());
}

void ShortText::append(std::string_view text) {
  size_ += text.copy(bytes_.data() + size_, bytes_.size() - size_);
}

float Axis::part(double value) const {
  return static_cast<float>(
      std::clamp((std::clamp(value, -reach, reach) - low) / (high - low), -100.0, 100.0));
}

int Axis::tick_count() const {
  return static_cast<int>(std::floor(high / step + slack) - std::ceil(low / step - slack)) + 1;
}

double Axis::tick(int index) const { return (std::ceil(low / step - slack) + index) * step; }

ShortText Axis::label(int index) const {
  const double size = std::max(std::abs(low), std::abs(high));
  const double value = tick(index);
  if (size < 1e4 || size >= 1e15 || step < std::max(1e3, size / 1e4) || value == 0) {
    return {value, step};
  }
  const int thousands = std::clamp(magnitude(std::abs(value)) / 3, 1, 4);
  ShortText text(value / std::pow(1000.0, thousands));
  text.append(std::string_view("kMGT").substr(static_cast<std::size_t>(thousands - 1), 1));
  return text;
}

void reduce(const Samples& values, std::size_t columns, std::vector<PlotPoint>& points,
            Bounds& bounds) {
  points.clear();
  const std::size_t count = values.size();
  columns = std::min(count, std::max<std::size_t>(columns, 1));
  for (std::size_t column = 0, at = 0; column < columns; ++column) {
    PlotPoint lowest{at, std::numeric_limits<double>::infinity()};
    PlotPoint highest{at, -lowest.value};
    for (const std::size_t end = (column + 1) * count / columns; at < end; ++at) {
      const double value = values[at];
      if (value < lowest.value && std::isfinite(value)) lowest = {at, value};
      if (value > highest.value && std::isfinite(value)) highest = {at, value};
    }
    if (lowest.value > highest.value) {
      points.push_back({lowest.index, std::numeric_limits<double>::quiet_NaN()});
      continue;
    }
    bounds.add(lowest.value);
    bounds.add(highest.value);
    if (lowest.index > highest.index) std::swap(lowest, highest);
    points.push_back(lowest);
    if (highest.index != lowest.index) points.push_back(highest);
  }
}

void count_into_bins(const Samples& values, int wanted, Bins& bins) {
  Bounds bounds;
  for (std::size_t at = 0; at < values.size(); ++at) bounds.add(values[at]);
  bins.counts.clear();
  if (bounds.empty()) return;
  const double by_count = std::clamp(std::sqrt(static_cast<double>(values.size())), 5.0, 60.0);
  const Bounds wide = bounds.widened();
  bins.width =
      round_step((wide.high - wide.low) / (wanted > 0 ? std::min(wanted, 1000) : by_count));
  const auto bin_of = [&](double value) {
    return std::floor(std::clamp(value, -reach, reach) / bins.width + slack);
  };
  const double first = bin_of(bounds.low);
  bins.start = first * bins.width;
  bins.counts.resize(static_cast<std::size_t>(bin_of(bounds.high) - first) + 1);
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (std::isfinite(values[at]))
      ++bins.counts[static_cast<std::size_t>(bin_of(values[at]) - first)];
  }
}

}  // namespace zui::detail
