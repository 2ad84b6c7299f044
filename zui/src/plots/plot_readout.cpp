// What the pointer or the arrow keys are on, and the card that gives its values.

#include <cmath>

#include "plots/plot_pass.hpp"

namespace zui::detail {
namespace {

using Kind = PlotPick::Kind;

/// How near the pointer must be to a spike, sideways, for the readout to go to it.
constexpr double spike_reach = 3;
constexpr double point_reach = 12;
constexpr std::size_t most_rows = 24;

std::size_t first_kept_from(const KeptSamples& kept, double x) {
  return static_cast<std::size_t>(std::ranges::lower_bound(kept.xs, x) - kept.xs.begin());
}

/// The best pick so far.
struct Nearest {
  std::pair<double, double> distance{infinite, infinite};
  std::optional<PlotPick> pick{};

  void offer(double first, double second, const PlotPick& candidate) {
    const std::pair away{first, std::isnan(second) ? infinite : second};
    if (!(away < distance)) return;
    distance = away;
    pick = candidate;
  }
};

/// Offers a function's samples next to `cursor`, and in dense data, the spikes near the pointer.
void offer_columns(const PlotSeries& series, std::size_t number, const Stage& stage, double cursor,
                   double pointer_y, Nearest& nearest) {
  const KeptSamples& kept = series.kept[0];
  const double x = stage.x.pixel(cursor);
  const std::size_t after = first_kept_from(kept, cursor);
  const auto offer = [&](std::size_t at, bool spike) {
    const Vec2d away = stage.place(kept.xs[at], kept.ys[at]) - Vec2d{x, pointer_y};
    if (!stage.x.range.contains(kept.xs[at]) || (spike && std::isnan(away.y))) return;
    nearest.offer(spike ? 0 : std::abs(away.x), std::hypot(away.x, away.y),
                  {Kind::Column, number, kept.xs[at]});
  };
  if (series.kind == SeriesKind::Steps && after > 0) {
    const double y = stage.place(cursor, kept.ys[after - 1]).y;
    nearest.offer(0, std::abs(y - pointer_y) + spike_reach, {Kind::Column, number, cursor});
  } else {
    if (after > 0) offer(after - 1, false);
    if (after < kept.size()) offer(after, false);
  }
  const std::size_t begin = first_kept_from(kept, stage.x.value(x - spike_reach));
  const std::size_t end = first_kept_from(kept, stage.x.value(x + spike_reach));
  for (std::size_t at = begin; at < end && static_cast<double>(end - begin) > 2 * spike_reach; ++at)
    offer(at, true);
}

void offer_points(const PlotSeries& series, std::size_t number, const Stage& stage, Vec2d pointer,
                  Nearest& nearest) {
  const KeptSamples& kept = series.kept[0];
  const AxisRange near{stage.x.value(pointer.x - point_reach),
                       stage.x.value(pointer.x + point_reach)};
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (!near.contains(kept.xs[at])) continue;
    const Vec2d away = stage.place(kept.xs[at], kept.ys[at]) - pointer;
    const double distance = std::hypot(away.x, away.y);
    if (distance <= point_reach) {
      nearest.offer(distance, 0, {Kind::Point, number, kept.xs[at], kept.ys[at], kept.index(at)});
    }
  }
}

std::optional<PlotPick> cell_at(const PlotSeries& series, std::size_t number, Vec2d value) {
  const HeatMap& heat = series.heat;
  if (!series.x_data.contains(value.x) || !series.y_data.contains(value.y)) return {};
  return PlotPick{Kind::Cell, number, heat.x.center(heat.x.cell_at(value.x)),
                  heat.y.center(heat.y.cell_at(value.y))};
}

/// Of the kept samples at `x`, the one that is nearest to the pointer, or else `at`.
std::size_t nearest_of_equals(const KeptSamples& kept, std::size_t at, double x, const AxisMap& y,
                              double pointer_y) {
  double least = infinite;
  for (std::size_t next = first_kept_from(kept, x); next < kept.size() && kept.xs[next] == x;
       ++next) {
    const double away = std::abs(y.pixel(kept.ys[next]) - pointer_y);
    if (away <= least) at = kept.index(next);
    least = std::fmin(least, away);
  }
  return at;
}

double distance_to_neighbour(const Samples& xs, std::size_t at, std::size_t count) {
  double least = infinite;
  for (const std::size_t other : {at - 1, at + 1}) {
    const double away = other < count ? std::abs(xs[other] - xs[at]) : 0;
    if (away > 0) least = std::min(least, away);
  }
  return least;
}

/// Where a key takes the readout along a series: one step, or with `jump`, to an end.
PlotPick step_along(const PlotSeries& series, std::size_t number, const AxisMap& x,
                    const std::optional<PlotPick>& from, bool forward, bool jump) {
  const KeptSamples& kept = series.kept[0];
  const std::size_t last = kept.size() - 1;
  if (series.is_function()) {
    if (jump)
      return {Kind::Column, number, forward ? series.scan.range.high : series.scan.range.low};
    const double side = forward ? 1 : -1;
    const double stride = static_cast<double>(kept.size()) > x.length() / 2 ? 2 * side : 0;
    double beyond = forward ? x.range.low : x.range.high;
    if (from)
      beyond = std::nextafter(stride == 0 ? from->x : x.value(x.pixel(from->x) + stride),
                              side * infinite);
    const std::size_t at =
        forward
            ? first_kept_from(kept, beyond)
            : std::max<std::size_t>(first_kept_from(kept, std::nextafter(beyond, infinite)), 1) - 1;
    return {Kind::Column, number, kept.xs[std::min(at, last)]};
  }
  std::size_t at = forward == jump ? last : 0;
  if (from && !jump) {
    for (at = 0; at < last && kept.index(at) < from->index;) ++at;
    at = forward ? std::min(at + 1, last) : at - (at > 0 ? 1 : 0);
  }
  return {Kind::Point, number, kept.xs[at], kept.ys[at], kept.index(at)};
}

std::optional<PlotPick> step_in_grid(Ui& ui, const PlotSeries& series, std::size_t number,
                                     const std::optional<PlotPick>& from, Vec2d middle) {
  const auto pressed = [&](Key more, Key less) {
    return static_cast<double>(take_key(ui, more)) - static_cast<double>(take_key(ui, less));
  };
  const Vec2d way{pressed(Key::Right, Key::Left), pressed(Key::Up, Key::Down)};
  if (way == Vec2d{}) return from;
  const auto moved = [&](const HeatAxis& axis, double value, double cells) {
    const double cell = axis.range.size() / static_cast<double>(axis.count);
    return axis.center(axis.cell_at(value + (from ? cells * cell : 0)));
  };
  return PlotPick{Kind::Cell, number, moved(series.heat.x, from ? from->x : middle.x, way.x),
                  moved(series.heat.y, from ? from->y : middle.y, way.y)};
}

/// Writes the readout's parts into PlotState::text.
class ReadoutText {
 public:
  explicit ReadoutText(const PlotPass& pass) : pass_(pass), text_(pass.state.text) {}

  /// With about six digits, and more where all the values in `among` start alike.
  void add(const AxisOptions& options, double value, const AxisRange& among) const {
    double resolution = std::min(std::abs(value) * 1e-5, 1.0);
    if (among.size() > 0) resolution = std::min(resolution, among.size() / 100);
    if (std::abs(value) >= 1e15 && among.size() > std::abs(value) / 1000)
      resolution = std::abs(value) * 1e-5;
    text_.append(axis_text(options, value, resolution).view());
  }

  void add_place() const {
    const PlotPick& pick = *pass_.scene.pick;
    const PlotSeries& series = pass_.scene.series[pick.series];
    const AxisOptions& x = pass_.views[0]->options;
    if (!pass_.state.pick_label.empty()) {
      text_.append(pass_.state.pick_label);
    } else if (series.kind == SeriesKind::Histogram) {
      const double width = series.bins.width;
      const AxisOptions bare{
          .scale = x.scale, .per_second = x.per_second, .utc_offset = x.utc_offset, .text = x.text};
      text_.append(axis_text(bare, pick.x - width / 2, width).view()).append(" to ");
      text_.append(axis_text(x, pick.x + width / 2, width).view());
    } else {
      add_x(series, pick.x);
    }
    if (pick.kind != Kind::Cell) return;
    text_.append(", ");
    add(pass_.views[1]->options, pick.y, series.y_data);
  }

  void add_value(const PlotSeries& series) const {
    const AxisOptions& y = pass_.views[1 + series.axis()]->options;
    if (!series.reading) return add(y, not_a_number, {});
    if (series.kind == SeriesKind::HeatMap) {
      return add({.unit = series.heat.options.unit}, series.reading->other, series.heat.values);
    }
    add(y, series.reading->y, series.y_data);
    if (series.kind != SeriesKind::Band) return;
    text_.append(" to ");
    add(y, series.reading->other, series.y_data);
  }

 private:
  void add_x(const PlotSeries& series, double value) const {
    const AxisOptions& options = pass_.views[0]->options;
    const AxisMap& map = pass_.scene.x.map;
    const Decimal step = round_step(series.x_step);
    const double steps = value / Decimal{1, step.exponent}.times(1);
    // Evenly spaced samples all get the same number of decimals, so the text keeps its width.
    if (options.scale == AxisScale::Linear && !options.text && series.x_step > 1e-6 &&
        series.x_step < 1 && step.times(1) == series.x_step && std::abs(steps) < 1e9 &&
        std::abs(steps - std::round(steps)) < quotient_slack) {
      text_.append(decimal_text({std::llround(steps), step.exponent}).view()).append(options.unit);
      return;
    }
    double resolution = map.value(map.pixel(value) + 1) - value;
    if (series.kind != SeriesKind::Steps || pass_.state.key_pick) {
      double apart = series.x_data.size() / static_cast<double>(series.scan.count);
      if (series.reading) apart = std::min(apart, series.reading->apart);
      resolution = std::min(resolution, apart) / 100;
    }
    text_.append(axis_text(options, value, resolution).view());
  }

  const PlotPass& pass_;
  std::string& text_;
};

bool is_read(const PlotScene& scene, std::size_t at) {
  if (scene.pick->kind != Kind::Column) return at == scene.pick->series;
  return !scene.series[at].hidden && scene.series[at].is_function();
}

void readout_row(PlotPass& pass, const PlotSeries& series, bool named) {
  Ui& ui = pass.ui;
  row(ui, {.width = named ? grow() : fit(), .gap = 6}, [&] {
    box(ui, {.width = 8, .height = 8, .look = {.background = series.options.color, .radius = 4}});
    if (named && !series.name.empty()) {
      box(ui, {.width = grow().at_most(320), .padding = {0, 0, 6, 0}},
          [&] { set_text(ui, series.name, {.color = ui.theme().muted_text}); });
    }
    pass.state.text.clear();
    ReadoutText(pass).add_value(series);
    box(ui, {}, [&] { set_text(ui, pass.state.text); });
  });
}

/// A line of text in the middle of the data's area.
void declare_notice(const PlotPass& pass, std::string_view text, const Look& look) {
  Ui& ui = pass.ui;
  const Vec2 middle = pass.area().center() - measured(ui).rect.origin();
  box(ui, {.padding = {8, 4}, .look = look}, [&] {
    set_floating(
        ui, {.pivot = {0.5F, 0.5F}, .offset = middle, .keep_inside = true, .passthrough = true});
    set_text(ui, text, {.color = ui.theme().muted_text});
  });
}

AxisRange shown_values(const PlotScene& scene) {
  AxisRange values;
  for (const PlotSeries& series : scene.series) {
    if (!series.hidden)
      values.add(series.kind == SeriesKind::HeatMap ? series.heat.values : series.y_data);
  }
  return values;
}

std::string_view why_empty(const PlotScene& scene) {
  const bool elsewhere = std::ranges::any_of(scene.series, [&](const PlotSeries& series) {
    const AxisRange& view = scene.x.map.range;
    return !series.hidden && !series.x_data.empty() &&
           (series.x_data.low < view.low || series.x_data.high > view.high);
  });
  return elsewhere ? "No data in view" : "No data";
}

}  // namespace

void PlotPass::take_cursor_keys() {
  std::optional<PlotPick>& pick = state.key_pick;
  if (pick && take_key(ui, "escape")) pick.reset();
  const auto lead = std::ranges::max_element(scene.series, {}, [](const PlotSeries& series) {
    return series.hidden || series.x_data.empty() ? 0 : series.scan.count;
  });
  if (lead == scene.series.end() || lead->hidden || lead->x_data.empty()) return;
  const auto number = static_cast<std::size_t>(lead - scene.series.begin());
  const std::optional<PlotPick> before = pick;
  const AxisMap& x = scene.x.map;
  if (lead->kind == SeriesKind::HeatMap) {
    const Vec2d middle = area().center().as<double>();
    pick =
        step_in_grid(ui, *lead, number, pick, {x.value(middle.x), scene.y[0].map.value(middle.y)});
  } else if (lead->kept[0].size() > 0) {
    if (take_key(ui, "right")) pick = step_along(*lead, number, x, pick, true, false);
    if (take_key(ui, "left")) pick = step_along(*lead, number, x, pick, false, false);
    if (take_key(ui, "end")) {
      pick = step_along(*lead, number, x, pick, true, true);
      if (is_live(*views[0])) go_to_end(*views[0]);
    }
    if (take_key(ui, "home")) pick = step_along(*lead, number, x, pick, false, true);
  }
  if (!pick || pick == before) return;
  // A missing sample keeps its turn, but has no place.
  if (std::isnan(pick->x)) pick->x = x.range.low;
  if (std::isnan(pick->y)) pick->y = infinite;
  views[0]->reveal({pick->x, pick->x});
  if (pick->kind != Kind::Column && std::isfinite(pick->y))
    views[1 + lead->axis()]->reveal({pick->y, pick->y});
}

std::optional<PlotPick> PlotPass::find_pick(const AxisTrack& x,
                                            const std::array<AxisMap, 2>& y) const {
  const Vec2d pointer = pointer_input(ui).position;
  const bool moved = std::exchange(state.pointer, pointer) != pointer;
  std::optional<PlotPick>& keyed = state.key_pick;
  if (keyed &&
      (!response.focused || (moved && response.hovered) || !x.map.range.contains(keyed->x) ||
       keyed->series >= scene.series.size() || scene.series[keyed->series].hidden)) {
    keyed.reset();
  }
  if (keyed) return keyed;
  if (!options.interactive || !x.cursor || response.dragged || !(x.map.length() > 0)) return {};
  const bool over = response.hovered && area().inset(-4).contains(pointer.as<float>());
  if (!over && contains_pointer(ui)) return {};
  Nearest column;
  Nearest point;
  std::optional<PlotPick> cell;
  for (std::size_t at = 0; at < scene.series.size(); ++at) {
    const PlotSeries& series = scene.series[at];
    const Stage stage{x.map, y[series.axis()]};
    if (series.hidden) continue;
    if (series.is_function()) {
      // A plot that only shares the cursor says nothing about a time for which it has no samples.
      const bool ended = *x.cursor > series.x_data.high && series.kind != SeriesKind::Steps;
      if (!over && (*x.cursor < series.x_data.low || ended)) continue;
      offer_columns(series, at, stage, *x.cursor, over ? pointer.y : not_a_number, column);
    } else if (over && series.kind == SeriesKind::HeatMap) {
      const auto under = cell_at(series, at, {*x.cursor, stage.y.value(pointer.y)});
      if (under) cell = under;
    } else if (over) {
      offer_points(series, at, stage, pointer, point);
    }
  }
  return point.pick ? point.pick : cell ? cell : column.pick;
}

void PlotPass::read(PlotSeries& series, const SeriesData& data) {
  if (!scene.pick) return;
  const PlotPick& pick = *scene.pick;
  const XScan& scan = series.scan;
  std::size_t at = pick.index;
  if (pick.kind != Kind::Column && pick.series != count - 1) return;
  if (series.kind == SeriesKind::HeatMap) {
    if (pick.kind != Kind::Cell) return;
    at = series.heat.index_of(series.heat.x.cell_at(pick.x), series.heat.y.cell_at(pick.y));
    series.reading = {at, pick.x, pick.y, data.ys[at]};
    return;
  }
  const bool steps = series.kind == SeriesKind::Steps;
  if (pick.kind == Kind::Column) {
    if (!series.is_function() || pick.x < series.x_data.low ||
        (pick.x > series.x_data.high && !steps))
      return;
    const std::size_t after = first_after(data.xs, scan.begin, scan.end, pick.x);
    const bool next_is_nearer =
        after == scan.begin ||
        (!steps && after < scan.end && data.xs[after] - pick.x < pick.x - data.xs[after - 1]);
    at = next_is_nearer ? after : after - 1;
    if (pick.series == count - 1 && response.hovered && !state.key_pick && at > 0 &&
        at < scan.count && data.xs[at - 1] == pick.x) {
      at = nearest_of_equals(series.kept[0], at, pick.x, preview(1 + series.axis()),
                             pointer_input(ui).position.y);
    }
  }
  if (at >= scan.count) return;
  series.reading = {at, steps && pick.kind == Kind::Column ? pick.x : data.xs[at], data.ys[at],
                    data.highs != nullptr ? (*data.highs)[at] : 0,
                    distance_to_neighbour(data.xs, at, scan.count)};
  // The keys hold on to a point, which may since have moved.
  if (pick.kind == Kind::Point && state.key_pick && std::isfinite(series.reading->x)) {
    scene.pick->x = state.key_pick->x = series.reading->x;
  }
}

void PlotPass::declare_readout() {
  const Theme& theme = ui.theme();
  const Look card{theme.popup, theme.line, theme.control_radius};
  if (ui.now() < state.refusal_until) {
    ui.wake_at(state.refusal_until);
    return declare_notice(*this, "Too much data to copy. Zoom in.", card);
  }
  if (shown_values(scene).empty() && scene.marks.empty() && !scene.bare) {
    return declare_notice(*this, why_empty(scene), {});
  }
  if (!scene.pick) return;
  std::size_t rows = 0;
  for (std::size_t at = 0; at < count; ++at) rows += is_read(scene, at) ? 1 : 0;
  const Rect data = area();
  const bool fits = static_cast<float>(rows + 1) * (theme.font_size + 5) + 10 <= data.height;
  // In a plot that only shares the cursor, a card that has no room shrinks to one line of values.
  const bool own = response.hovered || state.key_pick;
  if (!own && scene.bare) return;
  const bool full = fits || own;
  const float x = scene.x.map.clamped_pixel(scene.pick->x, 0);
  const bool left = x > data.center().x;
  const Vec2 place =
      Vec2{x + (left ? -12.0F : 12), data.y + (full ? 4.0F : 0)} - measured(ui).rect.origin();
  const BoxOptions panel{.flow = full ? Flow::Column : Flow::Row,
                         .gap = full ? 2.0F : 10,
                         .padding = {8, full ? 5.0F : 2},
                         .look = card};
  box(ui, panel, [&] {
    set_floating(ui, {.layer = own && !fits ? Layer::Tooltip : Layer::Inline,
                      .pivot = {left ? 1.0F : 0, 0},
                      .offset = place,
                      .keep_inside = true,
                      .passthrough = true});
    state.text.clear();
    ReadoutText(*this).add_place();
    if (full) box(ui, {}, [&] { set_text(ui, state.text, tick_style(theme)); });
    for (std::size_t at = 0, shown = 0; at < count && shown < most_rows; ++at) {
      if (!is_read(scene, at)) continue;
      box(ui, {.key = at, .width = full ? grow() : fit()},
          [&] { readout_row(*this, scene.series[at], full); });
      ++shown;
    }
  });
}

std::string_view PlotPass::describe() {
  const AxisRange values = shown_values(scene);
  if (values.empty()) return why_empty(scene);
  std::string& text = state.text;
  text.clear();
  const ReadoutText writer(*this);
  if (!scene.pick) {
    const AxisOptions& y = scene.has_y2 || scene.color_bar ? AxisOptions{} : views[1]->options;
    writer.add(y, values.low, values);
    text.append(" to ");
    writer.add(y, values.high, values);
    return text;
  }
  writer.add_place();
  std::string_view separator = ": ";
  for (std::size_t at = 0; at < count; ++at) {
    if (!is_read(scene, at)) continue;
    text.append(std::exchange(separator, ", "));
    if (!scene.series[at].name.empty()) text.append(scene.series[at].name).append(" ");
    writer.add_value(scene.series[at]);
  }
  return text;
}

}  // namespace zui::detail
