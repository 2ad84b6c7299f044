// Opening traces of many shapes in zui-trace.

#include <chrono>
#include <cstdio>
#include <fstream>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>
#include <sys/wait.h>

#include <zui/testing/harness.hpp>

#include "benchmark.hpp"
#include "scratch.hpp"
#include "trace/viewer.hpp"
#include "trace_files.hpp"

namespace zui::bench {
namespace {

struct Cost {
  double microseconds = 0;
  long peak_bytes = 0;
};

/// Runs `body` in a process of its own, since a process's peak of memory never falls. `body` ends
/// that process, so that freeing is not timed.
Cost cost_of(FunctionRef<void()> body) {
  std::fflush(stdout);
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    try {
      body();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
    }
    _exit(1);
  }
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("a trace did not open as it should");
  }
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  return {took.count(), usage.ru_maxrss * 1024};
}

/// To the first frame that shows it, which is not rendered.
void open_trace(const std::string& path, std::uint64_t events, std::uint64_t spans) {
  trace::Viewer viewer([] {});
  viewer.open(path);
  testing::Harness ui([&](Ui& frame) { viewer.show(frame); },
                      {.size = {1600, 900}, .settle = false});
  for (ui.frame(); viewer.busy(); ui.frame())
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
  if (viewer.document() == nullptr) return;
  const trace::Trace& read = viewer.document()->trace;
  for (const auto* zones : {&read.zones, &read.async_zones}) {
    for (const trace::Zone& zone : *zones) spans -= zone.count;
  }
  if (spans == 0 && read.event_count == events && read.warnings.empty() && read.remarks.empty())
    _exit(0);
}

void check_syntax(const std::string& path) {
  if (nlohmann::json::accept(std::ifstream(path))) _exit(0);
}

void report(std::string_view shape, std::uint64_t events, bool json) {
  const Scratch folder;
  const std::string path = folder.path("trace.json");
  const std::uint64_t spans = write_trace(path, shape, events);
  const Cost ours = cost_of([&] { open_trace(path, events, spans); });
  const Cost bare = cost_of([&] { check_syntax(path); });
  const std::string name =
      fmt::format("trace{}{}{}", shape == "plain" ? "" : "-", shape == "plain" ? "" : shape,
                  events > 1'000'000 ? "-large" : "");
  const double ratio = ours.microseconds / bare.microseconds;
  if (json) {
    fmt::print(
        R"({{"name": "{}", "zui_us": {:.0f}, "baseline_us": {:.0f}, "ratio": {:.4f}, )"
        R"("zui_bytes": {}, "baseline_bytes": {}, "events": {}, "baseline": "nlohmann::json::accept"}})"
        "\n",
        name, ours.microseconds, bare.microseconds, ratio, ours.peak_bytes, bare.peak_bytes,
        events);
  } else {
    fmt::print("{:<21} {:>9} {:>8} {:>8.2f} {:>8} {:>16.2f}\n", name, events,
               std::filesystem::file_size(path) / 1'000'000, ours.microseconds / 1e6,
               ours.peak_bytes / 1'000'000, ratio);
  }
}

}  // namespace

void report_traces(std::size_t events, bool json) {
  if (!json) {
    fmt::print("{:<21} {:>9} {:>8} {:>8} {:>8} {:>16}\n", "name", "events", "file MB", "seconds",
               "peak MB", "÷ a syntax check");
  }
  for (const std::string_view shape : trace_shapes) report(shape, events, json);
}

}  // namespace zui::bench
