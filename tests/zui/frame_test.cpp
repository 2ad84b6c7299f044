#include <thread>

#include "fixture.hpp"

namespace zui::test {

TEST_CASE("a widget declared before an edit shows its result in the same frame") {
  int count = 0;
  Harness h([&](Ui& ui) {
    label(ui, "Count " + std::to_string(count));
    if (button(ui, "Add")) ++count;
  });
  h.hover("Add");
  h.press();
  h.push(ButtonEvent{.down = false});
  CHECK_FALSE(h.frame().next_frame);
  CHECK(h.exists("Count 1"));
}

TEST_CASE("time stands still within a frame") {
  std::vector<Seconds> times;
  Harness h([&](Ui& ui) { times.push_back(ui.now()); });
  times.clear();
  h.driver().tap("a");
  h.frame();
  CHECK(times.size() > 1);
  CHECK(times == std::vector(times.size(), h.now()));
}

TEST_CASE("the first frame is built on its own measurements") {
  float width = 0;
  Harness h(
      [&](Ui& ui) { box(ui, {.width = percent(50)}, [&] { width = measured(ui).rect.width; }); },
      {.settle = false});
  CHECK(h.frame().passes == 2);
  CHECK(width == 400);
  CHECK(h.frame().passes == 1);
}

TEST_CASE("buttons from one loop are distinct, and a changing label keeps its state") {
  std::array<int, 2> clicks{};
  int seen = 0;
  Harness h([&](Ui& ui) {
    for (int& count : clicks) count += button(ui, "Remove").clicked ? 1 : 0;
    box(ui, {}, [&] {
      int& count = state<int>(ui);
      if (button(ui, "Clicked " + std::to_string(count))) ++count;
      seen = count;
    });
  });
  h.click(testing::Query("Remove").nth(1));
  CHECK(clicks == std::array{0, 1});
  h.click("Clicked 0");
  h.key("enter");
  CHECK(seen == 2);
}

TEST_CASE("state and focus follow a key when rows move, and ignore a new sibling") {
  std::vector<std::string> names{"a", "b"};
  bool banner = false;
  Harness h([&](Ui& ui) {
    if (banner) label(ui, "Banner");
    for (const std::string& name : names) {
      box(ui, {.key = name}, [&] { checkbox(ui, name, state<bool>(ui)); });
    }
  });
  h.click("b");
  names = {"b", "c", "a"};
  banner = true;
  h.settle();
  CHECK(h.focused().name == "b");
  CHECK(h.value("b") == "true");
  CHECK(h.value("a") == "false");
}

TEST_CASE("a duplicate key names both call sites, and both boxes work") {
  std::array<unsigned, 2> lines{};
  int clicks = 0;
  Harness h(
      [&](Ui& ui) {
        lines[0] = (button(ui, "A", {.key = 7}), CallSite::current().line);
        lines[1] =
            (clicks += button(ui, "B", {.key = 7}).clicked ? 1 : 0, CallSite::current().line);
      },
      {.collect_diagnostics = true});
  const Diagnostic diagnostic = h.take_diagnostics().at(0);
  CHECK(contains(diagnostic.message, "frame_test.cpp:" + std::to_string(lines[0])));
  CHECK(diagnostic.site.line == lines[1]);
  h.click("B");
  CHECK(clicks == 1);
}

TEST_CASE("a call site that a binding fills in names a box and its diagnostics") {
  static_assert(std::is_aggregate_v<CallSite> && std::is_standard_layout_v<CallSite> &&
                std::is_trivially_copyable_v<CallSite>);
  const std::string file = "tool.py";
  bool banner = false;
  Harness h(
      [&](Ui& ui) {
        if (banner) button(ui, "Banner", {}, {.file = file.c_str(), .line = 3});
        button(ui, "A", {}, {.file = file.c_str(), .line = 4});
        button(ui, "B", {}, {.file = file.c_str(), .line = 4});
        if (banner) ui.diagnose("wrong", {.file = file.c_str(), .line = 9});
        if (banner) ui.diagnose("nameless", {.file = nullptr, .line = 2});
      },
      {.collect_diagnostics = true});
  h.click("B");
  banner = true;
  h.settle();
  CHECK(h.focused().name == "B");
  const auto diagnostics = h.take_diagnostics();
  CHECK(to_string(diagnostics.at(0)) == "tool.py:9: wrong");
  CHECK(to_string(diagnostics.at(1)) == ":2: nameless");
}

TEST_CASE("two calls on one line have call sites of their own") {
  const auto here = [](CallSite site = CallSite::current()) { return site; };
  const std::array sites{here(), here(), CallSite{.line = __LINE__}};
  CHECK(sites[0].line == sites[2].line);
  CHECK(sites[1].line == sites[2].line);
  CHECK(sites[0].column < sites[1].column);
}

TEST_CASE("state is destroyed with its box") {
  const auto token = std::make_shared<int>();
  bool shown = true;
  Harness h([&](Ui& ui) {
    if (shown) box(ui, {}, [&] { state<std::shared_ptr<int>>(ui) = token; });
  });
  CHECK(token.use_count() == 2);
  shown = false;
  h.frame();
  CHECK(token.use_count() == 1);
}

TEST_CASE("a transition ends, and reduced motion skips it") {
  float target = 0;
  float value = 0;
  Harness h([&](Ui& ui) { box(ui, {}, [&] { value = transition(ui, target); }); });
  target = 1;
  h.frame();
  CHECK(h.frame().unsettled);
  CHECK((value > 0 && value < 1));
  h.settle();
  CHECK(value == 1);
  CHECK_FALSE(h.output().next_frame);

  h.context().set_theme({.reduced_motion = true});
  target = 5;
  h.frame();
  CHECK(value == 5);
}

TEST_CASE("a UI that never settles is capped, and says where") {
  Context context;
  const FrameOutput& output =
      context.run_frame({.size = {100, 100}}, [](Ui& ui) { ui.request_pass(); });
  CHECK(output.passes == Context::max_passes);
  CHECK(contains(to_string(output.diagnostics.at(0)), "frame_test.cpp"));
}

TEST_CASE("an exception from the body leaves the context usable") {
  bool throws = false;
  int clicks = 0;
  Harness h([&](Ui& ui) {
    retained(ui, {}, throws ? 1 : 0, [&] {
      row(ui, {}, [&] {
        clicks += button(ui, "Button").clicked ? 1 : 0;
        if (throws) throw std::logic_error("thrown by the body");
      });
    });
  });
  throws = true;
  CHECK_THROWS_AS(h.frame(), std::logic_error);
  throws = false;
  h.click("Button");
  CHECK(clicks == 1);
}

TEST_CASE("a window of no size, or an absurd one, draws nothing wrong") {
  Context context;
  for (const PixelVec size : {PixelVec{0, 0}, PixelVec{-5, 10}, PixelVec{1 << 30, 1}}) {
    const FrameOutput& output = context.run_frame({.size = size, .scale = 0}, [](Ui& ui) {
      button(ui, "Button", {.width = grow()});
      box(ui,
          {.width = std::numeric_limits<float>::quiet_NaN(), .height = 1e30F, .look = {rgb(1)}});
    });
    const DrawList& list = output.frame.ui;
    CHECK(std::ranges::all_of(list.quads, [&](const Quad& quad) {
      return quad.x + quad.width <= list.size.x && quad.y + quad.height <= list.size.y;
    }));
  }
}

#ifndef __EMSCRIPTEN__
TEST_CASE("two contexts on two threads draw the same") {
  std::array<DrawList, 2> lists;
  const auto run = [](DrawList& list) {
    double value = 0;
    Harness h([&](Ui& ui) { number_field(ui, "Größe", value); });
    h.drag_by("Größe", {50, 0});
    list = h.output().frame.ui;
  };
  std::thread other(run, std::ref(lists[0]));
  run(lists[1]);
  other.join();
  CHECK(lists[0] == lists[1]);
  CHECK_FALSE(lists[0].quads.empty());
}
#endif

}  // namespace zui::test
