#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/choices.hpp>

namespace zui {

/// Borrows an array, vector or span of floats or doubles. NaN and infinities are missing values.
class Samples {
 public:
  Samples() = default;
  template <std::convertible_to<std::span<const float>> Range>
  Samples(const Range& values) : floats_(values) {}
  template <std::convertible_to<std::span<const double>> Range>
  Samples(const Range& values) : doubles_(values) {}

  std::size_t size() const { return floats_.size() + doubles_.size(); }
  double operator[](std::size_t at) const { return floats_.empty() ? doubles_[at] : floats_[at]; }

 private:
  std::span<const float> floats_;
  std::span<const double> doubles_;
};

struct Series {
  /// For the legend and the readout.
  std::string_view name{};
  Samples values{};
  /// Transparent means the next of the theme's colours.
  Color color{};
};

struct PlotOptions {
  BoxKey key{};
  Size width = grow();
  Size height = 180;
  /// The ends of the upright axis. Without them it fits the data, out to round numbers.
  std::optional<double> min{};
  std::optional<double> max{};
  /// A line plot's sample `i` lies at `x_start + i * x_step`. The step must be positive.
  double x_start = 0;
  double x_step = 1;
  /// Written after values in the readout, such as " ms".
  std::string_view unit{};
  /// About how many bins a histogram has, up to 1,000; their edges are round numbers. Zero picks it
  /// from the number of samples.
  int bins = 0;
  /// While this and the number of samples hold, the data is not read again. Without it, every
  /// sample is read in every pass.
  std::optional<std::uint64_t> version{};
};

/// The sample, bar or bin that the readout is on, by the pointer or by the arrow keys.
struct PlotResponse {
  std::optional<std::size_t> index{};
  bool clicked = false;
};

/// Lines through evenly spaced samples, with gaps at missing ones. Any number of them are reduced
/// to the lowest and the highest in each column of pixels, so no spike is lost.
PlotResponse line_plot(Ui& ui, std::string_view name, std::span<const Series> series,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

inline PlotResponse line_plot(Ui& ui, std::string_view name, std::initializer_list<Series> series,
                              const PlotOptions& options = {},
                              CallSite site = CallSite::current()) {
  return line_plot(ui, name, std::span(series), options, site);
}

/// A bar from zero to each value, over as many of `labels` as have room. With none, they are
/// numbered.
PlotResponse bar_plot(Ui& ui, std::string_view name, const Samples& values,
                      const Choices& labels = {}, const PlotOptions& options = {},
                      CallSite site = CallSite::current());

/// How many of `values` fall into each bin. A bin holds its lower edge, and not its upper one.
PlotResponse histogram(Ui& ui, std::string_view name, const Samples& values,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

}  // namespace zui
