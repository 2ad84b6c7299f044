#include <zui/testing/monkey.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

TEST_CASE_METHOD(TimelineRig, "a click selects a span, and a double-click zooms to it") {
  add_threads();
  h.click("Main/Physics");
  CHECK(selected() == "Physics");
  CHECK(h.value(Role::Tree) == "Physics");
  h.click("IO/Wake");
  CHECK(selected() == "Wake");
  h.click(at(55, 0));
  CHECK(selected().empty());
  CHECK(selections == 3);
  h.click(at(30, 1), PointerButton::Right);
  CHECK(selected() == "Draw");

  h.double_click("Main/Physics");
  CHECK(shown.axis.range() == AxisRange{9.5, 20.5});
  CHECK(activations == 1);
  h.double_click(Vec2d{600, 350});
  CHECK(shown.axis.range() == AxisRange{0, 100});
}

TEST_CASE_METHOD(TimelineRig, "a sliver between long spans can be clicked") {
  data.add_lane({});
  data.add_span(0, "Before", 0, 50);
  data.add_span(0, "Sliver", 50, 50.001);
  data.add_span(0, "After", 50.001, 100);
  h.settle();
  h.click(at(50.1, 0));
  CHECK(selected() == "Sliver");
  h.click(at(50.3, 0));
  CHECK(selected() == "After");
}

TEST_CASE_METHOD(TimelineRig, "a drag pans both ways in one pass a frame, and Escape undoes it") {
  for (int lane = 0; lane < 100; ++lane) data.add_lane({.name = "L" + std::to_string(lane)});
  shown.axis.show({0, 10});
  h.settle();
  const float top = h.rect("L10").y;
  h.drag({700, 300}, {600, 250}, {.release = false});
  passes = 0;
  h.push(PointerMoveEvent{{500, 200}});
  h.frame();
  CHECK(passes == 1);
  CHECK(shown.axis.range().low == Approx(2));
  CHECK(h.rect("L10").y == top - 100);
  h.key("escape");
  h.release();
  CHECK(shown.axis.range() == AxisRange{0, 10});
  CHECK(h.rect("L10").y == top);

  h.wheel({0, -1});
  CHECK(h.rect("L10").y == top - 72);
  h.key_down(Key::Ctrl);
  h.wheel({0, 3});
  h.key_up(Key::Ctrl);
  CHECK(shown.axis.range().size() == Approx(5));
  CHECK(h.rect("L10").y == top - 72);
  CHECK(h.scroll_to("L99").name == "L99");
}

TEST_CASE_METHOD(TimelineRig, "a range is measured in the ruler, with Shift and with keys") {
  add_threads();
  h.drag({208, 12}, {508, 12});
  CHECK(shown.range.low == Approx(10));
  CHECK(h.value("Range") == "30 s");
  h.drag({509, 12}, {308, 12});  // Its edge.
  CHECK(h.value("Range") == "10 s");
  h.drag({808, 12}, {908, 12}, {.release = false});
  h.key("escape");
  h.release();
  CHECK(shown.range.high == Approx(20));
  h.key("escape");
  CHECK(!h.exists("Range"));

  h.key_down(Key::Shift);
  h.drag(at(45.3, 1), at(12.2, 2));
  h.key_up(Key::Shift);
  CHECK(shown.range == AxisRange{12, 45});
  CHECK(shown.axis.range() == AxisRange{0, 100});

  h.click("Physics");
  h.key("m");
  CHECK(shown.range == AxisRange{10, 20});
  h.key("shift+right");
  CHECK(shown.range == AxisRange{10, 45});
  h.key("f");
  CHECK(shown.axis.range() == AxisRange{8.25, 46.75});
}

TEST_CASE_METHOD(TimelineRig, "the playhead is edited in phases") {
  shown.playhead = 10;
  options.playhead_step = 2;
  add_threads();
  h.drag({300, 12}, {511, 200});
  CHECK(shown.playhead == 40);
  CHECK(phases.take() == "bcC");
  h.drag({300, 12}, {1119, 12}, {.release = false});
  CHECK(shown.playhead == 100);
  h.key("escape");
  h.release();
  CHECK(shown.playhead == 40);
  CHECK(phases.take() == "bcX");

  h.key("right");
  h.expect("Playhead", "42 s");
  CHECK(phases.take() == "bcC");
  h.key("down");  // To the marker at 25, on a step.
  CHECK(shown.playhead == 26);
  h.key("home");
  phases.take();
  h.key("left");
  CHECK(shown.playhead == 0);
  CHECK(phases.take().empty());

  h.drag({300, 12}, {400, 12}, {.release = false});
  shown.playhead.reset();
  h.move({500, 12});
  h.release();
  CHECK(!shown.playhead);
  CHECK(phases.take() == "bcX");
}

TEST_CASE_METHOD(TimelineRig, "a screen reader selects spans, folds lanes and sets the playhead") {
  using Action = ActionEvent::Action;
  h.context().set_assisted(true);
  shown.playhead = 0;
  add_threads();
  const auto act = [&](const char* name, Action action, double value) {
    h.push(ActionEvent{h.find(name).id, action, value});
    h.settle();
  };
  act("Solve", Action::Click, 0);
  CHECK(selected() == "Solve");
  CHECK(h.find("Solve").details.current);
  CHECK(h.find("Solve").details.level == 4);
  act("Workers", Action::Click, 0);
  CHECK(h.find("Workers").expanded == false);
  act("Playhead", Action::SetValue, 500);
  CHECK(shown.playhead == 100);
  CHECK(phases.take() == "bcC");
  h.click(at(30, 1));
  CHECK(selected() == "Draw");
}

TEST_CASE("a box may return a timeline's response") {
  TimelineData data;
  TimelineState shown;
  shown.playhead = 0;
  PhaseLog phases;
  Harness h([&](Ui& ui) {
    phases.add(box(ui, {.width = grow()}, [&] { return timeline(ui, "Clip", data, shown); }));
  });
  h.drag_by("Playhead", {100, 0});
  CHECK(phases.take() == "bcC");
}

TEST_CASE_METHOD(TimelineRig, "keys move among neighbours, parents, children and lanes") {
  add_threads();
  h.key("tab");
  std::string path;
  for (const Chord key :
       std::initializer_list<Chord>{"down", "down", "down", "up", "right", "right", "up", "end",
                                    "home", "pagedown", "down", "down", "up", "up", "up"}) {
    h.key(key);
    path += selected() + ',';
  }
  CHECK(path == "Frame,Physics,Solve,Physics,Draw,Draw,Frame,Idle,Frame,,Wake,Read,Wake,,Frame,");
  CHECK(h.value("Duration") == "50 s");

  h.key("space");
  CHECK(h.find("Main").expanded == false);
  CHECK(!h.exists("Physics"));
  h.key("down");
  h.key("left");
  CHECK(!h.exists("IO"));
  h.key("right");
  h.key("ctrl+end");
  h.key("down");
  h.key("enter");
  CHECK(shown.axis.range() == AxisRange{29.5, 40.5});
  CHECK(activations == 1);
  h.key("ctrl+c");
  CHECK(h.clipboard().text() == "Read");
}

TEST_CASE_METHOD(TimelineRig, "reveal opens, scrolls, pans and zooms as far as it must") {
  for (int lane = 0; lane < 5000; ++lane) data.add_lane({.group = "Pool", .collapsed = true});
  data.add_span(4000, "Outer", 70, 80);
  const SpanIndex inner = data.add_span(4000, "Inner", 75, 75.001);
  h.settle();
  h.click("Pool");
  shown.reveal(inner);
  h.frame();
  CHECK(h.find("Inner").selected == true);
  CHECK(h.find("Inner").visible.width > 50);
  CHECK(h.find("Inner").visible.height == 19);
  CHECK(selections == 1);

  shown.axis.show({0, 20});
  shown.reveal(0);
  h.settle();
  CHECK(shown.axis.range().size() == Approx(20));
  CHECK(h.find("Outer").visible.width == Approx(499));
  shown.zoom_to(0);
  h.settle();
  CHECK(shown.axis.range() == AxisRange{69.5, 80.5});
  shown.reveal(99);
  h.settle();
  CHECK(selected() == "Outer");
}

TEST_CASE_METHOD(TimelineRig, "matches are counted and visited in order, as the data grows") {
  data.add_lane({});
  data.add_lane({});
  for (int at = 0; at < 300; ++at) data.add_span(0, at % 100 == 70 ? "Écran" : "x", at, at + 1);
  data.add_marker(1, "ECRAN 2", 170);
  options.search = "ecran";
  h.settle();
  CHECK(shown.match_count() == 4);
  const auto visit = [&](void (TimelineState::*step)(), int times) {
    std::vector<std::size_t> seen;
    for (int at = 0; at < times; ++at) {
      (shown.*step)();
      h.settle();
      seen.push_back(shown.match_number() * 1000 + *shown.selected);
    }
    return seen;
  };
  using Seen = std::vector<std::size_t>;
  CHECK(visit(&TimelineState::next_match, 5) == Seen{1070, 2170, 3300, 4270, 1070});
  CHECK(visit(&TimelineState::previous_match, 3) == Seen{4270, 3300, 2170});

  data.add_span(0, "all ecrans", 100, 400);  // It pushes two matches down a row.
  h.settle();
  CHECK(shown.match_count() == 5);
  CHECK(shown.match_number() == 3);
  options.search = "Écran";
  options.search_exact = true;
  h.settle();
  CHECK(shown.match_count() == 3);
  options.search = "an argument";
  options.search_also = [](SpanIndex span) { return span == 7; };
  h.settle();
  CHECK(visit(&TimelineState::next_match, 2) == Seen{1007, 1007});
  data = {};
  h.settle();
  CHECK(shown.match_count() == 0);
  CHECK(!shown.selected);
}

TEST_CASE("a custom lane's edit ends when the lane scrolls away") {
  TimelineData data;
  for (int lane = 0; lane < 50; ++lane) data.add_lane({.custom_height = lane == 0 ? 30.0F : 0});
  double gain = 1;
  Harness h([&](Ui& ui) {
    timeline(ui, "Mix", data, {.custom_lane = [&](LaneIndex) { number_field(ui, "Gain", gain); }});
  });
  h.click("Gain");
  h.type("42");
  h.wheel({0, -3});
  CHECK(gain == 42);
  CHECK(!h.exists("Gain"));
}

TEST_CASE("a timeline with a playhead, a search and live data survives the monkey") {
  struct Live {
    TimelineData data;
    TimelineState shown;
  };
  const auto make = [] {
    const auto live = std::make_shared<Live>();
    for (int lane = 0; lane < 12; ++lane) {
      live->data.add_lane({.name = "Lane", .group = lane % 3 == 0 ? "" : "Group"});
    }
    live->shown.playhead = 1;
    return testing::MonkeySubject{[live](Ui& ui) {
      timeline(ui, "Live", live->data, live->shown, {.height = grow(), .search = "b"});
      if (!ui.first_pass()) return;
      // After the call, so that painting meets rows that have changed.
      const auto count = static_cast<SpanIndex>(live->data.size());
      const double time = count / 10.0;
      live->data.add_span(count % 11, count % 50 == 0 ? "b" : "a", time - count % 7, time);
      live->data.add_marker(count % 5, "m", time);
      if (count % 16 == 0) live->data.set_end(count / 4 * 2, time);
      if (count % 6 == 0) live->data.arrange();
    }};
  };
  const testing::MonkeyOptions options{
      .gestures = 300, .extra_gestures = {{"key f3"}, {"key down", "key space"}, {"key pagedown"}}};
  CHECK(to_string(testing::run_monkey(make, options)).empty());
}

}  // namespace
}  // namespace zui::test
