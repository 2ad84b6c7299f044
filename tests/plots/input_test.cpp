// What the user does to a plot.

#include <cmath>
#include <random>

#include <zui/testing/audit.hpp>
#include <zui/testing/monkey.hpp>

#include "plots/support.hpp"

namespace zui::test {
namespace {

using Values = std::vector<double>;

/// One plot of whatever `body` adds.
struct Rig {
  std::function<void(Plot&)> body;
  PlotOptions options{.height = 300};
  PlotResponse last{};
  Harness h{[this](Ui& ui) { last = plot(ui, "Plot", options, body); }};

  /// The pixel of a pair of values, found by asking about two pixels.
  Vec2d at(double x, double y) {
    h.move({301, 101});
    const Vec2d first = last.pointer.value();
    h.move({401, 201});
    const Vec2d way = last.pointer.value() - first;
    return {301 + (x - first.x) / way.x * 100, 101 + (y - first.y) / way.y * 100};
  }
};

const Values tens{0, 10, 20, 30, 40};

TEST_CASE("a time series moves only sideways, and its Y axis fits what is in view") {
  Rig r{[](Plot& p) { p.line("", tens, Values{0, 1, 2, 3, 100}); }};
  r.h.move(r.at(0, 50) + Vec2d{0.001, 0});
  r.h.wheel({0, 3});
  CHECK(r.last.x.high == Approx(20).margin(0.01));
  CHECK(r.last.y.high < 3);
  const Vec2d from = r.at(15, 1);
  r.h.drag(from, r.at(10, 1) + Vec2d{0, 60});
  CHECK(r.last.x.low == Approx(5).margin(0.01));
  CHECK(r.last.y.contains(2.5));
  r.h.click("Plot/Fit");
  CHECK(r.last.x == AxisRange{0, 40});
  CHECK(r.last.y == AxisRange{0, 100});

  r.h.move({20, 150});
  r.h.wheel({0, 3});
  CHECK(r.last.x == AxisRange{0, 40});
  CHECK(r.last.y.size() == Approx(50));
}

TEST_CASE("a scatter plot pans and zooms both ways, and a box zoom opens no menu") {
  Rig r{[](Plot& p) { p.points("", tens, tens); }};
  r.h.drag(r.at(5, 30), r.at(25, 10), {.button = PointerButton::Right});
  CHECK_FALSE(r.h.exists(Role::Menu));
  CHECK((r.last.x.low == Approx(5) && r.last.x.high == Approx(25)));
  CHECK((r.last.y.low == Approx(10) && r.last.y.high == Approx(30)));
  r.h.drag(r.at(10, 20), r.at(12, 17));
  CHECK((r.last.x.low == Approx(3) && r.last.y.low == Approx(13)));
  r.h.key("=");
  CHECK(r.last.y.size() == Approx(20 / 1.5));
  r.h.click({300, 150}, PointerButton::Right);
  r.h.click("Reset view");
  CHECK((r.last.x.contains(40) && r.last.y.contains(0)));
}

TEST_CASE("the legend hides series by the pointer and by keys, and the axes fit the rest") {
  bool extra = false;
  Rig r{[&](Plot& p) {
    if (extra) p.line("New", Values{3, 4});
    p.line("Small", Values{1, 2});
    p.line("Large", Values{100, 200});
  }};
  r.h.click("Plot/Large");
  CHECK(r.h.value("Plot") == "1 to 2");
  CHECK(ink_of(r.h, series_color({}, 1)).empty());
  extra = true;
  r.h.settle();
  CHECK(r.h.value("Plot") == "1 to 4");
  r.h.click({300, 150});
  r.h.move({300, 500});
  r.h.key("tab");
  while (r.h.focused().name != "Large") r.h.key("right");
  r.h.key("shift+enter");
  CHECK(r.h.value("Plot") == "100 to 200");
}

TEST_CASE("a long legend scrolls, and leaves the data most of the plot") {
  Rig r{[](Plot& p) {
    for (int at = 0; at < 200; ++at) p.line("Sensor " + std::to_string(at), Values{0, 1.0 * at});
  }};
  CHECK(r.h.rect("Plot/Series").height <= 100);
  r.h.click("Sensor 199");
  CHECK(r.h.value("Plot") == "0 to 198");
}

TEST_CASE("a series on the second Y axis has a range and a unit of its own") {
  AxisView right({.unit = " B"});
  Rig r{[](Plot& p) {
          p.line("Load", Values{0, 1});
          p.steps("Heap", Values{0, 5000}, {.y2 = true});
        },
        {.height = 300, .y2_view = &right}};
  CHECK(r.last.y == AxisRange{0, 1});
  CHECK(right.range() == AxisRange{0, 5000});
  r.h.key("tab");
  r.h.key("end");
  CHECK(r.h.value("Plot") == "1: Load 1, Heap 5000 B");
}

TEST_CASE("linked plots line up, pan in one pass, and all read out at the cursor") {
  AxisView view;
  std::array<PlotResponse, 2> last;
  Harness h([&](Ui& ui) {
    last[0] = line_plot(ui, "A", tens, tens, {.x_view = &view});
    last[1] = line_plot(ui, "B", Values{0, 20, 80}, Values{0, 0.000125, 0.0002}, {.x_view = &view});
  });
  h.move({230, 100});
  const double x = last[0].pointer.value().x;
  h.push(PointerMoveEvent{{230, 280}});
  CHECK(h.frame().passes == 1);
  CHECK(last[1].pointer.value().x == x);
  CHECK(h.value("A") == "20: 20");
  CHECK(h.value("B") == "20: 0.000125");
  CHECK_FALSE(last[0].index);

  h.drag({400, 280}, {380, 280}, {.release = false});
  h.push(PointerMoveEvent{{300, 280}});
  CHECK(h.frame().passes == 1);
  CHECK(last[0].x == last[1].x);
  CHECK(last[0].x.low > 10);
}

TEST_CASE("a plot that is unlinked takes its data and its wheel with it") {
  AxisView view;
  bool linked = true;
  AxisRange first;
  Harness h([&](Ui& ui) {
    first = line_plot(ui, "A", tens, tens, {.x_view = &view}).x;
    line_plot(ui, "B", Values{0, 100}, Values{0, 1}, {.x_view = linked ? &view : nullptr});
  });
  for (int turn = 0; turn < 2; ++turn) {
    linked = true;
    h.frame();
    CHECK(first == AxisRange{0, 100});
    linked = false;
    h.frame();
    CHECK(first == AxisRange{0, 40});
    h.wheel("B", {0, 3});
    CHECK(first == AxisRange{0, 40});
  }
}

TEST_CASE("a window follows the newest sample, and any pan back to it ends a pause") {
  AxisView view({.follow = 10});
  Rig r{[](Plot& p) {
          p.points("", Samples::evenly(1001), Samples::evenly(1001));
          p.mark_x("Deadline", 2000);
        },
        {.x_view = &view}};
  CHECK(r.last.x == AxisRange{990, 1000});
  r.h.key("tab");
  r.h.hover("Plot");
  for (const char* back : {"key d", "key end", "wheel -9 0"}) {
    CAPTURE(back);
    r.h.key("a");
    CHECK(r.last.x == AxisRange{989, 999});
    r.h.play(back);
    CHECK((view.is_following() && r.last.x == AxisRange{990, 1000}));
  }
}

TEST_CASE("the readout tells apart close and equal X values, and moves with its point") {
  Values xs{1e9, 1000000000.000004, 1e9 + 100};
  Rig r{[&](Plot& p) { p.line("", xs, Values{1, 2, 3}); }};
  r.h.key("tab");
  r.h.key("right");
  r.h.key("right");
  CHECK(r.h.value("Plot") == "1000000000.000004: 2");
  r.h.key("escape");

  xs = {1, 2, 3};
  r.body = [&](Plot& p) { p.points("", xs, xs); };
  r.h.settle();
  r.h.key("right");
  r.h.key("right");
  xs[1] = 2.5;
  r.h.frame();
  CHECK(r.h.value("Plot") == "2.5: 2.5");

  r.body = [](Plot& p) { p.line("", Values{0, 1, 1, 1, 2}, Values{0, 0, 9, 0, 0}); };
  r.h.settle();
  r.h.move(r.at(1, 8));
  CHECK(r.h.value("Plot") == "1: 9");
  CHECK(r.last.index == 2U);
}

TEST_CASE("the arrow keys take the readout through every sample, and the view follows") {
  AxisView view;
  view.show({0, 15});
  Rig r{[](Plot& p) { p.line("", tens, Values{5, 6, missing, 8, 9}); }, {.x_view = &view}};
  r.h.key("tab");
  for (const char* text : {"0: 5", "10: 6", "20: —", "30: 8", "40: 9", "40: 9"}) {
    r.h.key("right");
    CHECK(r.h.value("Plot") == text);
  }
  CHECK(view.range() == AxisRange{25, 40});
  r.h.key("escape");
  CHECK_FALSE(r.last.index);

  view.reset();
  r.body = [](Plot& p) { p.points("", Values{3, 1, 2}, Values{7, 8, 9}); };
  r.h.settle();
  r.h.key("right");
  r.h.key("right");
  CHECK(r.h.value("Plot") == "1: 8");
  r.h.key("escape");
  r.body = [](Plot& p) { p.heat_map("", Values{1, 2, 3, 4, 5, 6, 7, 8, 9}, 3); };
  r.h.settle();
  for (const Chord key : {Chord("up"), Chord("up"), Chord("left")}) r.h.key(key);
  CHECK(r.h.value("Plot") == "0, 2: 7");
  CHECK(r.last.index == 6U);
}

TEST_CASE("a point and a line are dragged and nudged with edit phases, while the axes hold still") {
  Values ys{0, 5, 10, 5, 0};
  double x = 20;
  double limit = 30;
  PhaseLog log;
  Rig r{[&](Plot& p) {
    log.add(p.drag_point("Peak", x, ys[2]));
    log.add(p.drag_x("Limit", limit, {.x_limits = {0, 35}}));
    p.line("", tens, ys);
  }};
  const AxisRange before = r.last.y;
  const Vec2d target = r.at(12, 2);
  r.h.drag(r.h.point_on("Peak"), target, {.release = false});
  CHECK(r.last.y == before);
  CHECK((x == Approx(12).margin(0.06) && ys[2] == Approx(2).margin(0.06)));
  CHECK(x == std::round(x * 100) / 100);
  r.h.key("escape");
  r.h.release();
  CHECK((x == 20 && ys[2] == 10));
  CHECK(log.take() == "bcX");

  r.h.click("Limit");
  CHECK((limit == 30 && log.take() == "bC"));
  r.h.drag_by("Limit", {500, 0});
  CHECK((limit == 35 && log.take() == "bcC"));
  CHECK(r.last.x == AxisRange{0, 40});
  r.h.key("left");
  CHECK((limit < 35 && limit > 34.8 && log.take() == "bcC"));
  r.h.push(ActionEvent{r.h.find("Limit").id, ActionEvent::Action::SetValue, 7});
  r.h.settle();
  CHECK(r.h.value("Limit") == "7");
}

TEST_CASE("Ctrl+C copies the samples in view for a spreadsheet") {
  AxisView view({.title = "Time"});
  view.show({5, 35});
  Rig r{[](Plot& p) {
          p.line("=A1", tens, std::vector{1.F, 0.1F, NAN, 3.F, 4.F});
          p.band("Range", tens, tens, Values{1, 11, 21, 31, 41});
          p.points("Dots", Values{30, 99}, Values{2, 2});
          p.line("Hidden", tens, tens);
        },
        {.x_view = &view}};
  r.h.click("Hidden");
  r.h.click({300, 100});
  r.h.key("ctrl+c");
  CHECK(r.h.clipboard().text() ==
        "Time\t'=A1\tRange low\tRange high\tTime\tDots\n"
        "10\t0.1\t10\t11\t30\t2\n20\t\t20\t21\t\t\n30\t3\t30\t31\t\t\n");

  view = AxisView({.scale = AxisScale::Date});
  r.body = [](Plot& p) { p.bars("", Values{86400, 90000}, Values{1, 2}); };
  r.h.key("ctrl+c");
  CHECK(r.h.clipboard().text() == "X\tY\n1970-01-02\t1\n1970-01-02 01:00\t2\n");

  view = AxisView();
  r.body = [](Plot& p) { p.line("", Samples::evenly(4, 0, 0.1), Samples::evenly(4)); };
  r.h.key("ctrl+c");
  const std::string tenths = "X\tY\n0\t0\n0.1\t1\n0.2\t2\n0.3\t3\n";
  CHECK(r.h.clipboard().text() == tenths);

  r.body = [](Plot& p) { p.line("", Samples::evenly(1'100'000), {.version = 1}); };
  r.h.key("ctrl+c");
  CHECK(r.h.clipboard().text() == tenths);
  CHECK(std::ranges::count(r.h.texts("Plot"), "Too much data to copy. Zoom in.",
                           &TracedText::shown) == 1);
}

TEST_CASE("a plot in a retained region moves with its link, and one with none is replayed") {
  AxisView view;
  AxisRange linked;
  int runs = 0;
  Harness h([&](Ui& ui) {
    retained(ui, {.width = grow()}, 0,
             [&] { linked = line_plot(ui, "A", tens, tens, {.x_view = &view}).x; });
    retained(ui, {.width = grow()}, 0, [&] { ++runs, line_plot(ui, "Alone", tens, tens); });
    line_plot(ui, "B", tens, tens, {.x_view = &view});
  });
  h.hover("B");
  runs = 0;
  h.wheel({0, 3});
  CHECK(linked.size() == Approx(20));
  CHECK(runs == 0);
}

/// Every kind of series on every scale, with every kind of bad value.
struct Zoo {
  Values xs;
  Values ys;
  std::array<AxisView, 2> views;
  Vec2d point{1, 1};
  double level = 2;

  explicit Zoo(unsigned seed) {
    std::mt19937 random(seed);
    const Values odd{missing, infinite, -infinite, 0, -1, 1e308, -1e308, 5e-324, 1e17};
    const auto some = [&](double usual) {
      return seed % 2 == 1 && random() % 20 == 0 ? odd[random() % odd.size()] : usual;
    };
    for (int at = 0; at < (seed % 3 == 0 ? 4000 : 100); ++at) {
      xs.push_back(seed % 4 == 1 ? some(at) : at);
      ys.push_back(some(static_cast<double>(random() % 50)));
    }
    views[0].options.scale = static_cast<AxisScale>(seed / 2 % 4);
    views[1].options.scale = static_cast<AxisScale>(seed / 3 % 4);
  }

  void show(Ui& ui) {
    plot(ui, "Lines", {.x_view = &views[0], .y_view = &views[1]}, [&](Plot& p) {
      p.line("Line", xs, ys, {.fill = true, .markers = true});
      p.steps("Steps", xs, ys, {.y2 = true, .version = 1});
      p.band("Band", xs, ys, xs);
      p.drag_point("Point", point.x, point.y);
      p.drag_y("Level", level);
    });
    plot(ui, "Others", {.x_view = &views[0]}, [&](Plot& p) {
      p.bars("Bars", xs, ys);
      p.histogram("Bins", ys);
      p.points("Points", xs, ys);
      p.labels({"One", "Two"});
    });
    plot(ui, "Heat", {.y_view = &views[1]}, [&](Plot& p) { p.heat_map("Cells", ys, 10); });
  }
};

TEST_CASE("plots of any data pass the audit and the monkey") {
  const unsigned seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  const auto subject = [&] {
    return testing::MonkeySubject{[zoo = std::make_shared<Zoo>(seed)](Ui& ui) { zoo->show(ui); }};
  };
  const testing::MonkeyOptions options{.seed = seed,
                                       .gestures = 60,
                                       .extra_gestures = {{"wheel 0 40"}, {"wheel 0 -90"}},
                                       .max_replays = 20};
  const std::string report = testing::to_string(testing::run_monkey(subject, options));
  CAPTURE(report);
  CHECK(report.empty());
  if (seed > 0) return;
  Harness h(subject().ui);
  const std::string findings = testing::to_string(testing::audit(h));
  CAPTURE(findings);
  CHECK(findings.empty());
}

}  // namespace
}  // namespace zui::test
