// One pass over a plot: its series, then its axes, then what lies over them.

#include <cmath>

#include <zui/ui/semantics.hpp>

#include "plots/plot_pass.hpp"

namespace zui {
namespace detail {
namespace {

/// Room for four or five digits, so that most changes of the ticks move nothing.
constexpr float least_tick_width = 28;

void choose_views(PlotPass& pass) {
  const PlotOptions& options = pass.options;
  const std::array kept{options.x_view, options.y_view, options.y2_view};
  const std::array own{&options.x, &options.y, &options.y2};
  for (std::size_t axis = 0; axis < kept.size(); ++axis) {
    pass.views[axis] = kept[axis] != nullptr ? kept[axis] : &pass.state.views[axis];
    AxisOptions& wanted = pass.state.views[axis].options = *own[axis];
    if (axis == 1 && options.min) wanted.min = options.min;
    if (axis == 1 && options.max) wanted.max = options.max;
    if (axis == 1 && !options.unit.empty()) wanted.unit = options.unit;
    const bool set = wanted.scale != AxisScale::Linear || wanted.min || wanted.max ||
                     wanted.follow != 0 || wanted.text || !wanted.limits.empty() ||
                     wanted.limit_to_data || !wanted.title.empty() || !wanted.unit.empty();
    if (kept[axis] != nullptr && set) {
      pass.ui.diagnose("this axis has an AxisView, so set its options there, not on the plot",
                       pass.site);
    }
  }
  if (pass.views[0] == pass.views[1] || pass.views[0] == pass.views[2] ||
      pass.views[1] == pass.views[2]) {
    pass.ui.diagnose("two axes of one plot cannot share an AxisView", pass.site);
    pass.views[1] = &pass.state.views[1];
    pass.views[2] = &pass.state.views[2];
  }
}

bool any_shown(const PlotScene& scene, FunctionRef<bool(const PlotSeries&)> test) {
  return std::ranges::any_of(
      scene.series, [&](const PlotSeries& series) { return !series.hidden && test(series); });
}

/// A time series pans and zooms only sideways, while its Y axis fits what is in view.
bool moves_freely(const PlotPass& pass, std::size_t axis) {
  return pass.views[axis]->is_manual() ||
         !any_shown(pass.scene, [](const PlotSeries& series) { return series.is_function(); });
}

void take_keys(PlotPass& pass) {
  if (!pending_key(pass.ui) || pointer_captured(pass.ui)) return;
  pass.take_cursor_keys();
  if (take_first_press(pass.ui, "ctrl+c")) pass.state.copy_wanted = true;
  const AxisKey key = take_zoom_keys(pass.ui);
  for (std::size_t axis = 0; axis < pass.views.size(); ++axis) {
    if (axis == 0 || key.reset || moves_freely(pass, axis)) apply(key, *pass.views[axis]);
  }
}

AxisTrackOptions track_options(PlotPass& pass, std::size_t axis) {
  pass.state.data[axis] = pass.data_on(axis);
  return {.data = pass.state.data[axis],
          .wheel = pass.options.interactive ? AxisWheel::Auto : AxisWheel::Never,
          .unshared = pass.views[axis] == &pass.state.views[axis]};
}

/// Places a Y axis, and returns the width that its ticks need.
float place_y(PlotPass& pass, std::size_t side, Insets room) {
  PlotScene& scene = pass.scene;
  AxisView& view = *pass.views[1 + side];
  const Rect box = measured(pass.ui).rect;
  const Rect area = pass.area();
  const float inward = moves_freely(pass, 1 + side) ? area.width : 0;
  const auto on_side = [&](SeriesKind kind) {
    return any_shown(scene,
                     [&](const PlotSeries& one) { return one.axis() == side && one.kind == kind; });
  };
  AxisTrackOptions options = track_options(pass, 1 + side);
  if (options.unshared && on_side(SeriesKind::Histogram)) view.options.min_step = 1;
  options.before = room.bottom;
  options.after = room.top;
  options.vertical = true;
  options.round_ends = !scene.bare && !on_side(SeriesKind::HeatMap);
  options.input_area = side == 0 ? Rect{box.x, area.y, area.x - box.x + inward, area.height}
                                 : Rect{area.right() - inward, area.y,
                                        box.right() - area.right() + inward, area.height};
  options.keys = side == 0;
  scene.y[side] = axis_track(pass.ui, view, options, pass.site);
  // An axis that no series uses has no ticks.
  const bool unused = scene.bare || (side == 0 && scene.has_y2 && options.data.empty());
  scene.y_ticks[side] = unused ? AxisTicks() : axis_ticks(pass.ui, view.options, scene.y[side].map);
  scene.y_titles[side] = AxisText(view.options.title);
  return std::max(least_tick_width, std::ceil(scene.y_ticks[side].widest / 4) * 4) + 8;
}

/// Returns the width that the colour bar needs, if there is one.
float place_color_bar(PlotPass& pass) {
  PlotScene& scene = pass.scene;
  const auto found = std::ranges::find_if(scene.series, [](const PlotSeries& series) {
    return series.kind == SeriesKind::HeatMap && !series.hidden && !series.heat.values.empty();
  });
  scene.color_bar.reset();
  if (found == scene.series.end() || scene.bare) return 0;
  scene.color_bar = static_cast<std::size_t>(found - scene.series.begin());
  const AxisMap& y = scene.y[0].map;
  scene.color_ticks = axis_ticks(
      pass.ui, {},
      {.range = found->heat.color_range(), .start = y.start, .end = y.end, .vertical = true});
  return color_bar_room + std::max(least_tick_width, scene.color_ticks.widest) + 8;
}

void place_axes(PlotPass& pass, float header) {
  PlotScene& scene = pass.scene;
  const AxisOptions& x = pass.views[0]->options;
  const float line = tick_style(pass.ui.theme()).size + 5;
  const bool y_titles = !pass.views[1]->options.title.empty() ||
                        (scene.has_y2 && !pass.views[2]->options.title.empty());
  const float ruler = !scene.x_ruler ? 8 : x.title.empty() ? line + 6 : 2 * line + 6;
  const Insets room =
      scene.bare ? Insets(1) : Insets(0, header + 8 + (y_titles ? line : 0), 0, ruler);
  std::array gutters{plot_padding + place_y(pass, 0, room), plot_padding + 4};
  scene.y2_gutter = scene.has_y2 ? place_y(pass, 1, room) : 0;
  gutters[1] += scene.y2_gutter + place_color_bar(pass);
  for (std::size_t side = 0; side < gutters.size(); ++side) {
    // The data stays under the pointer that drags it.
    if (pointer_captured(pass.ui))
      gutters[side] = std::max(gutters[side], pass.state.gutters[side]);
  }
  pass.state.gutters = scene.bare ? std::array{0.0F, 0.0F} : gutters;

  const Rect box = measured(pass.ui).rect;
  AxisTrackOptions options = track_options(pass, 0);
  options.before = pass.state.gutters[0];
  options.after = pass.state.gutters[1];
  options.input_area = Rect{pass.area().x, box.y, pass.area().width, box.height};
  if (pass.state.key_pick) options.cursor = pass.state.key_pick->x;
  scene.x = axis_track(pass.ui, *pass.views[0], options, pass.site);
  scene.x_data_end = pass.views[0]->data().high;
  scene.x_ticks = scene.bare || pass.has_labels ? AxisTicks() : axis_ticks(pass.ui, x, scene.x.map);
  scene.x_title = AxisText(x.title);
}

void measure_marks(PlotPass& pass) {
  pass.mark_data = {};
  const auto add = [&](std::size_t axis, std::optional<double> value) {
    if (value && has_place(*value, floor_of(pass.is_log(axis)))) pass.mark_data[axis].add(*value);
  };
  for (PlotMark& mark : pass.scene.marks) {
    add(0, mark.x);
    add(1 + mark.axis, mark.y);
    mark.text_size = measure_text(pass.ui, mark.text.view(), tick_style(pass.ui.theme()));
  }
  pass.state.mark_data = pass.mark_data;
}

void fit_y_to_view(PlotPass& pass) {
  const AxisRange view = pass.preview(0).range;
  for (PlotSeries& series : pass.scene.series) {
    if (series.hidden || !series.is_function()) continue;
    series.y_data = values_in_view(series, view, pass.is_log(1 + series.axis()));
  }
}

/// Whether the previews were good enough for the final view.
bool is_settled(const PlotPass& pass) {
  const PlotScene& scene = pass.scene;
  const std::array maps{scene.x.map, scene.y[0].map, scene.y[1].map};
  for (std::size_t axis = 0; axis < maps.size(); ++axis) {
    if (pass.placed_by[axis] && !same_place(*pass.placed_by[axis], maps[axis])) return false;
  }
  if (pass.labels_below && *pass.labels_below != pass.area().bottom()) return false;
  const bool lacks_samples = any_shown(scene, [&](const PlotSeries& series) {
    return !series.coverage[0].serves(scaled(maps[0], pass.ui.scale())) ||
           !series.coverage[1].serves(scaled(maps[1 + series.axis()], pass.ui.scale()));
  });
  return !lacks_samples && pass.find_pick(scene.x, {maps[1], maps[2]}) == scene.pick;
}

PlotResponse respond(const PlotPass& pass) {
  const PlotScene& scene = pass.scene;
  PlotResponse result{.x = scene.x.map.range, .y = scene.y[0].map.range};
  const Vec2d pointer = pointer_input(pass.ui).position;
  if (pass.response.hovered && pass.area().contains(pointer.as<float>())) {
    result.pointer = {scene.x.map.value(pointer.x), scene.y[0].map.value(pointer.y)};
  }
  if (!scene.pick || !scene.series[scene.pick->series].reading) return result;
  if (!pass.response.hovered && !pass.state.key_pick) return result;
  result.series = scene.pick->series;
  result.index = scene.series[result.series].reading->index;
  result.clicked = pass.response.clicked;
  return result;
}

}  // namespace

AxisMap PlotPass::preview(std::size_t axis) {
  return preview_track(ui, *views[axis], data_on(axis)).map;
}

Rect PlotPass::area() const {
  const Rect box = measured(ui).rect;
  const AxisMap x = scene.x.map.within(box);
  const AxisMap y = scene.y[0].map.within(box);
  return Rectd{x.start, y.end, x.length(), y.length()}.as<float>();
}

PlotResponse PlotPass::run(std::string_view name, FunctionRef<void(Plot&)> body) {
  choose_views(*this);
  if (options.interactive) {
    response = interact(ui, {.focusable = true, .wheel = true});
    take_keys(*this);
  }
  if (std::exchange(state.copy_wanted, false)) copied.emplace();
  holding = std::ranges::any_of(scene.marks, &PlotMark::held);
  // Until the marks have been declared again, the previews take them as they were.
  mark_data = state.mark_data;
  scene.marks.clear();
  scene.pick = find_pick(preview_track(ui, *views[0], state.data[0]),
                         {preview(1), scene.has_y2 ? preview(2) : AxisMap{}});
  state.pick_label.clear();

  Plot plot(*this);
  body(plot);

  scene.series.resize(count);
  if (scene.pick && scene.pick->series >= count) scene.pick.reset();
  measure_marks(*this);
  scene.bare = options.bare;
  scene.x_ruler = options.x_ruler;
  scene.shares_cursor = options.x_view != nullptr;
  scene.has_y2 = options.y2_view != nullptr || std::ranges::any_of(scene.marks, &PlotMark::axis) ||
                 std::ranges::any_of(scene.series, &PlotSeries::axis);
  fit_y_to_view(*this);
  place_axes(*this, declare_header(name));
  refresh_if(ui, !is_settled(*this), state.settling_since, site);
  if (copied) finish_copy();

  paint(ui, [](Painter& painter, const auto& shown) { draw_plot(painter, *shown); }, state.scene);
  declare_readout();
  if (options.interactive) declare_menu();
  semantics(ui, {.role = Role::Plot, .name = name, .value = describe()});
  return respond(*this);
}

}  // namespace detail

PlotResponse plot(Ui& ui, std::string_view name, const PlotOptions& options,
                  FunctionRef<void(Plot&)> body, CallSite site) {
  if (!(options.x_step > 1e-290 && options.x_step < 1e290 && std::abs(options.x_start) < 1e290)) {
    ui.diagnose("a plot needs a finite x_start and a positive x_step", site);
    return {};
  }
  const Theme& theme = ui.theme();
  const Look look{theme.tab_strip, theme.field_border, theme.control_radius};
  const auto content = [&] {
    auto& kept = state<detail::PlotState>(ui);
    return detail::PlotPass{ui, options, kept, *kept.scene, site}.run(name, body);
  };
  return column(ui,
                {.key = options.key,
                 .width = options.width,
                 .height = options.height,
                 .look = options.bare ? Look{} : look,
                 .clip = true},
                content, site);
}

PlotResponse line_plot(Ui& ui, std::string_view name, const Samples& xs, const Samples& ys,
                       const PlotOptions& options, CallSite site) {
  return plot(ui, name, options, [&](Plot& p) { p.line("", xs, ys); }, site);
}

PlotResponse line_plot(Ui& ui, std::string_view name, std::initializer_list<SeriesView> series,
                       const PlotOptions& options, CallSite site) {
  const auto lines = [&](Plot& p) {
    for (const SeriesView& one : series) p.line(one.name, one.values, {.color = one.color});
  };
  return plot(ui, name, options, lines, site);
}

PlotResponse line_plot(Ui& ui, std::string_view name, std::span<const Series> series,
                       const PlotOptions& options, CallSite site) {
  const auto lines = [&](Plot& p) {
    for (const Series& one : series) p.line(one.name, one.values, {.color = one.color});
  };
  return plot(ui, name, options, lines, site);
}

PlotResponse bar_plot(Ui& ui, std::string_view name, const Samples& values, const Choices& labels,
                      const PlotOptions& options, CallSite site) {
  PlotOptions whole = options;
  whole.x.min_step = 1;
  const auto bars = [&](Plot& p) {
    p.bars("", Samples::evenly(values.size()), values);
    if (labels.size() > 0) p.labels(labels);
  };
  return plot(ui, name, whole, bars, site);
}

PlotResponse histogram(Ui& ui, std::string_view name, const Samples& values,
                       const PlotOptions& options, CallSite site) {
  PlotOptions counted = options;
  if (!options.unit.empty()) counted.x.unit = std::exchange(counted.unit, {});
  return plot(ui, name, counted, [&](Plot& p) { p.histogram("", values); }, site);
}

}  // namespace zui
