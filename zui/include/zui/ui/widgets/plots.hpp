#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/axis.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/plot_samples.hpp>

namespace zui {

/// Options for plot(), line_plot(), bar_plot() and histogram().
struct PlotOptions {
  BoxKey key{};                 ///< Identity among siblings. Default: from the call site.
  Size width = grow();          ///< Default: fills the available width.
  Size height = 180;            ///< In logical pixels.
  std::optional<double> min{};  ///< Short for `y.min`.
  std::optional<double> max{};  ///< Short for `y.max`.
  double x_start = 0;           ///< The X value of the first sample of a series that has no X.
  double x_step = 1;            ///< The X distance between its samples. Must be positive.
  OwnedText unit{};             ///< Short for `y.unit`, or in histogram() for `x.unit`.
  /// Roughly how many bins a histogram has, up to 1,000. Their edges are round numbers. Default
  /// (0): chosen from the number of samples.
  int bins = 0;
  /// The SeriesOptions::version of each series that has none of its own.
  std::optional<std::uint64_t> version{};

  AxisOptions x{};   ///< The X axis.
  AxisOptions y{};   ///< The Y axis on the left. It fits the data in view.
  AxisOptions y2{};  ///< The Y axis on the right, which shows once a series uses it.
  /// A view that you keep, to link the X axis to other widgets or to move it. Its options take the
  /// place of `x`. Default: the plot keeps its own.
  AxisView* x_view = nullptr;
  AxisView* y_view = nullptr;   ///< Likewise for `y`.
  AxisView* y2_view = nullptr;  ///< Likewise for `y2`.
  bool x_ruler = true;  ///< Labels the X axis. Clear it in all but one of a stack of linked plots.
  bool title = true;    ///< If false, `name` is only the accessible name.
  bool legend = true;   ///< Lists the series that have names, and lets the user hide them.
  bool bare = false;    ///< Draws only the data, as a sparkline does.
  bool interactive = true;  ///< If false, the plot takes no input and has no readout.
};

/// Options for one series of a plot.
struct SeriesOptions {
  Color color{};         ///< Default (transparent): series_color() of its place in the plot.
  float width = 0;       ///< Of a line or a point, in logical pixels. Default (0): 1.5 and 6.
  bool fill = false;     ///< Shades the area between a line or steps and zero.
  bool markers = false;  ///< Marks each sample of a line or steps, where they have room.
  bool y2 = false;       ///< Uses the Y axis on the right.
  double bar_width = 0;  ///< In X units. Default (0): from the distance between the bars.
  /// Reads the samples again only when this value, their number or their address changes. Default:
  /// they are read in every pass.
  std::optional<std::uint64_t> version{};
  /// Promises that samples are only ever added at the end, so that only the new ones are read.
  /// After any other change, change `version`.
  bool append_only = false;
};

/// The colours of a heat map, from its lowest value to its highest.
enum class ColorMap : std::uint8_t {
  Sequential,  ///< Dark violet through green to yellow.
  Diverging,   ///< Blue through grey to red, for values on both sides of zero.
  Gray,        ///< Black to white.
};

/// Options for Plot::heat_map().
struct HeatMapOptions {
  AxisRange x{};                ///< What the columns cover. Default: column N is centred on N.
  AxisRange y{};                ///< What the rows cover. Default: row N is centred on N.
  std::optional<double> min{};  ///< The value of the first colour. Default: fits the data.
  std::optional<double> max{};  ///< The value of the last colour. Default: fits the data.
  ColorMap colors = ColorMap::Sequential;
  OwnedText unit{};               ///< Written after a value in the readout.
  bool first_row_on_top = false;  ///< As in an image. Default: at the bottom, where Y is lowest.
  std::optional<std::uint64_t> version{};  ///< As SeriesOptions::version.
};

/// Options for a plot's draggable points and its lines at one value.
struct PlotMarkOptions {
  BoxKey key{};          ///< Identity among siblings. Default: from the call site.
  Color color{};         ///< Default (transparent): Theme::text.
  bool y2 = false;       ///< Uses the Y axis on the right.
  AxisRange x_limits{};  ///< The user cannot move it out of this range. Default: no limits.
  AxisRange y_limits{};  ///< Likewise for Y.
};

/// What the user did in a plot in this pass.
struct PlotResponse {
  /// The sample, bar, bin or cell that the pointer or the arrow keys have put the readout on.
  std::optional<std::size_t> index{};
  bool clicked = false;    ///< The user clicked the item at `index`.
  std::size_t series = 0;  ///< The series that `index` is in, counted in the order of the calls.
  std::optional<Vec2d>
      pointer{};  ///< The X and Y values under the pointer, if it is over the data.
  AxisRange x{};  ///< The X values in view.
  AxisRange y{};  ///< The Y values in view.
};

namespace detail {
struct PlotPass;
}

/// Adds series to a plot(). Each call reads its data before it returns, so locals and temporaries
/// are safe. Without `xs`, the samples are evenly spaced, as PlotOptions::x_start and `x_step` say.
class Plot {
 public:
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot() = default;

  /// Joins the samples in their order, with a gap at each missing one.
  void line(std::string_view name, const Samples& xs, const Samples& ys,
            const SeriesOptions& options = {});
  void line(std::string_view name, const Samples& ys, const SeriesOptions& options = {});
  /// Holds each value until the next, and the last until the end of the axis's data.
  void steps(std::string_view name, const Samples& xs, const Samples& ys,
             const SeriesOptions& options = {});
  void steps(std::string_view name, const Samples& ys, const SeriesOptions& options = {});
  /// Marks each sample, as in a scatter plot.
  void points(std::string_view name, const Samples& xs, const Samples& ys,
              const SeriesOptions& options = {});
  /// Draws a bar from zero to each value. The bars of several series stand side by side.
  void bars(std::string_view name, const Samples& xs, const Samples& ys,
            const SeriesOptions& options = {});
  void bars(std::string_view name, const Samples& ys, const SeriesOptions& options = {});
  /// Shades the area between two lines.
  void band(std::string_view name, const Samples& xs, const Samples& lows, const Samples& highs,
            const SeriesOptions& options = {});
  /// Draws how many of `values` fall in each bin. A bin includes its lower edge, but not its upper.
  void histogram(std::string_view name, const Samples& values, const SeriesOptions& options = {});
  /// Colours a grid of values, which come row by row, and shows a colour bar.
  void heat_map(std::string_view name, const Samples& values, std::size_t columns,
                const HeatMapOptions& options = {});
  /// Writes these names at X = 0, 1, 2 and so on, in place of the ticks.
  void labels(const Choices& names);

  /// A point that the user drags, or moves with the arrow keys. It reports edit phases.
  Response drag_point(std::string_view name, double& x, double& y,
                      const PlotMarkOptions& options = {}, CallSite site = CallSite::current());
  /// Likewise a vertical line at `x`.
  Response drag_x(std::string_view name, double& x, const PlotMarkOptions& options = {},
                  CallSite site = CallSite::current());
  /// Likewise a horizontal line at `y`.
  Response drag_y(std::string_view name, double& y, const PlotMarkOptions& options = {},
                  CallSite site = CallSite::current());
  /// A vertical line that the user cannot move, such as an event.
  void mark_x(std::string_view name, double x, const PlotMarkOptions& options = {});
  /// A horizontal one, such as a budget.
  void mark_y(std::string_view name, double y, const PlotMarkOptions& options = {});

 private:
  friend struct detail::PlotPass;
  explicit Plot(detail::PlotPass& pass) : pass_(pass) {}

  detail::PlotPass& pass_;
};

/// Plots the series that `body` adds, on axes that the user can pan and zoom. Dense data is reduced
/// to the first, lowest, highest and last value in each pixel column, so no spike is lost.
///
///     plot(ui, "Frame time", {.unit = " ms"}, [&](Plot& p) {
///       p.line("CPU", samples);
///       p.mark_y("Budget", 16.7);
///     });
PlotResponse plot(Ui& ui, std::string_view name, const PlotOptions& options,
                  FunctionRef<void(Plot&)> body, CallSite site = CallSite::current());
inline PlotResponse plot(Ui& ui, std::string_view name, FunctionRef<void(Plot&)> body,
                         CallSite site = CallSite::current()) {
  return plot(ui, name, {}, body, site);
}

/// The colour of a plot's series at `index`. Eight differ, and all stand out against `theme`.
Color series_color(const Theme& theme, std::size_t index);

/// One line in the braces of a line_plot() call. It lasts only for that call, and copies nothing.
struct SeriesView {
  std::string_view name{};  ///< Shown in the legend and the readout.
  Samples values{};         ///< The Y value of each sample.
  Color color{};            ///< Default (transparent): series_color().
};

/// One line of a line_plot(), for a list that is built before the call.
struct Series {
  OwnedText name{};       ///< Shown in the legend and the readout.
  OwnedSamples values{};  ///< The Y value of each sample.
  Color color{};          ///< Default (transparent): series_color().

  operator SeriesView() const { return {name, values, color}; }
};

/// A plot() of one line.
///
///     line_plot(ui, "Levels", samples, samples);
PlotResponse line_plot(Ui& ui, std::string_view name, const Samples& xs, const Samples& ys,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());
/// A plot() of lines through evenly spaced samples.
///
///     line_plot(ui, "Frame time", {{"CPU", samples}}, {.min = 0, .unit = " ms"});
PlotResponse line_plot(Ui& ui, std::string_view name, std::initializer_list<SeriesView> series,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());
PlotResponse line_plot(Ui& ui, std::string_view name, std::span<const Series> series,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

/// A plot() of a bar from zero to each value, over as many `labels` as fit, or else over numbers.
///
///     bar_plot(ui, "Draw calls", samples, {"Scene", "Shadow", "UI"});
PlotResponse bar_plot(Ui& ui, std::string_view name, const Samples& values,
                      const Choices& labels = {}, const PlotOptions& options = {},
                      CallSite site = CallSite::current());

/// A plot() of one Plot::histogram().
///
///     histogram(ui, "Sizes", samples, {.bins = 20});
PlotResponse histogram(Ui& ui, std::string_view name, const Samples& values,
                       const PlotOptions& options = {}, CallSite site = CallSite::current());

}  // namespace zui
