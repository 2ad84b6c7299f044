// Panning one long line, and eight lines that are new in every frame, against ImPlot.

#include <cmath>
#include <random>

#include <imgui.h>
#include <implot.h>

#include <zui/ui/widgets/plots.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr std::array names{"A", "B", "C", "D", "E", "F", "G", "H"};

/// What a plot shows, and the X values that it last had in view.
struct Lines {
  std::vector<double> xs;
  std::vector<std::vector<double>> ys;
  /// The view that the plot starts with. Default: it fits the data.
  AxisRange start{};
  std::optional<std::uint64_t> version{};
  AxisRange zui_view{};
  AxisRange implot_view{};
};

std::shared_ptr<Lines> lines_of(std::size_t count, std::size_t points) {
  auto lines = std::make_shared<Lines>();
  for (std::size_t at = 0; at < points; ++at) lines->xs.push_back(static_cast<double>(at) / 1000);
  lines->ys.assign(count, std::vector<double>(points));
  return lines;
}

std::unique_ptr<Host> zui_plot(const std::shared_ptr<Lines>& lines) {
  return std::make_unique<ZuiHost>([lines](Ui& ui) {
    PlotOptions options{.height = grow(), .version = lines->version};
    if (!lines->start.empty()) options.x = {.min = lines->start.low, .max = lines->start.high};
    box(ui, {.width = grow(), .height = grow(), .padding = spacing}, [&] {
      lines->zui_view = plot(ui, "Signal", options, [&](Plot& p) {
                          for (std::size_t at = 0; at < lines->ys.size(); ++at) {
                            p.line(names[at], lines->xs, lines->ys[at]);
                          }
                        }).x;
    });
  });
}

std::unique_ptr<Host> implot_plot(const std::shared_ptr<Lines>& lines) {
  const std::shared_ptr<ImPlotContext> context(ImPlot::CreateContext(), ImPlot::DestroyContext);
  return std::make_unique<ImGuiHost>([lines, context](ImGuiHost&) {
    ImPlot::SetCurrentContext(context.get());
    if (!ImPlot::BeginPlot("Signal", {-1, -1})) return;
    if (!lines->start.empty()) {
      ImPlot::SetupAxisLimits(ImAxis_X1, lines->start.low, lines->start.high);
    }
    for (std::size_t at = 0; at < lines->ys.size(); ++at) {
      ImPlot::PlotLine(names[at], lines->xs.data(), lines->ys[at].data(),
                       static_cast<int>(lines->xs.size()));
    }
    const ImPlotRange x = ImPlot::GetPlotLimits().X;
    lines->implot_view = {x.Min, x.Max};
    ImPlot::EndPlot();
  });
}

/// Drags sideways, to and fro.
class Pan {
 public:
  Pan(std::unique_ptr<Host> host, const AxisRange& view) : host_(std::move(host)), view_(view) {}

  void prepare() {
    if (frame_++ == 0) {
      host_->frame();
      for (const double x : {1800, 1801, 1820}) {
        host_->move_pointer({x, 1000});
        host_->frame();
        if (x != 1801) continue;
        host_->button(true);
        host_->frame();
      }
    }
    before_ = view_;
  }
  std::size_t step() {
    host_->move_pointer({1840.0 + 20 * std::abs(frame_ % 10 - 5), 1000});
    return bytes_ = host_->frame();
  }
  void check() const {
    const double pixels = std::abs(view_.low - before_.low) / view_.size() * screen.x;
    host_->expect(pixels > 19 && pixels < 22, "a frame pans by 20 pixels");
    host_->expect(bytes_ > 3000 * sizeof(Quad), "the line crosses the plot");
  }

 private:
  std::unique_ptr<Host> host_;
  const AxisRange& view_;
  AxisRange before_;
  std::size_t bytes_ = 0;
  int frame_ = 0;
};

/// A noisy signal of ten million points.
Contest pan(AxisRange start, std::optional<std::uint64_t> version) {
  const auto lines = lines_of(1, 10'000'000);
  std::minstd_rand random(1);
  std::uniform_real_distribution noise(-0.2, 0.2);
  for (std::size_t at = 0; at < lines->xs.size(); ++at) {
    lines->ys[0][at] = std::sin(lines->xs[at] / 100) + noise(random);
  }
  lines->start = start;
  lines->version = version;
  return {.zui = std::make_shared<Pan>(zui_plot(lines), lines->zui_view),
          .baseline = std::make_shared<Pan>(implot_plot(lines), lines->implot_view),
          .steps_per_turn = 3,
          .turns = 3};
}

/// Makes every value anew before each frame.
class Live {
 public:
  Live(std::unique_ptr<Host> host, std::shared_ptr<Lines> lines, double noise)
      : host_(std::move(host)), lines_(std::move(lines)), noise_(noise) {}

  void prepare() {
    double level = 0;
    ++frame_;
    for (std::vector<double>& ys : lines_->ys) {
      for (std::size_t at = 0; at < ys.size(); ++at) {
        ys[at] = level + 0.4 * std::sin(3 * lines_->xs[at] + level + frame_ / 10.0) +
                 noise_ * std::uniform_real_distribution(-1.0, 1.0)(random_);
      }
      ++level;
    }
  }
  std::size_t step() { return bytes_ = host_->frame(); }
  void check() const { host_->expect(bytes_ > 8 * 300 * sizeof(Quad), "all the lines are drawn"); }

 private:
  std::unique_ptr<Host> host_;
  std::shared_ptr<Lines> lines_;
  double noise_;
  std::minstd_rand random_{1};
  std::size_t bytes_ = 0;
  int frame_ = 0;
};

Contest live(double noise) {
  const auto lines = lines_of(names.size(), 10'000);
  return {.zui = std::make_shared<Live>(zui_plot(lines), lines, noise),
          .baseline = std::make_shared<Live>(implot_plot(lines), lines, noise)};
}

}  // namespace

std::vector<Benchmark> plot_benchmarks() {
  const std::string baseline = "ImPlot " IMPLOT_VERSION ", " + imgui_name();
  const AxisRange tenth{4500, 5500};
  return {{"plot", baseline, [] { return pan({}, {}); }},
          {"plot-version", baseline, [] { return pan({}, 1); }},
          {"plot-zoomed", baseline, [=] { return pan(tenth, {}); }},
          {"plot-live", baseline, [] { return live(0.1); }},
          {"plot-live-smooth", baseline, [] { return live(0); }}};
}

}  // namespace zui::bench
