#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

namespace zui::bench {

/// Does the timed work once, and returns the bytes that it would upload.
using Step = std::function<std::size_t()>;

struct Contest {
  Step zui;
  Step baseline;
  /// How many steps of one side run before the other takes its turn, and how many turns each has.
  int steps_per_turn = 25;
  int turns = 20;
};

struct Benchmark {
  std::string_view name;
  std::string_view baseline;
  /// Sets both sides up, which is not timed.
  Contest (*prepare)();
};

enum class Shape : bool { Flat, Nested };
/// Prints what each of the editor's actions takes at two sizes. It runs only when it is named.
void report_scale(Shape shape, bool json);
/// The same for dropping objects on a terrain and on each other.
void report_drops(bool json);
/// The same for autosaves, saves, refusals and rigs.
void report_costs(bool as_json);

std::vector<Benchmark> scene_benchmarks();
Contest log_contest();
Contest long_log_contest();
std::vector<Benchmark> ui_benchmarks();
Benchmark component_tests_benchmark();

}  // namespace zui::bench
