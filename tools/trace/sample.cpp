#include "sample.hpp"

#include <array>
#include <cmath>
#include <random>
#include <string_view>

#include <fmt/format.h>

namespace trace {
namespace {

/// Times are in microseconds.
class Game {
 public:
  std::string play() {
    add(R"("ph":"M","name":"process_name","args":{"name":"Harbour"})");
    constexpr std::array threads{"Main", "Render", "Worker 1", "Worker 2", "Audio"};
    for (std::size_t at = 0; at < threads.size(); ++at) {
      add(fmt::format(R"("ph":"M","name":"thread_name","tid":{},"args":{{"name":"{}"}})", at + 1,
                      threads[at]));
    }
    double now = 0;
    for (int frame = 0; frame < 7; ++frame) now = play_frame(frame, now);
    for (double at = 900; at < now - 2000; at += 10'667) span(5, "Mix", at, at + about(1400));
    return json_ + "{}]";
  }

 private:
  double about(double time) { return time * (0.75 + static_cast<double>(random_() % 1000) / 2000); }
  void add(std::string_view fields) { json_ += fmt::format("{{\"pid\":1,{}}},\n", fields); }
  /// Returns the end.
  double span(int thread, std::string_view name, double begin, double end,
              std::string_view args = "") {
    add(fmt::format(
        R"("ph":"X","cat":"game","tid":{},"name":"{}","ts":{:.0f},"dur":{:.0f},"args":{{{}}})",
        thread, name, std::floor(begin), std::floor(end) - std::floor(begin), args));
    return end;
  }
  double leaf(int thread, std::string_view name, double begin, double usual) {
    return span(thread, name, begin + 20, begin + 20 + about(usual));
  }

  double physics(double begin) {
    const double pairs = leaf(1, "Broad phase", begin, 1100);
    for (const int worker : {3, 4}) {
      double at = pairs;
      for (int island = 0; island < 3; ++island) at = leaf(worker, "Solve island", at, 750);
      span(worker, "Physics job", pairs, at + 20);
    }
    const double end = leaf(1, "Integrate", leaf(1, "Wait for jobs", pairs, 2700), 700);
    return span(1, "Physics", begin, end + 30,
                fmt::format(R"("bodies":{:.0f},"substeps":2)", about(1200)));
  }

  void render(int frame, double begin) {
    double at = leaf(2, "Cull", begin, 1300);
    const double shadows = at;
    for (int cascade = 0; cascade < 3; ++cascade) at = leaf(2, "Cascade", at, 900);
    at = span(2, "Shadows", shadows, at + 20);
    at = leaf(2, "Post-process", leaf(2, "Transparent", leaf(2, "Opaque", at, 4200), 1500), 1400);
    span(2, "Draw frame", begin, at + 40,
         fmt::format(R"("frame":{},"target":{{"width":2560,"height":1440}})", frame));
    add(fmt::format(
        R"("ph":"C","name":"Draw calls","ts":{:.0f},"args":{{"opaque":{:.0f},"shadow":{:.0f}}})",
        begin, about(2100), about(900)));
  }

  void load(int frame, std::string_view asset, double begin) {
    const double read = begin + about(21'000);
    const double end =
        leaf(3 + frame % 2, "Decode texture", std::ceil(read / period) * period + 9000, 5000);
    constexpr auto edge = R"("ph":"{}","cat":"assets","id":{},"name":"Load {}","ts":{:.0f})";
    add(fmt::format(edge, 'b', frame, asset, begin));
    add(fmt::format(edge, 'e', frame, asset, end));
  }

  /// Returns when the next frame begins.
  double play_frame(int frame, double begin) {
    add(fmt::format(R"("ph":"i","tid":1,"name":"V-sync","ts":{:.0f})", begin));
    const double scripts = physics(leaf(1, "Input", begin, 350));
    double at = leaf(1, "Pathfinding", leaf(1, "Behaviours", scripts, 1800), 1200);
    heap_ += about(9);
    if (frame == 4) {
      at = span(1, "Collect garbage", at + 20, at + 14'800,
                fmt::format(R"("freed_mb":{:.1f})", heap_ - 96));
      heap_ = 96;
    }
    at = leaf(1, "Animation", span(1, "Scripts", scripts, at + 30), 2300);
    span(1, "Frame", begin, at + 60, fmt::format(R"("frame":{})", frame));
    add(fmt::format(R"("ph":"C","name":"Script heap","ts":{:.0f},"args":{{"MB":{:.1f}}})", begin,
                    heap_));
    render(frame, at + 100);
    constexpr std::array assets{"pier.ktx2", "boats.ktx2", "gulls.ktx2"};
    if (frame >= 1 && frame <= 3) load(frame, assets[static_cast<std::size_t>(frame - 1)], scripts);
    return std::ceil(at / period) * period;
  }

  static constexpr double period = 16'667;
  std::string json_ = "[";
  std::minstd_rand random_{7};
  double heap_ = 104;
};

}  // namespace

std::string sample_trace() { return Game().play(); }

}  // namespace trace
