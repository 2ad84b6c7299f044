// Line plot, bar plot and histogram. Point at one to read its values.

#include <array>
#include <cmath>
#include <vector>

#include <zui/ui/widgets/plots.hpp>

#include "page.hpp"

namespace gallery {
namespace {

struct Data {
  std::vector<double> cpu;
  std::vector<double> gpu;
  std::vector<double> signal;

  Data() {
    for (int frame = 0; frame <= 120; ++frame) {
      cpu.push_back(5 + std::sin(frame / 9.0) + 0.4 * std::sin(frame * 1.3));
      gpu.push_back(frame / 8 == 9 ? std::nan("") : 9 + 2.5 * std::sin(frame / 17.0));
    }
    for (int at = 0; at < 1'000'000; ++at) {
      const double ripple = std::sin(at * 0.013) + std::sin(at * 0.0071) + std::sin(at * 0.29);
      signal.push_back(std::sin(at / 6e4) + 0.25 * ripple);
    }
    signal[620'000] = 2.8;
  }
};

}  // namespace

void plots_page(Ui& ui) {
  const auto& data = state<Data>(ui);
  const std::array<float, 6> draws{412, 268, 154, 96, 31, 58};

  column(ui, {.width = grow(), .gap = 8}, [&] {
    line_plot(ui, "Frame time", {{"CPU", data.cpu}, {"GPU", data.gpu}}, {.min = 0, .unit = " ms"});
    bar_plot(ui, "Draw calls", draws, {"Scene", "Shadow", "UI", "Gizmo", "Grid", "Outline"});
    // With a version, the samples are read again only when it changes.
    line_plot(ui, "A million samples", {{.values = data.signal}}, {.version = 1});
    histogram(ui, "Their distribution", data.signal, {.version = 1});
  });
}

}  // namespace gallery
