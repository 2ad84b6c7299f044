#include "fixture.hpp"

namespace zui::test {

TEST_CASE("a press and a release between two frames are one click, where they happened") {
  int first = 0;
  int second = 0;
  Harness h([&](Ui& ui) {
    first += button(ui, "First").clicked ? 1 : 0;
    second += button(ui, "Second").clicked ? 1 : 0;
  });
  const Vec2d on_first = h.point_on("First");
  const Vec2d on_second = h.point_on("Second");
  const int moves = GENERATE(1, 500);
  for (int move = 0; move < moves; ++move)
    h.push(PointerMoveEvent{on_first + Vec2d{move % 3 * 1.0, 0}});
  h.push(ButtonEvent{.down = true});
  h.push(ButtonEvent{.down = false});
  for (int move = 0; move < moves; ++move) h.push(PointerMoveEvent{on_second});
  CHECK_FALSE(h.frame().next_frame);
  CHECK(first == 1);
  CHECK(second == 0);
}

TEST_CASE("pointer moves alone take one pass") {
  Harness h([](Ui& ui) { button(ui, "Button"); });
  for (int move = 0; move < 100; ++move) h.push(PointerMoveEvent{{move * 0.1, 5}});
  CHECK(h.frame().passes == 1);
}

TEST_CASE("more clicks than one frame has passes for are all delivered") {
  int clicks = 0;
  Harness h([&](Ui& ui) { clicks += button(ui, "Button").clicked ? 1 : 0; });
  h.hover("Button");
  for (int event = 0; event < 100; ++event) h.push(ButtonEvent{.down = event % 2 == 0});
  CHECK(h.frame().passes <= Context::max_passes);
  CHECK(h.output().unsettled);
  h.settle();
  CHECK(clicks == 50);
}

TEST_CASE("double-clicks go by the events' times, not the frames'") {
  int doubles = 0;
  Harness h([&](Ui& ui) { doubles += button(ui, "Button").double_clicked ? 1 : 0; });
  h.hover("Button");
  const double gap = GENERATE(0.1, 1.0);
  for (const double time : {10.0, 10 + gap}) {
    h.context().push_event({Seconds(time), ButtonEvent{.down = true}});
    h.context().push_event({Seconds(time), ButtonEvent{.down = false}});
  }
  h.frame();
  CHECK(doubles == (gap < 0.4 ? 1 : 0));
}

TEST_CASE("a drag and then a click where it began are no double-click") {
  int doubles = 0;
  Harness h([&](Ui& ui) { doubles += button(ui, "Button").double_clicked ? 1 : 0; });
  h.play("move to Button\npress\nmove by 200 0\nrelease\nclick Button");
  CHECK(doubles == 0);
  h.play("click Button");
  CHECK(doubles == 1);
}

TEST_CASE("a release elsewhere is no click, nor is sliding on with the button down") {
  int clicks = 0;
  Harness h([&](Ui& ui) { clicks += button(ui, "Button").clicked ? 1 : 0; });
  h.drag(h.point_on("Button"), {400, 400});
  h.drag({400, 400}, h.point_on("Button"));
  CHECK(clicks == 0);
}

namespace {

/// A box that holds a capture token, and notes every end of it.
struct Captor {
  PointerCapture token;
  std::vector<CaptureEnd> ends;
  std::vector<Vec2d> path;
  int clicks = 0;
  bool shown = true;
  bool disabled = false;
  bool modal_open = false;
  bool other_hovered = false;
  Harness h{[this](Ui& ui) {
    if (shown) {
      named(ui, "Pad", {.width = 100, .height = 100, .disabled = disabled}, [&] {
        const Response response = interact(ui);
        if (response.pressed) token = capture_pointer(ui);
        clicks += response.clicked ? 1 : 0;
        const PointerInput pointer = pointer_input(ui);
        for (const PointerSample& sample : pointer.path) path.push_back(sample.position);
        if (pointer.ended) ends.push_back(*pointer.ended);
      });
    }
    other_hovered = button(ui, "Other").hovered;
    modal(ui, "Modal", modal_open, {}, [&] { button(ui, "OK"); });
  }};

  Captor() {
    h.hover("Pad");
    h.press();
  }

  void check_ended_once(CaptureEnd reason) {
    h.settle();
    CHECK_FALSE(h.captured());
    h.release();
    CHECK(ends == std::vector{reason});
    CHECK(clicks == 0);
  }
};

}  // namespace

TEST_CASE_METHOD(Captor, "the capture's owner reads every point, outside the window too") {
  const std::vector<Vec2d> points{{1.25, 2}, {-500, 9000}, h.point_on("Other")};
  for (const Vec2d point : points) h.push(PointerMoveEvent{point});
  h.frame();
  CHECK(path == points);
  CHECK(token.held());
  CHECK_FALSE(other_hovered);
  check_ended_once((h.release(), CaptureEnd::Released));
  CHECK(token.ended() == CaptureEnd::Released);
  CHECK(other_hovered);
}

TEST_CASE_METHOD(Captor, "a capture ends once, with its reason") {
  CaptureEnd reason{};
  SECTION("Escape") {
    h.key("escape");
    reason = CaptureEnd::Escape;
  }
  SECTION("focus lost") {
    h.blur();
    reason = CaptureEnd::FocusLost;
  }
  SECTION("a modal") {
    modal_open = true;
    reason = CaptureEnd::ModalOpened;
  }
  SECTION("disabled") {
    disabled = true;
    reason = CaptureEnd::OwnerGone;
  }
  check_ended_once(reason);
  CHECK(token.ended() == reason);
}

TEST_CASE_METHOD(Captor, "dropping the token ends the capture") {
  token = {};
  check_ended_once(CaptureEnd::TokenDropped);
}

TEST_CASE_METHOD(Captor, "the token hears when its box is gone") {
  shown = false;
  h.settle();
  CHECK(token.ended() == CaptureEnd::OwnerGone);
  CHECK_FALSE(h.captured());
}

TEST_CASE("a token needs a press") {
  Harness h([](Ui& ui) { box(ui, {}, [&] { CHECK_FALSE(capture_pointer(ui).held()); }); },
            {.collect_diagnostics = true});
  CHECK(contains(h.take_diagnostics().at(0).message, "needs a press"));
}

TEST_CASE("losing the window's focus releases every key") {
  Modifiers held;
  bool w = false;
  Harness h([&](Ui& ui) {
    held = modifiers(ui);
    w = key_held(ui, Key::W);
  });
  h.key_down(Key::Alt);
  h.key_down(Key::W);
  CHECK((held.alt && w));
  h.blur();
  CHECK(held == Modifiers{});
  CHECK_FALSE(w);
}

TEST_CASE("what is clipped away cannot be hit, and what sticks out unclipped can") {
  const bool clip = GENERATE(true, false);
  int clicks = 0;
  Harness h([&](Ui& ui) {
    box(ui, {.width = 100, .height = 10, .clip = clip},
        [&] { box(ui, {}, [&] { clicks += button(ui, "Tall").clicked ? 1 : 0; }); });
  });
  h.click(Vec2d{10, 20});
  CHECK(clicks == (clip ? 0 : 1));
}

TEST_CASE("a passthrough overlay takes no input, and a disabled subtree gets none") {
  bool disabled = false;
  int clicks = 0;
  Harness h([&](Ui& ui) {
    box(ui, {.disabled = disabled}, [&] { clicks += button(ui, "Under").clicked ? 1 : 0; });
    box(ui, {.width = grow(), .height = grow()}, [&] { set_floating(ui, {.passthrough = true}); });
  });
  h.click("Under");
  disabled = true;
  h.settle();
  h.click(Vec2d{10, 10});
  h.key("tab");
  h.key("enter");
  CHECK(clicks == 1);
}

TEST_CASE("hover follows a widget that appears under a still pointer") {
  bool shown = false;
  bool hovered = false;
  Harness h([&](Ui& ui) { hovered = shown && button(ui, "Late").hovered; });
  h.move({10, 10});
  shown = true;
  h.frame();
  CHECK(hovered);
}

TEST_CASE("the host is told what input the UI wants") {
  std::string text;
  Harness h([&](Ui& ui) { text_field(ui, "Name", text); });
  h.move({400, 400});
  CHECK_FALSE(h.output().wants_pointer);
  CHECK_FALSE(h.output().wants_keyboard);
  h.click("Name");
  CHECK((h.output().wants_pointer && h.output().wants_text));
  CHECK(h.output().cursor == Cursor::Text);
  CHECK(h.rect("Name").contains(h.output().caret.value().center()));
}

TEST_CASE("dropped files go to the innermost box under the pointer that asks") {
  std::vector<std::string> got;
  Harness h([&](Ui& ui) {
    named(ui, "Zone", {.width = 50, .height = 50}, [&] {
      for (const std::string& path : take_dropped_files(ui)) got.push_back("zone " + path);
    });
    for (const std::string& path : take_dropped_files(ui)) got.push_back("window " + path);
  });
  for (const double x : {10, 100}) {
    h.move({x, 10});
    h.push(FileDropEvent{{"a.glb"}});
    h.settle();
  }
  CHECK(got == std::vector<std::string>{"zone a.glb", "window a.glb"});
}

}  // namespace zui::test
