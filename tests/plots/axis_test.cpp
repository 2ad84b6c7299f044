#include <cmath>
#include <random>

#include <zui/testing/harness.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/axis.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "support/catch.hpp"

namespace {

using namespace zui;
using testing::Harness;

const AxisOptions duration{.scale = AxisScale::Duration};
const AxisOptions date{.scale = AxisScale::Date};
const AxisOptions logarithmic{.scale = AxisScale::Log};

/// Makes ticks, which needs a Ui to measure their text.
struct Ruler {
  AxisOptions options;
  AxisMap map;
  AxisTicks ticks;
  Harness harness{[this](Ui& ui) { ticks = axis_ticks(ui, options, map); }};

  std::string labels(const AxisOptions& scale, AxisRange range, double pixels = 400) {
    options = scale;
    map = {.range = range, .end = pixels, .log = scale.scale == AxisScale::Log};
    harness.frame();
    std::string text = ticks.origin.empty() ? "" : "[" + std::string(ticks.origin.view()) + "]";
    for (const AxisTick& tick : ticks) {
      if (!tick.text.empty()) text.append(text.empty() ? "" : "|").append(tick.text.view());
    }
    return text;
  }
};

TEST_CASE("ticks are round numbers, with the digits that tell them apart") {
  Ruler r;
  CHECK(r.labels({}, {-0.1, 0.3}) == "-0.1|0|0.1|0.2|0.3");
  CHECK(r.labels({}, {3, 47}, 200) == "10|20|30|40");
  CHECK(r.labels({}, {0, 1.5e6}) == "0|500k|1M|1.5M");
  CHECK(r.labels({}, {0, 4e-9}, 150) == "0|2e-9|4e-9");
  CHECK(r.labels({}, {1e9, 1e9 + 2}, 150) == "[1000000000]|+0|+1|+2");
  CHECK(r.labels({}, {1e9 - 1, 1e9 + 1}, 150) == "[1000000000]|-1|+0|+1");
  CHECK(r.labels({.min_step = 1}, {0, 2}) == "0|1|2");
  CHECK(r.labels(logarithmic, {0.01, 1e4}, 500) == "0.01|0.1|1|10|100|1k|10k");
  CHECK(r.labels(logarithmic, {1, 100}, 500) == "1|2|5|10|20|50|100");
  CHECK(r.labels(logarithmic, {1e-20, 1e20}, 280) == "1e-20|1e-10|1|10G|1e20");
  const AxisOptions own{.text = [](double value) { return value > 0 ? "up" : "down"; }};
  CHECK(r.labels(own, {-1, 1}, 150) == "down|down|up");
}

TEST_CASE("ticks of time follow the clock and the calendar") {
  Ruler r;
  CHECK(r.labels(duration, {0, 0.002}) == "0|0.5 ms|1 ms|1.5 ms|2 ms");
  CHECK(r.labels(duration, {0, 120}) == "0|30 s|1 min|1 min 30 s|2 min");
  CHECK(r.labels({.scale = AxisScale::Duration, .per_second = 1e6}, {-200, 200}, 200) ==
        "-200 µs|0|200 µs");
  // 2026 began 56 years of 365 days and 14 leap days after 1970.
  const double day = 86400;
  const double new_year = (56 * 365 + 14) * day;
  CHECK(r.labels(date, {new_year - 7200, new_year + 7200}) ==
        "[2025-12-31]|22:00|23:00|Jan 1|01:00|02:00");
  CHECK(r.labels({.scale = AxisScale::Date, .utc_offset = 330}, {new_year, new_year + 7200}, 150) ==
        "[2026-01-01]|06:00|07:00");
  CHECK(r.labels(date, {new_year - 40 * day, new_year + 70 * day}) == "[2025]|Dec|2026|Feb|Mar");
  CHECK(r.ticks.items[3].value == new_year + 59 * day);
  CHECK(r.labels(date, {new_year + 25 * day, new_year + 47 * day}) == "[2026]|Feb 1|Feb 8|Feb 15");
  CHECK(r.labels(date, {-700 * day, 800 * day}) == "1969|1970|1971|1972");
}

TEST_CASE("microseconds stay exact and short a billion seconds from zero") {
  Ruler r;
  const AxisRange range{1e9 + 0.9e-6, 1e9 + 4.1e-6};
  CHECK(r.labels(duration, range) == "[11574 d 1 h 46 min 40 s]|+1 µs|+2 µs|+3 µs|+4 µs");
  CHECK(r.ticks.items[2].value == 1000000000.000003);
  CHECK(r.labels({}, range) == "[1000000000]|+1e-6|+2e-6|+3e-6|+4e-6");
  CHECK(r.labels(date, range) == "[2001-09-09 01:46]|:40.000001|:40.000002|:40.000003|:40.000004");
  CHECK(axis_text({}, 1000000000.000003).view() == "1000000000.000003");
  CHECK(axis_text(date, 1000000000.000003).view() == "2001-09-09 01:46:40.000003");
  CHECK(axis_text({.scale = AxisScale::Date, .per_second = 1e6}, 1e15 + 3).view() ==
        "2001-09-09 01:46:40.000003");
}

TEST_CASE("a value's text has the digits that its resolution calls for") {
  CHECK(axis_text({.unit = " V"}, 1.23456, 0.01).view() == "1.23 V");
  CHECK(axis_text({}, -0.996, 0.01).view() == "-1");
  CHECK(axis_text({}, NAN).view() == "—");
  CHECK(axis_text(duration, -3725.5).view() == "-1 h 2 min 5.5 s");
  CHECK(axis_text(date, -0.25).view() == "1969-12-31 23:59:59.75");
  CHECK(axis_text(date, 86400).view() == "1970-01-02");
  CHECK(axis_length_text(date, 0.00123456).view() == "1.235 ms");
  CHECK(AxisText(std::string(46, 'a') + "é").view() == std::string(46, 'a'));
}

TEST_CASE("at any place and zoom, ticks rise, lie in view, differ and have room") {
  Ruler r;
  std::mt19937 random(7);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int turn = 0; turn < 1200; ++turn) {
    AxisView view({.scale = static_cast<AxisScale>(turn % 4), .per_second = turn % 3 ? 1 : 1e6});
    const double reach = turn % 5 == 0 ? 305 : 13;
    const double low = std::pow(10, between(-reach, reach)) * (turn % 7 == 0 ? -1 : 1);
    view.show({low, low + std::abs(low) * std::pow(10, between(-18, 3))});
    const AxisRange range = view.range();
    const std::string labels = r.labels(view.options, range, 900);
    CAPTURE(turn, range.low, range.size(), labels);
    REQUIRE(range.size() > 0);
    double edge = -1000;
    for (const AxisTick& tick : r.ticks) {
      if (tick.text.empty()) continue;
      const double at = r.map.pixel(tick.value);
      REQUIRE((at > -0.5 && at < 900.5 && at - tick.width / 2 > edge));
      edge = at + tick.width / 2;
    }
    const bool below_nanoseconds =
        view.options.scale == AxisScale::Date && range.size() < 1e-8 * view.options.per_second;
    REQUIRE((r.ticks.count >= 2 || below_nanoseconds));
  }
}

TEST_CASE("a view keeps to its limits, and to what doubles can tell apart") {
  AxisView view({.limits = {0, 100}});
  view.show({120, 90});
  CHECK(view.range() == AxisRange{70, 100});
  view.show({NAN, 5});
  view.zoom(3, 70);
  CHECK(view.range() == AxisRange{70, 80});
  view.reveal({20, 22});
  CHECK(view.range() == AxisRange{20, 30});
  view.zoom(1e-9);
  CHECK(view.range() == AxisRange{0, 100});
  view.zoom(1e300);
  view.zoom(1e300);
  CHECK(view.range().contains(50));
  CHECK((view.range().size() > 1e-13 && view.range().size() < 1e-12));
}

/// Two linked tracks above each other. They start 100 pixels in, and are 700 long.
struct Tracks {
  AxisView view;
  std::array<AxisRange, 2> data{AxisRange{0, 30}, AxisRange{10, 70}};
  std::array<AxisTrack, 2> shown{};
  std::size_t count = 2;
  float filler = 0;
  Harness h{[this](Ui& ui) {
    scroll_area(ui, "Page", {.width = grow(), .height = grow()}, [&] {
      for (std::size_t at = 0; at < count; ++at) {
        box(ui, {.key = at, .width = 800, .height = 100}, [&] {
          interact(ui, {.focusable = true, .wheel = true});
          shown[at] = axis_track(ui, view, {.data = data[at], .before = at == 0 ? 20.0F : 100});
          semantics(ui, {.name = at == 0 ? "A" : "B"});
        });
      }
      box(ui, {.height = filler});
    });
  }};

  void expect(double low, double high) const {
    for (std::size_t at = 0; at < count; ++at) {
      CHECK(shown[at].map.range.low == Approx(low).margin(1e-9));
      CHECK(shown[at].map.range.high == Approx(high));
    }
  }
};

TEST_CASE("linked tracks fit all their data, line up, and share a cursor") {
  Tracks t;
  t.expect(0, 70);
  CHECK(t.shown[0].map.start == 100);
  CHECK(t.shown[1].map.pixel(35) == 450);
  t.h.push(PointerMoveEvent{{300, 150}});
  CHECK(t.h.frame().passes == 1);
  CHECK(t.shown[0].cursor.value() == Approx(20));
  t.h.move({300, 400});
  CHECK_FALSE(t.shown[0].cursor);

  t.data[1].high = 90;
  t.h.frame();
  t.expect(0, 90);
  t.count = 1;
  t.h.frame();
  t.expect(0, 30);
  CHECK(t.shown[0].map.start == 20);
  CHECK_FALSE(t.h.output().next_frame);
}

TEST_CASE("a drag on the later track moves both in one pass, and Escape undoes it") {
  Tracks t;
  t.h.click({400, 150});
  CHECK_FALSE(t.view.is_manual());
  t.h.drag({500, 150}, {450, 150}, {.release = false});
  t.h.push(PointerMoveEvent{{400, 150}});
  CHECK(t.h.frame().passes == 1);
  t.expect(10, 80);
  t.h.key("escape");
  t.h.release();
  t.expect(0, 70);
  CHECK_FALSE(t.view.is_manual());
}

TEST_CASE("the wheel, a box and keys zoom, and a double-click fits") {
  Tracks t;
  t.h.move({300, 150});
  t.h.push(WheelEvent{{0, 3}});
  CHECK(t.h.frame().passes == 1);
  t.expect(10, 45);
  t.h.double_click({300, 50});
  t.expect(0, 70);
  t.h.drag({600, 50}, {200, 60}, {.button = PointerButton::Right, .release = false});
  CHECK(t.shown[1].zoom_box.size() == Approx(40));
  t.h.release(PointerButton::Right);
  t.expect(10, 50);
  t.h.move({300, 400});
  t.h.key("right");
  t.expect(14, 54);
  t.h.key("-");
  t.expect(4, 64);
  t.h.key("end");
  t.expect(10, 70);
  t.h.key("f");
  t.expect(0, 70);
}

TEST_CASE("in a page that scrolls, the wheel zooms only with Ctrl or the focus") {
  Tracks t;
  t.filler = 2000;
  t.h.settle();
  t.h.wheel("B", {0, 1});
  t.h.wheel("B", {0, -1});
  t.expect(0, 70);
  CHECK(t.h.rect("B").y < 100);
  t.h.advance(Seconds(1));
  t.h.key_down(Key::Ctrl);
  t.h.wheel("B", {0, 3});
  t.h.key_up(Key::Ctrl);
  CHECK(t.view.range().size() == Approx(35));
  t.h.click("B");
  t.h.wheel("B", {0, -3});
  CHECK(t.view.range().size() == Approx(70));
}

TEST_CASE("a window follows live data through a zoom, pauses for a pan, and resumes at the end") {
  Tracks t;
  t.view.options.follow = 14;
  t.h.settle();
  t.expect(56, 70);
  t.h.wheel("A", {0, 3});
  t.data[1].high = 80;
  t.h.frame();
  t.expect(73, 80);
  t.h.drag({300, 50}, {400, 50});
  t.data[1].high = 81;
  t.h.frame();
  t.expect(72, 79);
  t.h.drag({600, 50}, {300, 50});
  t.data[1].high = 90;
  t.h.frame();
  t.expect(83, 90);
}

}  // namespace
