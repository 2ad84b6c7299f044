#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>

#include <zui/base/detail/kept_range.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/widgets/choices.hpp>

namespace zui {

/// An array, vector or span of floats or doubles. NaN and infinities are missing values. It refers
/// to a named container, as a span does, and owns a temporary or moved one.
class Samples {
 public:
  Samples() = default;
  template <std::convertible_to<std::span<const float>> Range>
  Samples(Range&& values)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : floats_(detail::keep_range<float>(std::forward<Range>(values), owner_)) {}
  template <std::convertible_to<std::span<const double>> Range>
  Samples(Range&& values)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : doubles_(detail::keep_range<double>(std::forward<Range>(values), owner_)) {}

  std::size_t size() const { return floats_.size() + doubles_.size(); }
  double operator[](std::size_t at) const { return floats_.empty() ? doubles_[at] : floats_[at]; }

 private:
  std::shared_ptr<const void> owner_;
  std::span<const float> floats_;
  std::span<const double> doubles_;
};

/// The samples in a struct: a copy of a container, which may then go. A `std::span` is not copied.
class OwnedSamples : public Samples {
 public:
  OwnedSamples() = default;
  OwnedSamples(Samples values) : Samples(std::move(values)) {}
  template <class Range>
    requires std::ranges::range<Range> && std::constructible_from<Samples, Range>
  OwnedSamples(Range&& values)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : Samples(detail::copy_if_named(std::forward<Range>(values))) {}
};

/// One line in the braces of a line_plot() call. It lasts only for that call, and copies nothing.
struct SeriesView {
  std::string_view name{};  ///< Shown in the legend and the readout.
  Samples values{};         ///< The Y value of each sample.
  Color color{};            ///< Default (transparent): the next of the theme's colours.
};

/// One line of a line_plot(), for a list that is built before the call.
struct Series {
  OwnedText name{};       ///< Shown in the legend and the readout.
  OwnedSamples values{};  ///< The Y value of each sample.
  Color color{};          ///< Default (transparent): the next of the theme's colours.

  operator SeriesView() const { return {name, values, color}; }
};

/// Options for line_plot(), bar_plot() and histogram().
struct PlotOptions {
  BoxKey key{};         ///< Identity among siblings. Default: from the call site.
  Size width = grow();  ///< Default: fills the available width.
  Size height = 180;    ///< In logical pixels.
  /// The bottom of the Y axis. Default: a round number that fits the data.
  std::optional<double> min{};
  /// The top of the Y axis. Default: a round number that fits the data.
  std::optional<double> max{};
  double x_start = 0;  ///< The X value of a line plot's first sample.
  double x_step = 1;   ///< The X distance between a line plot's samples. Must be positive.
  OwnedText unit{};    ///< Written after values in the readout, such as " ms".
  /// Roughly how many bins a histogram has, up to 1,000. Their edges are round numbers. Default
  /// (0): chosen from the number of samples.
  int bins = 0;
  /// Caches the data until this value or the number of samples changes. Default: every sample is
  /// read in every pass.
  std::optional<std::uint64_t> version{};
};

/// What the user did in a plot in this pass.
struct PlotResponse {
  /// The sample, bar or bin that the pointer or the arrow keys have put the readout on.
  std::optional<std::size_t> index{};
  bool clicked = false;  ///< The user clicked the item at `index`.
};

/// Plots lines through evenly spaced samples, with gaps at missing values. Dense data is reduced to
/// the lowest and highest value in each pixel column, so no spike is lost.
///
///     line_plot(ui, "Frame time", {{"CPU", samples}}, {.min = 0, .unit = " ms"});
PlotResponse line_plot(Ui& ui, std::string_view name, std::initializer_list<SeriesView> series,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());
PlotResponse line_plot(Ui& ui, std::string_view name, std::span<const Series> series,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

/// Plots a bar from zero to each value, over as many `labels` as fit, or else over numbers.
///
///     bar_plot(ui, "Draw calls", samples, {"Scene", "Shadow", "UI"});
PlotResponse bar_plot(Ui& ui, std::string_view name, const Samples& values,
                      const Choices& labels = {}, const PlotOptions& options = {},
                      CallSite site = CallSite::current());

/// Plots how many of `values` fall in each bin. A bin includes its lower edge, but not its upper.
///
///     histogram(ui, "Sizes", samples, {.bins = 20});
PlotResponse histogram(Ui& ui, std::string_view name, const Samples& values,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

}  // namespace zui
