// zui-bench [--json] [NAME...]: times ZUI and a baseline in turn, and prints their medians.
// With --frames N it runs only ZUI's side, for a profiler.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>

#include <fmt/core.h>

#include "benchmark.hpp"

namespace {

using zui::bench::Benchmark;
using zui::bench::Side;

struct Samples {
  std::vector<double> microseconds;
  std::size_t bytes = 0;

  void take(const Side& side, int count) {
    for (int run = 0; run < count; ++run) {
      side.prepare();
      const auto start = std::chrono::steady_clock::now();
      bytes = side.step();
      const std::chrono::duration<double, std::micro> took =
          std::chrono::steady_clock::now() - start;
      microseconds.push_back(took.count());
    }
    side.check();
  }

  double median() {
    const auto middle = microseconds.begin() + std::ssize(microseconds) / 2;
    std::ranges::nth_element(microseconds, middle);
    return *middle;
  }
};

// Short turns, so that whatever else the machine is doing slows both sides alike.
void run(const Benchmark& benchmark, bool json) {
  const zui::bench::Contest contest = benchmark.prepare();
  Samples ours;
  Samples theirs;
  for (int turn = -1; turn < contest.turns; ++turn) {
    if (turn == 0) ours = theirs = {};  // The first turn only warms up.
    ours.take(contest.zui, contest.steps_per_turn);
    theirs.take(contest.baseline, contest.steps_per_turn);
  }
  const double zui_us = ours.median();
  const double baseline_us = theirs.median();
  if (json) {
    fmt::print(R"({{"name": "{}", "zui_us": {:.3f}, "baseline_us": {:.3f}, "ratio": {:.4f}, )"
               R"("zui_bytes": {}, "baseline_bytes": {}, "baseline": "{}"}})"
               "\n",
               benchmark.name, zui_us, baseline_us, zui_us / baseline_us, ours.bytes, theirs.bytes,
               benchmark.baseline);
  } else {
    fmt::print("{:<17} {:>10.1f} {:>12.1f} {:>6.2f} {:>10} {:>15}  {}\n", benchmark.name, zui_us,
               baseline_us, zui_us / baseline_us, ours.bytes, theirs.bytes, benchmark.baseline);
  }
  std::fflush(stdout);
}

// Callgrind's --toggle-collect finds this by name, to count the steps and nothing else.
[[gnu::noinline]] void counted_step(const Side& side, std::size_t& bytes) { bytes = side.step(); }

void run_alone(const Benchmark& benchmark, int frames) {
  const zui::bench::Contest contest = benchmark.prepare();
  Samples warm_up;
  warm_up.take(contest.zui, contest.steps_per_turn);
  std::size_t bytes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    contest.zui.prepare();
    counted_step(contest.zui, bytes);
  }
  contest.zui.check();
  fmt::print("{}: {} frames, {} bytes in the last\n", benchmark.name, frames, bytes);
}

std::vector<Benchmark> all_benchmarks() {
  using namespace zui::bench;
  std::vector<Benchmark> all;
  for (const std::vector<Benchmark>& group : {inspector_benchmarks(),
                                              {text_benchmark()},
                                              log_benchmarks(),
                                              code_benchmarks(),
                                              rects_benchmarks(),
                                              plot_benchmarks(),
                                              table_benchmarks(),
                                              timeline_benchmarks(),
                                              scene_benchmarks(),
                                              {component_tests_benchmark()}}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

void print_usage(std::FILE* out) {
  fmt::print(out, "usage: zui-bench [--json | --frames N] [NAME...]\nnames:");
  for (const Benchmark& benchmark : all_benchmarks()) fmt::print(out, " {}", benchmark.name);
  fmt::print(
      out,
      "\nonly when named: scale scale-nested scale-costs scale-drops trace trace-large widgets\n");
  fmt::print(out, "the parts of widgets:");
  for (const Benchmark& part : zui::bench::widget_benchmarks()) fmt::print(out, " {}", part.name);
  fmt::print(out, "\n");
}

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Options {
  std::vector<Benchmark> chosen;
  std::vector<zui::bench::Shape> scales;
  std::vector<std::size_t> traces;
  bool costs = false;
  bool drops = false;
  bool json = false;
  bool help = false;
  int frames = 0;
};

int frame_count(std::string_view word) {
  int count = 0;
  const char* const end = word.data() + word.size();
  if (std::from_chars(word.data(), word.data() + word.size(), count).ptr != end || count <= 0) {
    throw UsageError(fmt::format("--frames takes a whole number above zero, not \"{}\"", word));
  }
  return count;
}

Options parse(std::span<char*> arguments) {
  const std::vector<Benchmark> all = all_benchmarks();
  const std::vector<Benchmark> widgets = zui::bench::widget_benchmarks();
  Options options;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string_view argument = arguments[index];
    if (argument == "--json") {
      options.json = true;
    } else if (argument == "--help" || argument == "-h") {
      options.help = true;
    } else if (argument == "--frames") {
      options.frames = frame_count(++index < arguments.size() ? arguments[index] : "");
    } else if (argument == "scale-costs") {
      options.costs = true;
    } else if (argument == "scale-drops") {
      options.drops = true;
    } else if (argument == "trace" || argument == "trace-large") {
      options.traces.push_back(argument == "trace" ? 1'000'000 : 10'000'000);
    } else if (argument == "scale-nested") {
      options.scales.push_back(zui::bench::Shape::Nested);
    } else if (argument == "scale") {
      options.scales.push_back(zui::bench::Shape::Flat);
      options.costs = options.drops = true;
    } else if (const auto found = std::ranges::find(all, argument, &Benchmark::name);
               found != all.end()) {
      options.chosen.push_back(*found);
    } else if (argument == "widgets") {
      options.chosen.insert(options.chosen.end(), widgets.begin(), widgets.end());
    } else if (const auto part = std::ranges::find(widgets, argument, &Benchmark::name);
               part != widgets.end()) {
      options.chosen.push_back(*part);
    } else {
      throw UsageError(fmt::format("no benchmark or option is named \"{}\"", argument));
    }
  }
  const bool reports =
      options.costs || options.drops || !options.scales.empty() || !options.traces.empty();
  if (options.frames > 0 && (options.json || reports)) {
    throw UsageError("--frames goes with neither --json nor the scale and trace reports");
  }
  if (options.chosen.empty() && !reports) options.chosen = all;
  return options;
}

void run_all(const Options& options) {
  if (options.help) return print_usage(stdout);
  for (const zui::bench::Shape shape : options.scales) report_scale(shape, options.json);
  if (options.costs) zui::bench::report_costs(options.json);
  if (options.drops) zui::bench::report_drops(options.json);
  for (const std::size_t events : options.traces) zui::bench::report_traces(events, options.json);
  if (!options.chosen.empty() && !options.json && options.frames == 0) {
    fmt::print("{:<17} {:>10} {:>12} {:>6} {:>10} {:>15}  {}\n", "name", "ZUI µs", "baseline µs",
               "ratio", "ZUI bytes", "baseline bytes", "baseline");
  }
  for (const Benchmark& benchmark : options.chosen) {
    if (options.frames > 0) {
      run_alone(benchmark, options.frames);
    } else {
      run(benchmark, options.json);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run_all(parse(std::span(argv, static_cast<std::size_t>(argc)).subspan(1)));
    return 0;
  } catch (const UsageError& error) {
    std::fprintf(stderr, "zui-bench: %s\n", error.what());
    print_usage(stderr);
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zui-bench: %s\n", error.what());
    return 1;
  }
}
