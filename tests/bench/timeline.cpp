// A timeline of ten million spans that fills the screen, dragged sideways at its slowest zoom.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <random>

#include <fmt/core.h>

#include <zui/ui/widgets/timeline.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr std::size_t many = 10'000'000;
constexpr std::size_t few = 10'000;

class Recording {
 public:
  Recording(std::size_t count, int names) : count_(count) {
    for (int at = 0; at < names; ++at) {
      constexpr std::array verbs{"Run", "UpdateTransforms", "v8::internal::Compile", "Paint"};
      names_.push_back(fmt::format("{}{}", verbs[static_cast<std::size_t>(at) % verbs.size()], at));
    }
  }

  /// 16 threads of call stacks, eight deep.
  TimelineData stacks() && {
    for (std::size_t thread = 1; thread <= 16; ++thread) {
      const LaneIndex lane = add_lane();
      for (double time = 0; data_.size() < count_ * thread / 16; time += 1) {
        add_calls(lane, time, time + 0.95, 8, count_ * thread / 16);
      }
    }
    return std::move(data_);
  }

  /// Rows that are full from end to end, so that at some zoom every pixel has work.
  TimelineData lanes(std::size_t count) && {
    for (std::size_t at = 0; at < count; ++at) {
      const LaneIndex lane = add_lane();
      for (std::size_t span = 0; span < count_ / count; ++span) {
        const auto time = static_cast<double>(span);
        add(lane, time + 0.2 * part(), time + 1 - 0.2 * part());
      }
    }
    return std::move(data_);
  }

  /// Bursts of tiny spans between long ones, in 100 lanes.
  TimelineData bursts() && {
    for (int at = 0; at < 100; ++at) {
      const LaneIndex lane = add_lane();
      for (std::size_t burst = 0; burst < count_ / 100 / 50; ++burst) {
        const double time = static_cast<double>(burst) * 1.1;
        add(lane, time, time + 1.01);
        for (int tiny = 1; tiny < 50; ++tiny)
          add(lane, time + 1.02 + tiny * 1e-3, time + 1.0205 + tiny * 1e-3);
      }
    }
    return std::move(data_);
  }

  /// Requests that overlap, in no order, with lengths spread over six powers of ten.
  TimelineData overlaps() && {
    const LaneIndex lane = add_lane();
    while (data_.size() < count_) {
      const double time = part() * static_cast<double>(count_);
      add(lane, time, time + std::pow(10, 6 * part() - 3));
    }
    return std::move(data_);
  }

 private:
  double part() { return std::uniform_real_distribution()(random_); }
  LaneIndex add_lane() { return data_.add_lane({fmt::format("Thread {}", data_.lane_count())}); }
  void add(LaneIndex lane, double begin, double end) {
    data_.add_span(lane, names_[random_() % names_.size()], begin, end);
  }
  void add_calls(LaneIndex lane, double begin, double end, int levels, std::size_t limit) {
    add(lane, begin, end);
    for (double time = begin; levels > 1 && data_.size() < limit;) {
      const double from = time + (end - begin) * 0.03 * part();
      time = from + (end - begin) * (0.1 + 0.5 * part());
      if (time > end) break;
      add_calls(lane, from, time, levels - 1, limit);
    }
  }

  std::size_t count_;
  std::mt19937_64 random_{1};
  std::vector<std::string> names_;
  TimelineData data_;
};

class Panning {
 public:
  Panning(TimelineData data, std::string_view search)
      : data_(std::move(data)), host_([this, search](Ui& ui) {
          timeline(ui, "Threads", data_, shown_, {.height = grow(), .search = search});
        }) {
    shown_.axis.options.limit_to_data = false;
    double slowest = 0;
    double chosen = 0;
    for (int half_octaves = 0; half_octaves < 50; ++half_octaves) {
      const double length = data_.last_time() / std::exp2(half_octaves / 2.0);
      grab(length);
      if (const double took = quickest_step(); took > slowest) {
        slowest = took;
        chosen = length;
      }
    }
    grab(chosen);
  }

  void prepare() {
    before_ = shown_.axis.range();
    // To and fro over 2,000 pixels, 10 in a frame.
    host_.move_pointer({900.0 + 10 * std::abs(++frame_ % 400 - 200), 1000});
  }
  std::size_t step() { return bytes_ = host_.frame(); }
  void check() const {
    host_.expect(shown_.axis.range().low != before_.low, "the view pans");
    host_.expect(bytes_ > 1000 * sizeof(Quad), "the spans are drawn");
  }

 private:
  void grab(double length) {
    host_.button(false);
    host_.frame();
    const double middle = data_.last_time() / 2;
    shown_.axis.show({middle - length / 2, middle + length / 2});
    frame_ = 0;
    prepare();
    host_.frame();
    host_.button(true);
    host_.frame();
  }

  double quickest_step() {
    std::chrono::duration<double> quickest{1e9};
    for (int run = 0; run < 6; ++run) {
      prepare();
      const auto start = std::chrono::steady_clock::now();
      step();
      quickest = std::min<decltype(quickest)>(quickest, std::chrono::steady_clock::now() - start);
    }
    return quickest.count();
  }

  TimelineData data_;
  TimelineState shown_;
  ZuiHost host_;
  AxisRange before_;
  std::size_t bytes_ = 0;
  int frame_ = 0;
};

Benchmark panning(std::string name, TimelineData (*record)(Recording), std::string_view search = {},
                  int names = 200) {
  return {std::move(name), "10,000 spans", [=] {
            return Contest{
                .zui = std::make_shared<Panning>(record(Recording(many, names)), search),
                .baseline = std::make_shared<Panning>(record(Recording(few, names)), search)};
          }};
}

}  // namespace

std::vector<Benchmark> timeline_benchmarks() {
  const auto stacks = [](Recording spans) { return std::move(spans).stacks(); };
  const auto dense = [](Recording spans) { return std::move(spans).lanes(100); };
  return {
      panning("timeline", stacks),
      panning("timeline-search", stacks, "compile"),
      panning("timeline-dense", dense),
      panning("timeline-names", dense, {}, 100'000),
      panning("timeline-lanes", [](Recording spans) { return std::move(spans).lanes(2500); }),
      panning("timeline-bursts", [](Recording spans) { return std::move(spans).bursts(); }),
      panning("timeline-overlaps", [](Recording spans) { return std::move(spans).overlaps(); })};
}

}  // namespace zui::bench
