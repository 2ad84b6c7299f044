// zui-bench [--json] [NAME...]: times ZUI and a baseline in turn, and prints their medians.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <span>

#include <fmt/core.h>

#include "benchmark.hpp"

namespace {

using zui::bench::Benchmark;

struct Samples {
  std::vector<double> microseconds;
  std::size_t bytes = 0;

  void take(const zui::bench::Step& step, int count) {
    for (int run = 0; run < count; ++run) {
      const auto start = std::chrono::steady_clock::now();
      bytes = step();
      const std::chrono::duration<double, std::micro> took =
          std::chrono::steady_clock::now() - start;
      microseconds.push_back(took.count());
    }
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
               R"("zui_bytes": {}, "baseline_bytes": {}}})"
               "\n",
               benchmark.name, zui_us, baseline_us, zui_us / baseline_us, ours.bytes, theirs.bytes);
  } else {
    fmt::print("{:<10} {:>10.1f} {:>12.1f} {:>6.2f} {:>10} {:>15}  {}\n", benchmark.name, zui_us,
               baseline_us, zui_us / baseline_us, ours.bytes, theirs.bytes, benchmark.baseline);
  }
  std::fflush(stdout);
}

int run_all(std::span<char*> arguments) {
  std::vector<Benchmark> all = zui::bench::ui_benchmarks();
  std::ranges::copy(zui::bench::scene_benchmarks(), std::back_inserter(all));
  all.push_back(zui::bench::component_tests_benchmark());
  std::vector<Benchmark> chosen;
  std::vector<zui::bench::Shape> scales;
  bool costs = false;
  bool drops = false;
  bool json = false;
  for (const std::string_view argument : arguments) {
    if (argument == "--json") {
      json = true;
    } else if (argument == "scale-costs") {
      costs = true;
    } else if (argument == "scale-drops") {
      drops = true;
    } else if (argument == "scale" || argument == "scale-nested") {
      scales.push_back(argument == "scale" ? zui::bench::Shape::Flat : zui::bench::Shape::Nested);
      costs = costs || argument == "scale";
      drops = drops || argument == "scale";
    } else if (const auto found = std::ranges::find(all, argument, &Benchmark::name);
               found != all.end()) {
      chosen.push_back(*found);
    } else {
      const bool help = argument == "--help" || argument == "-h";
      std::FILE* out = help ? stdout : stderr;
      if (!help) fmt::print(out, "zui-bench: no benchmark or option is named \"{}\"\n", argument);
      fmt::print(out, "usage: zui-bench [--json] [NAME...]\nnames:");
      for (const Benchmark& benchmark : all) fmt::print(out, " {}", benchmark.name);
      fmt::print(out, "\nonly when named: scale scale-nested scale-costs scale-drops\n");
      return help ? 0 : 2;
    }
  }
  for (const zui::bench::Shape shape : scales) report_scale(shape, json);
  if (costs) zui::bench::report_costs(json);
  if (drops) zui::bench::report_drops(json);
  if (chosen.empty() && (costs || drops || !scales.empty())) return 0;
  if (!json) {
    fmt::print("{:<10} {:>10} {:>12} {:>6} {:>10} {:>15}  {}\n", "name", "ZUI µs", "baseline µs",
               "ratio", "ZUI bytes", "baseline bytes", "baseline");
  }
  for (const Benchmark& benchmark : chosen.empty() ? all : chosen) run(benchmark, json);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run_all(std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zui-bench: %s\n", error.what());
    return 1;
  }
}
