// Plots and a track of your own that share one AxisView move together, and share a cursor.

#include <cmath>
#include <cstdint>
#include <vector>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/plots.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr std::int64_t hour = 3600;
constexpr std::int64_t first_of_march = 1'772'323'200;

struct Reading {
  std::int64_t time = 0;
  double low = 0;
  double mean = 0;
  double high = 0;
  float rain = 0;
};

struct Weather {
  AxisView time{{.scale = AxisScale::Date, .limit_to_data = true}};
  std::vector<Reading> readings;

  Weather() {
    for (int at = 0; at <= 7 * 24; ++at) {
      const double mean = 8 - 4 * std::cos(at * 0.2618) + 2 * std::sin(at / 30.0);
      const double doubt = 0.5 + at / 60.0;
      const auto rain = static_cast<float>(std::round(20 * std::sin(at / 9.0) - 10) / 4);
      readings.push_back(
          {first_of_march + at * hour, mean - doubt, mean, mean + doubt, std::max(rain, 0.0F)});
    }
  }
};

void draw_daylight(Painter& painter, const AxisTrack& track, const AxisTicks& ticks) {
  const Rect& rect = painter.rect();
  const AxisMap map = track.map.within(rect);
  const Rect lane{rect.x, rect.y + 6, rect.width, 14};
  for (std::int64_t day = 0; day < 7; ++day) {
    const auto dawn = static_cast<double>(first_of_march + (24 * day + 7) * hour);
    const float left = map.clamped_pixel(dawn, 0);
    const float right = map.clamped_pixel(dawn + 11 * hour, 0);
    painter.fill({left, lane.y, right - left, lane.height}, series_color(painter.theme(), 1), 3);
  }
  draw_ruler(painter, {rect.x + 8, lane.bottom() + 4, rect.width - 8, 20}, map, ticks,
             RulerSide::Bottom);
  draw_axis_cursor(painter, lane.inset(-4), track);
}

void daylight(Ui& ui, AxisView& time) {
  const Look look{.background = ui.theme().tab_strip, .radius = ui.theme().control_radius};
  box(ui, {.width = grow(), .height = 46, .look = look}, [&] {
    interact(ui, {.focusable = true, .wheel = true});
    const AxisTrack track = axis_track(ui, time);
    paint(
        ui, [](Painter& painter, const auto&... values) { draw_daylight(painter, values...); },
        track, axis_ticks(ui, time.options, track.map));
    semantics(ui, {.role = Role::Canvas, .name = "Daylight"});
  });
}

struct Recording {
  std::vector<float> levels{0};
  bool running = false;
  double seconds = 0;
};

void live(Ui& ui) {
  auto& [levels, running, seconds] = state<Recording>(ui);
  toggle(ui, "Record", running);
  if (running) ui.wake_at(ui.now() + Seconds(1.0 / 60));
  for (seconds += running ? ui.dt() : 0;
       static_cast<double>(levels.size()) < 100 * (5 + seconds);) {
    const auto at = static_cast<float>(levels.size());
    levels.push_back(std::sin(at / 40) + std::sin(at / 7) / 4);
  }
  const PlotOptions options{.x_step = 0.01, .x = {.scale = AxisScale::Duration, .follow = 4}};
  plot(ui, "Level", options, [&](Plot& p) { p.line("", levels, {.append_only = true}); });
}

}  // namespace

void axes_page(Ui& ui) {
  auto& weather = state<Weather>(ui);
  const std::vector<Reading>& readings = weather.readings;
  const Samples times{readings, &Reading::time};

  example(ui, "Linked", [&] {
    PlotOptions options{.unit = " °C", .x_view = &weather.time, .x_ruler = false};
    plot(ui, "Temperature", options, [&](Plot& p) {
      p.line("Forecast", times, {readings, &Reading::mean});
      p.band("Range", times, {readings, &Reading::low}, {readings, &Reading::high},
             {.color = series_color(ui.theme(), 0)});
    });
    options.height = 90;
    options.unit = " mm";
    plot(ui, "Rain", options, [&](Plot& p) { p.bars("", times, {readings, &Reading::rain}); });
    daylight(ui, weather.time);
  });
  example(ui, "Following live data", [&] { live(ui); });
}

}  // namespace gallery
