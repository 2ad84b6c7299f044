#include "statistics.hpp"

#include <zui/testing/harness.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/commands.hpp>

#include "support/catch.hpp"

namespace zui::test {
namespace {

/// The card, over a renderer whose every frame costs the same.
struct Card {
  render::RenderStats totals{
      .memory_reserved = 33'000'000, .memory_used = 1'250'000, .pass_times = {{"scene"}, {"ui"}}};
  bool drawing_scene = true;
  bool toggle = false;
  editor::Statistics statistics;
  testing::Harness h{[this](Ui& ui) { show(ui); },
                     {.on_frame = [this](const FrameOutput&) { count_frame(); }}};

  Card() {
    statistics.read = [this] { return totals; };
    h.settle();
    run_command();
  }

  void run_command() {
    toggle = true;
    h.settle();
  }

  void show(Ui& ui) {
    statistics.declare(ui);
    if (std::exchange(toggle, false)) zui::run_command(ui, "Statistics");
    box(ui, {.width = grow(), .height = grow()}, [&] { statistics.show(ui); });
  }

  void count_frame() {
    ++totals.frames;
    ++totals.timed_frames;
    totals.record_time += Seconds(0.001);
    totals.scene_renders += drawing_scene ? 1 : 0;
    totals.instances_drawn += drawing_scene ? 1'234'567 : 0;
    for (render::PassTime& pass : std::span(totals.pass_times).subspan(drawing_scene ? 0 : 1)) {
      const Seconds time(pass.name == "ui" ? 0.0005 : 0.004);
      ++pass.frames;
      pass.time += time;
      totals.gpu_time += time;
    }
  }
};

TEST_CASE("the statistics are for one frame, and a pass that did not run keeps its last time") {
  Card card;
  card.h.advance(Seconds(1));
  card.h.expect("Frame time", "5.50 ms");
  card.h.expect("GPU", "4.50 ms");
  card.h.expect("Instances", "1,234,567");
  card.h.expect("Memory", "1.2 MB of 33.0 MB");

  card.drawing_scene = false;
  for (const double x : {10, 20}) {
    card.h.move({x, 10});
    card.h.advance(Seconds(1));
  }
  card.h.expect("Frame time", "1.50 ms");
  card.h.expect("Scene", "4.00 ms");
  card.h.expect("Recent frames", "0.5 ms to 4.5 ms");
  card.h.expect("Scene/Recent times", "4 to 4");
  card.h.expect("Instances", "1,234,567");
  card.run_command();
  CHECK_FALSE(card.h.exists("Frame time"));
}

TEST_CASE("the statistics add one frame after input, and then an idle program draws none") {
  Card card;
  card.h.advance(Seconds(1));
  card.h.move({10, 10});
  const std::uint64_t frames = card.totals.frames;
  REQUIRE(card.h.output().next_frame);
  card.h.frame(*card.h.output().next_frame - card.h.now() + Seconds(0.001));
  CHECK(card.totals.frames == frames + 1);
  CHECK_FALSE(card.h.output().next_frame);
}

}  // namespace
}  // namespace zui::test
