#pragma once

// A plot's state, and one pass over it.
//
// The caller's data may be gone when a series' call returns, but the view depends on all the
// series. So each is reduced for a preview of the view, which takes the others as they were in the
// last pass. If the final view needs more than was kept, another pass follows.

#include <memory>
#include <string>
#include <vector>

#include <zui/ui/widgets/plots.hpp>

#include "plots/axis_member.hpp"
#include "plots/heat_map.hpp"

namespace zui::detail {

enum class SeriesKind : std::uint8_t { Line, Steps, Points, Bars, Band, Histogram, HeatMap };

/// The caller's data for one series.
struct SeriesData {
  const Samples& xs;
  const Samples& ys;
  const Samples* highs = nullptr;
};

/// The sample of one series that the readout shows.
struct Reading {
  std::size_t index = 0;
  double x = 0;
  double y = 0;
  double other = 0;         ///< A band's high, or a cell's value.
  double apart = infinite;  ///< The X distance to the nearer sample beside it, unless that is zero.
};

/// One series, as it is kept from pass to pass.
struct PlotSeries {
  /// What the samples were last read for. While it holds, a series with a version is not read
  /// again.
  struct Source {
    std::optional<std::uint64_t> version{};
    std::array<const void*, 3> addresses{};
    std::array<double, 6> numbers{};
    SeriesKind kind{};
    std::array<bool, 2> log{};

    friend bool operator==(const Source&, const Source&) = default;
  };

  std::string name;
  SeriesKind kind{};
  SeriesOptions options{};  ///< With the defaults filled in.
  bool hidden = false;

  Source source{};
  XScan scan{};
  std::array<std::uint64_t, 2> last_sample{};  ///< Its bits, for `append_only`.
  double x_step = 0;  ///< The distance between evenly spaced samples, or else zero.
  double pitch = 0;   ///< The X distance that each bar has to itself.
  AxisRange x_data{};
  AxisRange y_data{};  ///< For sorted samples that are joined, only those in view.
  std::array<KeptSamples, 2> kept{};
  std::array<Coverage, 2> coverage{};
  std::optional<Stage> reduced_for{};
  Bins bins{};
  HeatMap heat{};
  std::optional<Reading> reading{};

  Figure figure{};
  /// What `figure` shows. It is cleared when the kept samples change.
  std::optional<Stage> drawn_for{};
  std::array<double, 5> drawn_with{};

  /// Whether each X has one value, as in a time series.
  bool is_function() const {
    return scan.sorted && kind != SeriesKind::Points && kind != SeriesKind::HeatMap;
  }
  bool has_bars() const { return kind == SeriesKind::Bars || kind == SeriesKind::Histogram; }
  std::size_t axis() const { return options.y2 ? 1 : 0; }
};

/// A draggable point, or a line at one value.
struct PlotMark {
  std::optional<double> x{};
  std::optional<double> y{};
  std::size_t axis = 0;
  Color color{};
  AxisText text{};
  Vec2 text_size{};
  bool movable = false;
  bool active = false;
  bool held = false;
};

/// What the readout is on.
struct PlotPick {
  enum class Kind : std::uint8_t { Column, Point, Cell };

  Kind kind = Kind::Column;  ///< A Column reads every series that is a function, at `x`.
  std::size_t series = 0;
  double x = 0;
  double y = 0;
  std::size_t index = 0;  ///< Of a Point.

  friend bool operator==(const PlotPick&, const PlotPick&) = default;
};

/// All that is painted. The frame keeps it alive until then.
struct PlotScene {
  std::vector<PlotSeries> series;
  std::vector<PlotMark> marks;
  AxisTrack x{};
  std::array<AxisTrack, 2> y{};
  AxisTicks x_ticks{};
  std::array<AxisTicks, 2> y_ticks{};
  AxisTicks color_ticks{};
  AxisText x_title{};
  std::array<AxisText, 2> y_titles{};
  double x_data_end = 0;
  bool bare = false;
  bool x_ruler = true;
  bool has_y2 = false;
  bool shares_cursor = false;
  float y2_gutter = 0;
  std::optional<std::size_t> color_bar{};    ///< The heat map that it is for.
  std::optional<std::size_t> highlighted{};  ///< By the pointer on the legend.
  std::optional<PlotPick> pick{};
};

/// The samples in view of one series, on their way to the clipboard.
struct CopiedSeries {
  std::size_t series = 0;
  std::vector<double> xs{};
  std::array<std::vector<double>, 2> ys{};
};

struct PlotState {
  std::shared_ptr<PlotScene> scene = std::make_shared<PlotScene>();
  /// X, Y and the second Y, where the caller keeps none.
  std::array<AxisView, 3> views{};
  /// The data's range on each, as last reported.
  std::array<AxisRange, 3> data{};
  std::array<AxisRange, 3> mark_data{};
  std::array<float, 2> gutters{};
  std::optional<PlotPick> key_pick{};
  Vec2d pointer{};
  std::optional<int> settling_since{};
  bool copy_wanted = false;
  Seconds refusal_until{};
  std::string pick_label;
  std::string text;
  std::vector<bool> taken;
};

struct PlotPass {
  Ui& ui;
  const PlotOptions& options;
  PlotState& state;
  PlotScene& scene;
  CallSite site;
  std::array<AxisView*, 3> views{};
  Response response{};

  std::size_t count = 0;  ///< Of the series so far.
  std::array<AxisRange, 3> mark_data{};
  /// A mark is being dragged, so the axes hold still.
  bool holding = false;
  bool has_labels = false;
  /// The previews by which boxes were placed.
  std::array<std::optional<AxisMap>, 3> placed_by{};
  std::optional<float> labels_below{};
  std::optional<FocusStep> legend_step{};
  std::optional<std::vector<CopiedSeries>> copied{};
  std::vector<std::string> copied_labels{};
  bool copy_too_large = false;

  // plot.cpp
  PlotResponse run(std::string_view name, FunctionRef<void(Plot&)> body);
  /// The range of the data on axis 0 (X), 1 or 2.
  AxisRange data_on(std::size_t axis) const;
  AxisMap preview(std::size_t axis);
  bool is_log(std::size_t axis) const { return views[axis]->options.scale == AxisScale::Log; }
  /// The data's area, as last laid out.
  Rect area() const;

  // plot_series.cpp
  void add(std::string_view name, SeriesKind kind, const SeriesData& data,
           const SeriesOptions& wanted);
  void add_heat_map(std::string_view name, const Samples& values, std::size_t columns,
                    const HeatMapOptions& wanted);

  // plot_marks.cpp
  Response drag(std::string_view name, double* x, double* y, const PlotMarkOptions& wanted,
                CallSite where);
  void add_labels(const Choices& names);

  // plot_readout.cpp
  void take_cursor_keys();
  std::optional<PlotPick> find_pick(const AxisTrack& x, const std::array<AxisMap, 2>& y) const;
  void read(PlotSeries& series, const SeriesData& data);
  void declare_readout();
  /// The readout as one line, or else the range of the data in view.
  std::string_view describe();

  // plot_header.cpp
  /// Returns its height.
  float declare_header(std::string_view name);
  void declare_menu();

  // plot_copy.cpp
  void copy(std::size_t at, const SeriesData& data);
  void copy_cells(std::size_t at, const Samples& values);
  void finish_copy();
};

/// The Y values of the kept samples of a function that lie in `view`.
AxisRange values_in_view(const PlotSeries& series, const AxisRange& view, bool log);
/// Which of `count` labels names this X value, if any does.
std::optional<std::size_t> label_at(double x, std::size_t count);
void draw_plot(Painter& painter, PlotScene& scene);

/// The space at a plot's sides, and the room that a colour bar takes without its ticks.
inline constexpr float plot_padding = 10;
inline constexpr float color_bar_room = 22;

}  // namespace zui::detail
