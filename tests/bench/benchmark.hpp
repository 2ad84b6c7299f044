#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace zui::bench {

/// Does the timed work once, and returns the bytes that it would upload.
using Step = std::function<std::size_t()>;

/// One of the two things that a benchmark compares. Only `step` is timed.
struct Side {
  template <std::convertible_to<Step> Timed>
  Side(Timed timed) : step(std::move(timed)) {}
  /// Takes all three functions from the members of `workload`.
  template <class Workload>
  Side(const std::shared_ptr<Workload>& workload)
      : prepare([workload] { workload->prepare(); }),
        step([workload] { return workload->step(); }),
        check([workload] { workload->check(); }) {}

  /// Runs before each step.
  std::function<void()> prepare = [] {};
  Step step;
  /// Runs after each turn, and throws unless the steps did what the benchmark claims.
  std::function<void()> check = [] {};
};

struct Contest {
  Side zui;
  Side baseline;
  /// How many steps of one side run before the other takes its turn, and how many turns each has.
  int steps_per_turn = 25;
  int turns = 20;
};

struct Benchmark {
  std::string name;
  std::string baseline;
  /// Sets both sides up, which is not timed.
  std::function<Contest()> prepare;
};

enum class Shape : bool { Flat, Nested };
/// Prints what each of the editor's actions takes at two sizes. It runs only when it is named.
void report_scale(Shape shape, bool json);
/// The same for dropping objects on a terrain and on each other.
void report_drops(bool json);
/// The same for autosaves, saves, refusals and rigs.
void report_costs(bool as_json);
/// Prints the time and the memory that zui-trace takes to open so many events, in several shapes.
void report_traces(std::size_t events, bool json);

std::vector<Benchmark> inspector_benchmarks();
Benchmark text_benchmark();
/// These run only when they are named, or all as "widgets".
std::vector<Benchmark> widget_benchmarks();
std::vector<Benchmark> code_benchmarks();
std::vector<Benchmark> log_benchmarks();
std::vector<Benchmark> table_benchmarks();
std::vector<Benchmark> rects_benchmarks();
std::vector<Benchmark> plot_benchmarks();
std::vector<Benchmark> timeline_benchmarks();
std::vector<Benchmark> scene_benchmarks();
Benchmark component_tests_benchmark();

}  // namespace zui::bench
