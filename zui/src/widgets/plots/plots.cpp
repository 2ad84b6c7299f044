#include <algorithm>
#include <cmath>
#include <tuple>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "widgets/plots/plot_picture.hpp"

namespace zui {
namespace {

using detail::Axis;
using detail::Bounds;
using detail::PlotPoint;
using detail::PlotScale;
using detail::ShortText;

constexpr float tick_spacing = 36;
constexpr float label_spacing = 12;
constexpr float axis_height = 22;
/// How near the pointer must be to a spike, sideways, for the readout to go to it.
constexpr float snap_distance = 3;

enum class Kind : std::uint8_t { Line, Bar, Histogram };

/// What a plot keeps between passes.
struct PlotCache {
  /// The version, the number of samples and series, the columns and the bins that were reduced.
  std::optional<std::tuple<std::uint64_t, std::size_t, std::size_t, std::size_t, int>> made_for;
  std::vector<std::vector<PlotPoint>> points;
  Bounds bounds;
  detail::Bins bins;
  std::optional<std::size_t> key_cursor;
  Vec2d pointer;
  std::string text;
};

Axis vertical_axis(Bounds data, const PlotOptions& options, float height, bool whole) {
  Bounds low;
  Bounds high;
  low.add(options.min.value_or(NAN));
  high.add(options.max.value_or(NAN));
  if (!low.empty()) data = {low.low, std::max(data.high, low.low)};
  if (!high.empty()) data = {std::min(data.low, high.high), high.high};
  const Bounds wide = data.widened();
  const double ticks = std::max(2.0F, height / tick_spacing);
  Axis axis{wide.low, wide.high, detail::round_step((wide.high - wide.low) / ticks)};
  if (whole) axis.step = std::max(1.0, axis.step);
  axis.low = low.empty() ? std::floor(axis.low / axis.step + 1e-6) * axis.step : axis.low;
  axis.high = high.empty() ? std::ceil(axis.high / axis.step - 1e-6) * axis.step : axis.high;
  return axis;
}

/// One pass over a plot.
class Plot {
 public:
  Plot(Ui& ui, Kind kind, std::span<const SeriesView> series, const Choices& labels,
       const PlotOptions& options)
      : ui_(ui),
        kind_(kind),
        series_(series),
        labels_(labels),
        options_(options),
        cache_(state<PlotCache>(ui)) {}

  PlotResponse show(std::string_view name) {
    const Response response = interact(ui_, {.focusable = true});
    const Rect whole = measured(ui_).rect;
    read_data(static_cast<std::size_t>(whole.width * ui_.scale()));
    fit_axes(whole);
    take_keys(response, whole.width);
    title_row(name);
    const bool has_data = !cache_.bounds.empty();
    const float left = detail::widest_label(ui_, scale_.y) + 8;
    const float right = labels_.size() > 0 ? 0 : detail::widest_label(ui_, scale_.x) / 2;
    box(ui_, {.width = grow(), .height = grow(), .padding = {left, 0, right, axis_height}}, [&] {
      box(ui_, {.width = grow(), .height = grow(), .align_x = Align::Center}, [&] {
        if (has_data) return data_area(response.hovered);
        set_text(ui_, "No data", {.color = ui_.theme().muted_text});
      });
    });
    semantics(ui_, {.role = Role::Plot, .name = name, .value = describe()});
    return {cursor_, cursor_ && response.clicked};
  }

 private:
  Samples drawn(std::size_t at) const {
    return kind_ == Kind::Histogram ? Samples(cache_.bins.counts) : series_[at].values;
  }

  Color color_of(std::size_t at) const {
    const Theme& theme = ui_.theme();
    const std::array colors{theme.axis_z, theme.warning, theme.axis_y, theme.axis_x,
                            theme.muted_text};
    return series_[at].color != Color{} ? series_[at].color : colors[at % colors.size()];
  }

  void read_data(std::size_t columns) {
    std::size_t samples = 0;
    for (const SeriesView& one : series_) samples += one.values.size();
    const std::tuple key{options_.version.value_or(0), samples, series_.size(), columns,
                         options_.bins};
    const bool stale = std::exchange(cache_.made_for, key) != key || !options_.version;
    if (stale && kind_ == Kind::Histogram) {
      detail::count_into_bins(series_.front().values, options_.bins, cache_.bins);
    }
    if (stale) cache_.bounds = {};
    cache_.points.resize(series_.size());
    for (std::size_t at = 0; at < series_.size(); ++at) {
      if (stale) detail::reduce(drawn(at), columns, cache_.points[at], cache_.bounds);
      count_ = std::max(count_, drawn(at).size());
    }
  }

  void fit_axes(const Rect& whole) {
    Bounds values = cache_.bounds;
    if (kind_ != Kind::Line) values.add(0);
    if (kind_ != Kind::Line && values.low == values.high) values.high = 1;
    const float height = whole.height - axis_height - ui_.theme().row_height;
    scale_.y = vertical_axis(values, options_, height, kind_ == Kind::Histogram);

    if (kind_ == Kind::Histogram) {
      scale_.x_step = cache_.bins.width;
      scale_.x_start = cache_.bins.start + cache_.bins.width / 2;
    } else if (kind_ == Kind::Line) {
      scale_.x_start = options_.x_start;
      scale_.x_step = options_.x_step;
    }
    const double margin = kind_ == Kind::Line && count_ > 1 ? 0 : scale_.x_step / 2;
    Bounds across;
    across.add(scale_.x_start - margin);
    across.add(scale_.x_of(std::max<std::size_t>(count_, 1) - 1) + margin);
    across = across.widened();
    // Labels need more digits as they come closer, so the room is judged from a first try.
    float room = 2 * tick_spacing;
    for (int attempt = 0; attempt < 2; ++attempt) {
      const double least = (across.high - across.low) / std::max(1.0F, whole.width / room);
      scale_.x = {across.low, across.high, detail::round_step(std::max(least, scale_.x_step))};
      room = std::max(room, 1.2F * detail::widest_label(ui_, scale_.x) + label_spacing);
    }
  }

  void take_keys(const Response& response, float width) {
    auto& at = cache_.key_cursor;
    const Vec2d pointer = pointer_input(ui_).position;
    const bool moved = std::exchange(cache_.pointer, pointer) != pointer;
    if (!response.focused || (moved && response.hovered) || at >= count_) at.reset();
    if (count_ == 0) return;
    const std::size_t last = count_ - 1;
    const std::size_t step = 1 + count_ / (static_cast<std::size_t>(width / 2) + 1);
    if (take_key(ui_, "right")) at = at ? std::min(*at + step, last) : 0;
    if (take_key(ui_, "left")) at = at ? *at - std::min(*at, step) : last;
    if (take_key(ui_, "home")) at = 0;
    if (take_key(ui_, "end")) at = last;
    if (at && take_key(ui_, "escape")) at.reset();
    cursor_ = at;
  }

  std::size_t index_at(const Rect& area, Vec2 pointer) const {
    const double x = std::lerp(scale_.x.low, scale_.x.high, (pointer.x - area.x) / area.width);
    const double nearest = std::round((x - scale_.x_start) / scale_.x_step);
    auto index =
        static_cast<std::size_t>(std::clamp(nearest, 0.0, static_cast<double>(count_ - 1)));
    if (static_cast<float>(count_) <= area.width) return index;
    float least = std::numeric_limits<float>::infinity();
    for (const auto& points : cache_.points) {
      for (const PlotPoint& point : points) {
        const Vec2 place = scale_.place(point);
        const Vec2 away =
            area.origin() + Vec2{place.x * area.width, place.y * area.height} - pointer;
        if (std::abs(away.x) > snap_distance || !(std::hypot(away.x, away.y) < least)) continue;
        least = std::hypot(away.x, away.y);
        index = point.index;
      }
    }
    return index;
  }

  void dot(std::size_t at) const {
    box(ui_, {.width = 8, .height = 8, .look = {.background = color_of(at), .radius = 4}});
  }

  void title_row(std::string_view name) const {
    row(ui_, {.width = grow(), .gap = 12}, [&] {
      box(ui_, {.width = grow()}, [&] { set_text(ui_, name, {.font = FontId::Semibold}); });
      for (std::size_t at = 0; at < series_.size(); ++at) {
        if (series_[at].name.empty()) continue;
        row(ui_, {.gap = 6}, [&] {
          dot(at);
          box(ui_, {}, [&] { set_text(ui_, series_[at].name, detail::tick_style(ui_.theme())); });
        });
      }
    });
  }

  void data_area(bool hovered) {
    const Rect area = measured(ui_).rect;
    if (area.empty()) return;
    const Vec2 pointer = pointer_input(ui_).position.as<float>();
    if (!cursor_ && hovered && area.inset(-8).contains(pointer)) cursor_ = index_at(area, pointer);
    const float slot = 1 / static_cast<float>(count_);

    detail::paint_axes(ui_, scale_, labels_.size() == 0);
    if (cursor_) detail::paint_cursor(ui_, x_part(*cursor_), kind_ == Kind::Line ? 0 : slot);
    for (std::size_t at = 0; at < series_.size(); ++at) {
      if (kind_ == Kind::Line) {
        detail::paint_line(ui_, scale_, cache_.points[at], color_of(at));
      } else {
        const bool apart = kind_ == Kind::Bar && slot * area.width > 6;
        detail::paint_bars(ui_, scale_, cache_.points[at], color_of(at), apart ? 0.7F : 1);
      }
    }
    if (labels_.size() > 0) bar_labels(slot * area.width);
    if (cursor_) readout(*cursor_);
  }

  float x_part(std::size_t index) const { return scale_.x.part(scale_.x_of(index)); }

  void bar_labels(float slot) const {
    const auto every = static_cast<std::size_t>(std::ceil(tick_spacing / slot));
    const float width = slot * static_cast<float>(every) - 4;
    for (std::size_t at = every / 2; at + (every - 1) / 2 < count_; at += every) {
      box(ui_, {.width = width, .align_x = Align::Center}, [&] {
        set_floating(ui_, {.anchor = {x_part(at), 1}, .pivot = {0.5F, 0}, .offset = {0, 5}});
        set_text(ui_, labels_[at], detail::tick_style(ui_.theme()));
      });
    }
  }

  void append_place(std::size_t index) const {
    std::string& text = cache_.text;
    const double x = scale_.x_of(index);
    if (kind_ == Kind::Histogram) {
      text.append(ShortText(x - scale_.x_step / 2, scale_.x_step).view()).append(" to ");
      text.append(ShortText(x + scale_.x_step / 2, scale_.x_step).view()).append(options_.unit);
    } else if (index < labels_.size()) {
      text.append(labels_[index]);
    } else {
      const bool round = detail::round_step(scale_.x_step) == scale_.x_step;
      text.append(ShortText(x, round ? scale_.x_step : scale_.x_step / 100).view());
    }
  }

  double value_at(std::size_t at, std::size_t index) const {
    return index < drawn(at).size() ? drawn(at)[index] : NAN;
  }

  void append_value(double value) const {
    cache_.text.append(std::isfinite(value) ? ShortText(value, cache_.bounds).view() : "\u2014");
    if (std::isfinite(value) && kind_ != Kind::Histogram) cache_.text.append(options_.unit);
  }

  /// The readout as one line, or else the range of the data.
  std::string_view describe() const {
    cache_.text.clear();
    if (cache_.bounds.empty()) return "No data";
    if (!cursor_) {
      append_value(cache_.bounds.low);
      cache_.text.append(" to ");
      append_value(cache_.bounds.high);
      return cache_.text;
    }
    append_place(*cursor_);
    for (std::size_t at = 0; at < series_.size(); ++at) {
      cache_.text.append(at == 0 ? ": " : ", ");
      if (!series_[at].name.empty()) cache_.text.append(series_[at].name).append(" ");
      append_value(value_at(at, *cursor_));
    }
    return cache_.text;
  }

  void readout_row(std::size_t at, double value) const {
    row(ui_, {.width = grow(), .gap = 6}, [&] {
      dot(at);
      if (!series_[at].name.empty()) {
        box(ui_, {.width = grow(), .padding = {0, 0, 6, 0}},
            [&] { set_text(ui_, series_[at].name, {.color = ui_.theme().muted_text}); });
      }
      cache_.text.clear();
      append_value(value);
      box(ui_, {}, [&] { set_text(ui_, cache_.text); });
    });
  }

  void readout(std::size_t index) const {
    const Theme& theme = ui_.theme();
    for (std::size_t at = 0; kind_ == Kind::Line && at < series_.size(); ++at) {
      detail::paint_marker(ui_, scale_.place({index, value_at(at, index)}), color_of(at));
    }
    const float x = x_part(index);
    const BoxOptions panel{
        .gap = 2, .padding = {8, 5}, .look = {theme.popup, theme.line, theme.control_radius}};
    column(ui_, panel, [&] {
      set_floating(ui_, {.anchor = {x, 0},
                         .pivot = {x > 0.5F ? 1.0F : 0, 0},
                         .offset = {x > 0.5F ? -12.0F : 12, 4},
                         .keep_inside = true,
                         .passthrough = true});
      cache_.text.clear();
      append_place(index);
      box(ui_, {}, [&] { set_text(ui_, cache_.text, detail::tick_style(theme)); });
      for (std::size_t at = 0; at < series_.size(); ++at) readout_row(at, value_at(at, index));
    });
  }

  Ui& ui_;
  Kind kind_;
  std::span<const SeriesView> series_;
  const Choices& labels_;
  const PlotOptions& options_;
  PlotCache& cache_;
  std::size_t count_ = 0;
  PlotScale scale_;
  std::optional<std::size_t> cursor_;
};

PlotResponse plot(Ui& ui, std::string_view name, Kind kind, std::span<const SeriesView> series,
                  const Choices& labels, const PlotOptions& options, CallSite site) {
  const Theme& theme = ui.theme();
  return column(
      ui,
      {.key = options.key,
       .width = options.width,
       .height = options.height,
       .gap = 12,
       .padding = {12, 8, 12, 2},
       .look = {theme.tab_strip, theme.field_border, theme.control_radius},
       .clip = true},
      [&] { return Plot(ui, kind, series, labels, options).show(name); }, site);
}

PlotResponse plot_lines(Ui& ui, std::string_view name, std::span<const SeriesView> series,
                        const PlotOptions& options, CallSite site) {
  if (!(options.x_step > 1e-290 && options.x_step < 1e290 && std::abs(options.x_start) < 1e290)) {
    ui.diagnose("a plot needs a finite x_start and a positive x_step", site);
    return {};
  }
  return plot(ui, name, Kind::Line, series, {}, options, site);
}

}  // namespace

PlotResponse line_plot(Ui& ui, std::string_view name, std::initializer_list<SeriesView> series,
                       const PlotOptions& options, CallSite site) {
  return plot_lines(ui, name, series, options, site);
}

PlotResponse line_plot(Ui& ui, std::string_view name, std::span<const Series> series,
                       const PlotOptions& options, CallSite site) {
  const detail::CachedVector<SeriesView> views(series.begin(), series.end());
  return plot_lines(ui, name, views, options, site);
}

PlotResponse bar_plot(Ui& ui, std::string_view name, const Samples& values, const Choices& labels,
                      const PlotOptions& options, CallSite site) {
  return plot(ui, name, Kind::Bar, std::array{SeriesView{.values = values}}, labels, options, site);
}

PlotResponse histogram(Ui& ui, std::string_view name, const Samples& values,
                       const PlotOptions& options, CallSite site) {
  return plot(ui, name, Kind::Histogram, std::array{SeriesView{.values = values}}, {}, options,
              site);
}

}  // namespace zui
