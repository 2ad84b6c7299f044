// Takes what the view needs from the caller's data, during each series' call.

#include <bit>
#include <cmath>

#include "plots/plot_pass.hpp"

namespace zui {
namespace detail {
namespace {

/// The next series, with the state of the one that had its name in the last pass.
PlotSeries& next_series(PlotPass& pass, std::string_view name, SeriesKind kind) {
  auto& all = pass.scene.series;
  const auto place = static_cast<std::ptrdiff_t>(pass.count++);
  auto found = std::find_if(all.begin() + place, all.end(),
                            [&](const PlotSeries& series) { return series.name == name; });
  if (found == all.end()) {
    found = all.emplace(found);
    found->name = name;
  }
  if (found != all.begin() + place) std::iter_swap(all.begin() + place, found);
  PlotSeries& series = all[pass.count - 1];
  series.kind = kind;
  series.reading.reset();
  return series;
}

/// Notes what the samples are read for. Returns whether what was read before is still right.
bool keep_source(PlotSeries& series, const PlotSeries::Source& source) {
  const bool cached = source.version || series.options.append_only;
  const bool same = std::exchange(series.source, source) == source && cached;
  if (!same) series.reduced_for.reset();
  return same;
}

SeriesOptions with_defaults(const PlotPass& pass, SeriesKind kind, SeriesOptions options,
                            std::size_t size) {
  if (options.color == Color{}) options.color = series_color(pass.ui.theme(), pass.count - 1);
  const float dot = size > crowd_of_points ? 2 : size > 2000 ? 4 : 6;
  if (!(options.width > 0)) options.width = kind == SeriesKind::Points ? dot : 1.5F;
  options.width = std::min(options.width, 32.0F);
  if (!options.version) options.version = pass.options.version;
  if (!(options.bar_width > 0 && options.bar_width < axis_reach)) options.bar_width = 0;
  return options;
}

/// A preview in physical pixels. Before the first layout, it has a likely length.
AxisMap physical(PlotPass& pass, std::size_t axis) {
  AxisMap map = scaled(pass.preview(axis), pass.ui.scale());
  if (map.length() < 1) {
    map.vertical = axis > 0;
    map.start = map.vertical ? 256 : 0;
    map.end = map.vertical ? 0 : 256;
  }
  return map;
}

/// `range` with a little room at each end, so that its outermost points show whole.
AxisRange padded(AxisRange range, bool log) {
  if (range.empty()) return range;
  const double low = log ? std::log(range.low) : range.low;
  const double high = log ? std::log(range.high) : range.high;
  const double room = high / 40 - low / 40;
  range.add(log ? std::exp(low - room) : low - room);
  range.add(log ? std::exp(high + room) : high + room);
  return range;
}

/// The least distance between bars, or where there are very many or they are unsorted, the mean.
double pitch_of(const PlotSeries& series, const Samples& xs) {
  const XScan& scan = series.scan;
  if (xs.step() > 0) return xs.step();
  if (!(scan.range.size() > 0)) return 1;
  double pitch = std::min(scan.range.size(), axis_reach) / static_cast<double>(scan.count - 1);
  if (!scan.sorted || scan.count > crowd_of_points) return pitch;
  pitch = axis_reach;
  for (std::size_t at = scan.begin + 1; at < scan.end; ++at) {
    if (xs[at] > xs[at - 1]) pitch = std::min(pitch, xs[at] - xs[at - 1]);
  }
  return pitch;
}

/// Looks at the samples from `series.scan.count` on.
void scan(PlotPass& pass, PlotSeries& series, const SeriesData& data, std::size_t size) {
  const bool y_log = pass.is_log(1 + series.axis());
  const bool was_function = series.is_function();
  const std::size_t known = series.scan.count;
  series.scan.extend(data.xs, size, floor_of(pass.is_log(0)));
  series.x_step = data.xs.step();
  series.x_data = series.scan.range;
  series.reduced_for.reset();
  if (series.has_bars() && !series.x_data.empty()) {
    series.pitch = pitch_of(series, data.xs);
    const double half = std::max(series.pitch, series.options.bar_width) / 2;
    if (has_place(series.x_data.low - half, floor_of(pass.is_log(0)))) series.x_data.low -= half;
    series.x_data.add(series.x_data.high + half);
  }
  if (series.is_function()) {
    if (!series.source.version && !series.options.append_only) return;
    series.kept[0].extend_blocks(data.ys, size, floor_of(y_log));
    if (data.highs != nullptr) series.kept[1].extend_blocks(*data.highs, size, floor_of(y_log));
    return;
  }
  const std::size_t first = was_function ? 0 : known;
  if (first == 0) series.y_data = {};
  series.y_data.add(extent(data.ys, first, size, floor_of(y_log)));
  if (data.highs != nullptr) series.y_data.add(extent(*data.highs, first, size, floor_of(y_log)));
}

void reduce(PlotPass& pass, PlotSeries& series, const SeriesData& data) {
  const bool points = series.kind == SeriesKind::Points;
  const Stage stage{physical(pass, 0), points ? physical(pass, 1 + series.axis()) : AxisMap{},
                    points ? series.options.width : 0};
  const std::optional<Stage> before = std::exchange(series.reduced_for, stage);
  if (before && same_place(before->x, stage.x) && same_place(before->y, stage.y) &&
      before->scale == stage.scale) {
    return;
  }
  series.drawn_for.reset();
  const double y_floor = floor_of(pass.is_log(1 + series.axis()));
  const Reduction lows{data.xs, data.ys, series.scan, stage.x, y_floor};
  if (points) {
    const double cell = std::max(1.0F, std::floor(series.options.width * pass.ui.scale() / 2));
    series.coverage = reduce_points(lows, stage.y, cell, pass.state.taken, series.kept[0]);
    return;
  }
  series.coverage = {reduce_line(lows, series.kept[0]), {}};
  if (data.highs == nullptr) return series.kept[1].clear();
  reduce_line({data.xs, *data.highs, series.scan, stage.x, y_floor}, series.kept[1]);
}

void take_samples(PlotPass& pass, PlotSeries& series, const SeriesData& data, std::size_t size,
                  bool same) {
  // A window that slides is no longer what was read, whatever `append_only` promises.
  const auto last_of = [&](std::size_t count) {
    if (count == 0 || !series.options.append_only) return std::array<std::uint64_t, 2>{};
    return std::bit_cast<std::array<std::uint64_t, 2>>(
        std::array{data.xs[count - 1], data.ys[count - 1]});
  };
  if (!same || size < series.scan.count || last_of(series.scan.count) != series.last_sample) {
    series.scan = {};
    for (KeptSamples& kept : series.kept) kept.forget_blocks();
  }
  if (series.scan.count != size || size == 0) scan(pass, series, data, size);
  series.last_sample = last_of(size);
  reduce(pass, series, data);
  pass.read(series, data);
  if (pass.copied) pass.copy(pass.count - 1, data);
}

/// Whether the view has moved over a long rising series that seems to be as it was.
bool moves_over(PlotPass& pass, const PlotSeries& series, const Samples& xs) {
  constexpr std::size_t long_series = 1'000'000;
  const XScan& scan = series.scan;
  return scan.count >= long_series && series.is_function() && xs.address() != nullptr &&
         series.reduced_for && !same_place(series.reduced_for->x, physical(pass, 0)) &&
         AxisRange{xs[0], xs[scan.count - 1]} == scan.range;
}

/// Checking that every X rises costs more than the rest of a frame. This checks only those that
/// are drawn, and leaves the others to the frame in which the view rests. It fails if one falls.
bool take_in_order(PlotPass& pass, PlotSeries& series, const SeriesData& data) {
  reduce(pass, series, data);
  for (const KeptSamples& kept : series.kept) {
    if (!rises(kept.xs, 0, kept.size())) return false;
  }
  pass.read(series, data);
  pass.ui.request_frame(pass.site);
  return true;
}

Samples spaced(const PlotPass& pass, const Samples& ys) {
  return Samples::evenly(ys.size(), pass.options.x_start, pass.options.x_step);
}

}  // namespace

void PlotPass::add(std::string_view name, SeriesKind kind, const SeriesData& data,
                   const SeriesOptions& wanted) {
  const auto [size, most] = std::minmax(
      {data.xs.size(), data.ys.size(), (data.highs != nullptr ? *data.highs : data.ys).size()});
  if (size != most) ui.diagnose("the X and Y values of a series differ in number", site);
  PlotSeries& series = next_series(*this, name, kind);
  series.options = with_defaults(*this, kind, wanted, size);
  if (series.hidden) return;

  const bool grows = wanted.append_only && kind != SeriesKind::Histogram;
  const bool even = data.xs.step() != 0 && size > 0;
  PlotSeries::Source source{
      .version = series.options.version,
      .numbers = {grows ? 0 : static_cast<double>(size), even ? data.xs[0] : 0, data.xs.step(),
                  static_cast<double>(options.bins), series.options.bar_width},
      .kind = kind,
      .log = {is_log(0), is_log(1 + series.axis())}};
  if (!grows) {
    source.addresses = {data.xs.address(), data.ys.address(),
                        data.highs != nullptr ? data.highs->address() : nullptr};
  }
  const bool moving =
      !grows && !copied && series.source == source && moves_over(*this, series, data.xs);
  const bool same = keep_source(series, source);
  if (moving && !same && take_in_order(*this, series, data)) return;
  if (kind != SeriesKind::Histogram) return take_samples(*this, series, data, size, same);
  if (!same) series.bins.count(data.ys, options.bins);
  take_samples(*this, series, {series.bins.centers(), series.bins.counts},
               series.bins.counts.size(), same);
}

void PlotPass::add_heat_map(std::string_view name, const Samples& values, std::size_t columns,
                            const HeatMapOptions& wanted) {
  const std::size_t rows = columns > 0 ? values.size() / columns : 0;
  if (rows * columns != values.size()) {
    ui.diagnose("a heat map's values do not fill a whole number of rows", site);
  }
  PlotSeries& series = next_series(*this, name, SeriesKind::HeatMap);
  const std::span<const Color> stops = color_stops(wanted.colors);
  series.options = {.color = stops[stops.size() * 2 / 3],
                    .version = wanted.version ? wanted.version : options.version};
  if (series.hidden) return;

  HeatMap& heat = series.heat;
  const auto cover = [](HeatAxis& axis, std::size_t cells, AxisRange range) {
    if (!(range.size() > 0 && range.size() < axis_reach))
      range = {-0.5, static_cast<double>(cells) - 0.5};
    axis.count = cells;
    return std::exchange(axis.range, range) == range;
  };
  const std::array same_cover{cover(heat.x, columns, wanted.x), cover(heat.y, rows, wanted.y)};
  const HeatMapOptions before = std::exchange(heat.options, wanted);
  const PlotSeries::Source source{
      .version = series.options.version,
      .addresses = {values.address()},
      .numbers = {static_cast<double>(columns), static_cast<double>(rows)},
      .kind = SeriesKind::HeatMap,
      .log = {is_log(0), is_log(1)}};
  if (!keep_source(series, source)) heat.scan(values);
  const auto placed = [&](const HeatAxis& axis, bool log) {
    if (heat.values.empty() || (log && axis.range.high <= 0)) return AxisRange{};
    const bool cut = log && axis.range.low <= 0;
    return AxisRange{cut ? axis.edge(axis.cell_at(0) + 1) / 2 : axis.range.low, axis.range.high};
  };
  series.x_data = placed(heat.x, is_log(0));
  series.y_data = placed(heat.y, is_log(1));
  series.scan = {.count = rows * columns};
  series.kept[0].clear();
  if (heat.values.empty()) {
    series.coverage = {};
    return;
  }

  const Stage stage{physical(*this, 0), physical(*this, 1)};
  const bool same_look = before.min == wanted.min && before.max == wanted.max &&
                         before.colors == wanted.colors && same_cover[0] && same_cover[1] &&
                         before.first_row_on_top == wanted.first_row_on_top;
  // Zooming out makes blocks smaller than pixels, which could hide a spike.
  const auto holds = [](const Coverage& coverage, const AxisMap& then, const AxisMap& now) {
    return coverage.serves(now) &&
           now.range.size() * then.length() <= 1.01 * then.range.size() * now.length();
  };
  if (!same_look || !series.reduced_for ||
      !holds(series.coverage[0], series.reduced_for->x, stage.x) ||
      !holds(series.coverage[1], series.reduced_for->y, stage.y)) {
    series.coverage = heat.reduce(ui, values, stage, source.version.has_value());
    series.reduced_for = stage;
  }
  read(series, {values, values});
  if (copied) copy_cells(count - 1, values);
}

AxisRange values_in_view(const PlotSeries& series, const AxisRange& view, bool log) {
  AxisRange range;
  const double half = series.has_bars() ? series.pitch / 2 : 0;
  for (const KeptSamples& kept : series.kept) {
    const auto& xs = kept.xs;
    const auto begin =
        static_cast<std::size_t>(std::ranges::lower_bound(xs, view.low - half) - xs.begin());
    const auto end =
        static_cast<std::size_t>(std::ranges::upper_bound(xs, view.high + half) - xs.begin());
    range.add(extent(std::span(kept.ys).subspan(begin, end - begin), floor_of(log)));
    const auto add_crossing = [&](std::size_t after, double x) {
      if (after == 0 || series.has_bars() || !has_place(kept.ys[after - 1], floor_of(log))) return;
      if (series.kind == SeriesKind::Steps) return range.add(kept.ys[after - 1]);
      if (after == xs.size() || !has_place(kept.ys[after], floor_of(log))) return;
      const double part = (x - xs[after - 1]) / (xs[after] - xs[after - 1]);
      const auto [from, to] = std::pair{kept.ys[after - 1], kept.ys[after]};
      range.add(log ? from * std::pow(to / from, part) : std::lerp(from, to, part));
    };
    add_crossing(begin, view.low);
    add_crossing(end, view.high);
  }
  return range;
}

AxisRange PlotPass::data_on(std::size_t axis) const {
  if (holding) return state.data[axis];
  // A window that follows must end at the newest sample, and not at a mark or at room beyond it.
  const bool live = is_live(*views[axis]);
  AxisRange range = live ? AxisRange{} : mark_data[axis];
  for (const PlotSeries& series : scene.series) {
    if (series.hidden || (axis > 0 && series.axis() + 1 != axis)) continue;
    const AxisRange& own = axis == 0 ? series.x_data : series.y_data;
    range.add(series.kind == SeriesKind::Points && !live ? padded(own, is_log(axis)) : own);
    if (axis == 0 || own.empty()) continue;
    if (is_log(axis)) {
      // Bars rise from the bottom there, so the lowest needs room below it to be seen.
      if (series.has_bars()) range.add(own.low / 2);
      continue;
    }
    if (series.has_bars() || series.options.fill) range.add(0);
    if (series.has_bars() && range.size() == 0) range.add(1);
  }
  if (live) return range.empty() ? mark_data[axis] : range;
  // A mark at the edge gets room, so that it can be seen and dragged further out.
  const AxisRange roomy = padded(range, is_log(axis));
  if (mark_data[axis].low == range.low && range.low != 0) range.low = roomy.low;
  if (mark_data[axis].high == range.high) range.high = roomy.high;
  return range;
}

}  // namespace detail

using detail::SeriesKind;

void Plot::line(std::string_view name, const Samples& xs, const Samples& ys,
                const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Line, {xs, ys}, options);
}

void Plot::line(std::string_view name, const Samples& ys, const SeriesOptions& options) {
  line(name, detail::spaced(pass_, ys), ys, options);
}

void Plot::steps(std::string_view name, const Samples& xs, const Samples& ys,
                 const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Steps, {xs, ys}, options);
}

void Plot::steps(std::string_view name, const Samples& ys, const SeriesOptions& options) {
  steps(name, detail::spaced(pass_, ys), ys, options);
}

void Plot::points(std::string_view name, const Samples& xs, const Samples& ys,
                  const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Points, {xs, ys}, options);
}

void Plot::bars(std::string_view name, const Samples& xs, const Samples& ys,
                const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Bars, {xs, ys}, options);
}

void Plot::bars(std::string_view name, const Samples& ys, const SeriesOptions& options) {
  bars(name, detail::spaced(pass_, ys), ys, options);
}

void Plot::band(std::string_view name, const Samples& xs, const Samples& lows, const Samples& highs,
                const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Band, {xs, lows, &highs}, options);
}

void Plot::histogram(std::string_view name, const Samples& values, const SeriesOptions& options) {
  pass_.add(name, SeriesKind::Histogram, {values, values}, options);
}

void Plot::heat_map(std::string_view name, const Samples& values, std::size_t columns,
                    const HeatMapOptions& options) {
  pass_.add_heat_map(name, values, columns, options);
}

}  // namespace zui
