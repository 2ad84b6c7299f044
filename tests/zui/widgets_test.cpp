#include <zui/ui/widgets/viewport.hpp>

#include "fixture.hpp"

namespace zui::test {

TEST_CASE("a checkbox toggles by pointer and by key, each a whole edit") {
  bool value = false;
  bool mixed = false;
  int edits = 0;
  Harness h([&](Ui& ui) {
    const Response response = checkbox(ui, "Visible", value, {.mixed = mixed});
    edits += response.began && response.changed && response.committed ? 1 : 0;
  });
  h.click("Visible");
  CHECK(h.find("Visible").checked == true);
  h.key("space");
  CHECK((!value && edits == 2));
  value = mixed = true;
  h.settle();
  CHECK(h.value("Visible") == "mixed");
  h.key("space");
  CHECK(value);
}

TEST_CASE("a button has four different looks") {
  bool disabled = false;
  Harness h([&](Ui& ui) { button(ui, "Button", {.disabled = disabled}); });
  std::vector<Color> fills;
  const auto note = [&] { fills.push_back(h.output().frame.ui.quads.at(0).color); };
  note();
  h.hover("Button");
  note();
  h.press();
  note();
  disabled = true;
  h.release();
  note();
  for (const Color fill : fills) CHECK(std::ranges::count(fills, fill) == 1);
}

namespace {

struct Scroller {
  Harness h{[](Ui& ui) {
    scroll_area(ui, "Area", {.width = 200, .height = 120}, [&] {
      for (int n = 0; n < 20; ++n) button(ui, std::to_string(n));
    });
  }};
  float offset() const { return -h.rect("0").y; }
};

}  // namespace

TEST_CASE_METHOD(Scroller, "the wheel scrolls three rows a notch, within the content") {
  h.wheel("1", {0, -1});
  CHECK(offset() == 72);
  h.wheel({0, -100});
  CHECK(offset() == 20 * 24 - 120);
  h.wheel({0, 100});
  CHECK(offset() == 0);
}

TEST_CASE_METHOD(Scroller, "the thumb follows the pointer, and Escape puts it back") {
  // A quarter shows, so the thumb is 30 long and its 90 of travel scroll 360.
  h.drag({195, 10}, {195, 55}, {.release = false});
  CHECK(offset() == 180);
  h.key("escape");
  CHECK(offset() == 0);
}

TEST_CASE_METHOD(Scroller, "a scroll area follows the keyboard focus") {
  h.key("shift+tab");
  CHECK(h.focused().name == "19");
  CHECK(h.focused().visible == h.focused().rect);
}

TEST_CASE_METHOD(Scroller, "the page keys scroll while the focus is within") {
  h.key("tab");
  CHECK(h.focused().name == "0");
  h.key("pagedown");
  CHECK(offset() == 120 - 24);
  h.key("pageup");
  CHECK(offset() == 0);
}

TEST_CASE("a scroll area is a tab stop while it overflows with nothing to focus") {
  float height = 100;
  Harness h([&](Ui& ui) {
    scroll_area(ui, "Text", {.height = 100}, [&] { named(ui, "page", {.height = height}); });
  });
  CHECK_FALSE(h.find("Text").focusable);
  height = 500;
  h.settle();
  h.key("tab");
  h.key("down");
  CHECK(h.rect("page").y == -24);
  h.key("end");
  CHECK(h.rect("page").y == -400);
  h.key("home");
  CHECK(h.rect("page").y == 0);
}

TEST_CASE("a splitter is dragged, stepped, limited and cancelled") {
  float length = 200;
  const bool second = GENERATE(false, true);
  const float sign = second ? -1 : 1;
  Harness h([&](Ui& ui) {
    split(
        ui, "Divider", length, {.size_second = second},
        [&] { named(ui, "first", {.width = grow(), .height = 1}); },
        [&] { named(ui, "second", {.width = grow(), .height = 1}); });
  });
  h.drag_by("Divider", {50 * sign, 0});
  CHECK(h.rect(second ? "second" : "first").width == 250);
  CHECK(h.rect("first").width + h.rect("second").width == 796);
  h.key(second ? Key::Right : Key::Left);
  CHECK(length == 234);
  h.drag_by("Divider", {5000 * sign, 0}, {.release = false});
  CHECK(length == 796 - 120);
  h.blur();
  CHECK(length == 234);
}

TEST_CASE("a section opens and closes by pointer and by key") {
  Harness h([](Ui& ui) { section(ui, "Transform", {}, [&] { label(ui, "Inside"); }); });
  h.click("Transform");
  CHECK_FALSE(h.exists("Inside"));
  h.key("right");
  CHECK(h.exists("Transform/Inside"));
}

TEST_CASE("a viewport reports its logical and physical bounds, focus and capture") {
  Viewport seen;
  Harness h(
      [&](Ui& ui) {
        box(ui, {.padding = {200, 100, 0, 0}}, [&] {
          viewport(ui, "View", {.width = 800, .height = 800}, [&](const Viewport& view) {
            seen = view;
            show_scene(ui, view, {});
          });
        });
      },
      {.size = {1200, 1000}, .scale = 2});
  CHECK(seen.bounds == Rectd{200, 100, 800, 800});
  CHECK(seen.pixels == PixelRect{400, 200, 1600, 1600});
  h.move({700, 500});
  h.press(PointerButton::Middle);
  CHECK(seen.texel_at(seen.pointer.position) == PixelVec{1000, 800});
  CHECK((seen.response.focused && seen.pointer.captured));
  const Frame& frame = h.output().frame;
  REQUIRE(frame.views.size() == 1);
  CHECK(frame.views[0].size == PixelVec{1600, 1600});
  CHECK(frame.ui.batches.at(0).image == frame.views[0].texture);
}

TEST_CASE("each viewport gets the answers to its own picks, under its own IDs") {
  std::vector<std::pair<int, PickToken>> answers;
  Harness h(
      [&](Ui& ui) {
        for (const int index : {1, 2}) {
          viewport(ui, std::to_string(index), {}, [&](const Viewport& view) {
            if (view.response.clicked)
              request_pick(ui, {.id = RequestId{9}, .region = {index, 0, 1, 1}});
            for (const PickResult& result : take_pick_results(ui)) {
              CHECK(result.id == RequestId{9});
              answers.emplace_back(index, result.tokens.at(0));
            }
          });
        }
      },
      {.answer_pick = [](const PickRequest& request) {
        return PickResult{.tokens = {static_cast<PickToken>(request.region.x)}};
      }});
  h.click("2");
  h.click("1");
  CHECK((answers == std::vector<std::pair<int, PickToken>>{{2, PickToken{2}}, {1, PickToken{1}}}));
}

}  // namespace zui::test
