#include "platform/web/touch.hpp"

#include <cmath>
#include <string>
#include <utility>

#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/plots.hpp>

#include "zui/fixture.hpp"

namespace zui::test {
namespace {

using Phase = detail::Touch::Phase;

/// A scroll area of 400 by 300, with a button, a slider, a canvas and a plot above much empty room.
struct TouchRig {
  int clicks = 0;
  int double_clicks = 0;
  int context_clicks = 0;
  int drags = 0;
  float level = 0;
  CanvasView view;
  AxisView axis{{.min = 0, .max = 8}};
  Harness h{[this](Ui& ui) { show(ui); }, {.size = {400, 300}}};
  detail::TouchGestures gestures{h.context()};

  TouchRig() { gestures.wheel_step = wheel_step(Theme{}); }

  void show(Ui& ui) {
    scroll_area(ui, "Area", [&] {
      named(ui, "Top", {.width = 10, .height = 100});
      const Response pressed = button(ui, "Button");
      clicks += pressed.clicked ? 1 : 0;
      double_clicks += pressed.double_clicked ? 1 : 0;
      context_clicks += pressed.context_clicked ? 1 : 0;
      drags += pressed.released && pressed.dragged ? 1 : 0;
      slider(ui, "Level", level, {.min = 0, .max = 1});
      canvas(ui, "Board", view, {.height = 100}, [] {});
      plot(ui, "Plot", {.height = 36, .x_view = &axis}, [](Plot&) {});
      box(ui, {.height = 5000}, [] {});
    });
  }

  void frame() {
    for (Event& event : gestures.take_events(h.now())) h.push(std::move(event.what));
    h.frame();
  }
  void touch(Phase phase, Vec2d position, int finger = 0) {
    gestures.add({phase, finger, position, h.now()});
    frame();
  }
  /// Ten frames of 16 ms, with the finger left down.
  Vec2d slide(Vec2d from, Vec2d offset) {
    for (int step = 1; step <= 10; ++step) touch(Phase::Move, from + offset * (step / 10.0));
    return from + offset;
  }
  /// The finger rests before it lifts.
  void swipe(Vec2d from, Vec2d offset) {
    touch(Phase::Down, from);
    slide(from, offset);
    h.advance(Seconds(0.2));
    touch(Phase::Up, from + offset);
    frame();
  }
  float scrolled() const { return -h.rect("Top").y; }
  SemanticNode level_slider() const { return h.find(Role::Slider); }
};

TEST_CASE_METHOD(TouchRig,
                 "a tap clicks, though the finger trembles, and two make a double-click") {
  const Vec2d at = h.point_on("Button");
  touch(Phase::Down, at);
  touch(Phase::Move, at + Vec2d{3, 5});
  touch(Phase::Up, at + Vec2d{3, 5});
  CHECK(clicks == 1);
  CHECK(scrolled() == 0);
  touch(Phase::Down, at + Vec2d{6, 2});
  touch(Phase::Up, at + Vec2d{6, 2});
  CHECK(double_clicks == 1);
}

TEST_CASE_METHOD(TouchRig, "a long press is a right click, or begins a drag") {
  const Vec2d at = h.point_on("Button");
  touch(Phase::Down, at);
  h.advance(Seconds(0.6));
  SECTION("lifted") {
    touch(Phase::Up, at);
    CHECK(context_clicks == 1);
  }
  SECTION("moved") {
    touch(Phase::Up, slide(at, {0, -60}));
    CHECK(drags == 1);
  }
  CHECK(clicks == 0);
  CHECK(scrolled() == 0);
}

TEST_CASE_METHOD(TouchRig, "the content follows a finger, which presses nothing on the way") {
  swipe(h.point_on("Button"), {5, -40});
  CHECK(scrolled() == 40);
  swipe(level_slider().rect.center().as<double>(), {5, -30});
  CHECK(scrolled() == 70);
  CHECK(clicks + drags == 0);
  CHECK(level == 0);
}

TEST_CASE_METHOD(TouchRig, "a finger along a slider drags it, unless the system takes the touch") {
  const Vec2d at = level_slider().rect.center().as<double>();
  touch(Phase::Down, at);
  const Vec2d end = slide(at, {400, -20});
  CHECK(level == 1);
  const Phase last = GENERATE(Phase::Up, Phase::Cancel);
  touch(last, end);
  CHECK(level == (last == Phase::Up ? 1 : 0));
  CHECK(scrolled() == 0);
  CHECK_FALSE(h.captured());
}

TEST_CASE_METHOD(TouchRig, "a flung scroll slows to a stop, and a finger catches it") {
  const Vec2d at{300, 95};
  touch(Phase::Down, at);
  touch(Phase::Up, slide(at, {0, -90}));
  REQUIRE(gestures.flinging());
  SECTION("left alone") {
    for (int frames = 0; frames < 200; ++frames) frame();
    CHECK_FALSE(gestures.flinging());
    // About 500 pixels a second, for a third of a second.
    CHECK(scrolled() == Approx(90 + 150).margin(30));
  }
  SECTION("caught") {
    touch(Phase::Down, h.point_on("Button"));
    const float caught_at = scrolled();
    touch(Phase::Up, h.point_on("Button"));
    for (int frames = 0; frames < 20; ++frames) frame();
    CHECK(scrolled() == caught_at);
    CHECK(clicks == 0);
  }
}

TEST_CASE_METHOD(TouchRig, "two fingers that part to twice the distance double the zoom") {
  const bool board = GENERATE(true, false);
  const Vec2d middle = h.rect(board ? "Board" : "Plot").center().as<double>();
  touch(Phase::Down, middle - Vec2d{20, 0});
  touch(Phase::Down, middle + Vec2d{20, 0}, 1);
  touch(Phase::Move, middle - Vec2d{40, 0});
  touch(Phase::Move, middle + Vec2d{40, 0}, 1);
  CHECK((board ? view.zoom : 8 / axis.range().size()) == Approx(2));
  CHECK(scrolled() == 0);
}

}  // namespace
}  // namespace zui::test
