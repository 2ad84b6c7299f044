// Drag to pan, right-drag to zoom to a box, and double-click to fit. The wheel zooms after a click.

#include <array>
#include <cmath>
#include <random>
#include <vector>

#include <zui/ui/widgets/plots.hpp>

#include "page.hpp"

namespace gallery {
namespace {

struct Frame {
  float cpu = 0;
  float gpu = 0;
  int draws = 0;
};

struct Data {
  std::vector<Frame> frames;
  std::vector<double> signal;
  std::vector<Vec2> cloud;
  double budget = 10;
  Vec2d knee{1000, 1};

  Data() {
    for (int at = 0; at <= 120; ++at) {
      const auto time = static_cast<float>(at);
      frames.push_back({5 + std::sin(time / 9) + 0.4F * std::sin(time * 1.3F),
                        at / 8 == 9 ? NAN : 9 + 2.5F * std::sin(time / 17),
                        300 + at / 25 % 3 * 90});
    }
    for (int at = 0; at < 1'000'000; ++at) {
      const double ripple = std::sin(at * 0.013) + std::sin(at * 0.0071) + std::sin(at * 0.29);
      signal.push_back(std::sin(at / 6e4) + 0.25 * ripple);
    }
    signal[620'000] = 2.8;
    std::mt19937 random(1);
    std::normal_distribution<float> noise;
    for (int at = 0; at < 300; ++at) {
      const float x = noise(random);
      cloud.push_back({x, x + noise(random) / 2});
    }
  }
};

void frame_times(Ui& ui, Data& data) {
  const PlotOptions options{.height = 220, .min = 0, .unit = " ms", .y2 = {.min = 0}};
  plot(ui, "Frame time", options, [&](Plot& p) {
    p.line("CPU", {data.frames, &Frame::cpu}, {.fill = true});
    p.line("GPU", {data.frames, &Frame::gpu});
    p.steps("Draws", {data.frames, &Frame::draws}, {.y2 = true});
    p.drag_y("Budget", data.budget, {.color = ui.theme().error});
  });
}

void filter_response(Ui& ui, Vec2d& knee) {
  const auto hertz = [](std::size_t at) { return 10 * std::pow(10, static_cast<double>(at) / 50); };
  const auto gain = [&](std::size_t at) { return knee.y / std::hypot(1, hertz(at) / knee.x); };
  const PlotOptions options{.x = {.scale = AxisScale::Log, .unit = " Hz"},
                            .y = {.scale = AxisScale::Log}};
  plot(ui, "Filter", options, [&](Plot& p) {
    p.drag_point("Knee", knee.x, knee.y, {.x_limits = {20, 5e4}});
    p.line("", {201, hertz}, {201, gain});
  });
}

void waves(Ui& ui) {
  const auto height = [](std::size_t at) {
    const std::size_t row = at / 64;
    const auto [x, y] = Vec2d{static_cast<double>(at % 64), static_cast<double>(row)};
    return std::sin(x / 6) * std::cos(y / 5) + x / 40;
  };
  plot(ui, "Heat map", [&](Plot& p) { p.heat_map("", {64 * 32, height}, 64); });
}

}  // namespace

void plots_page(Ui& ui) {
  auto& data = state<Data>(ui);
  const std::array draws{412, 268, 154, 96, 31};

  column(ui, {.width = grow(), .gap = 8}, [&] {
    frame_times(ui, data);
    // With a version, the samples are read again only when it changes.
    line_plot(ui, "A million samples", {{.values = data.signal}}, {.version = 1});
    box(ui, {.width = grow(), .flow = Flow::Grid, .columns = 2, .gap = 8}, [&] {
      histogram(ui, "Their distribution", data.signal, {.version = 1});
      bar_plot(ui, "Draw calls", draws, {"Scene", "Sky", "UI", "Text", "Grid"});
      plot(ui, "Scatter",
           [&](Plot& p) { p.points("", {data.cloud, &Vec2::x}, {data.cloud, &Vec2::y}); });
      filter_response(ui, data.knee);
    });
    waves(ui);
  });
}

}  // namespace gallery
