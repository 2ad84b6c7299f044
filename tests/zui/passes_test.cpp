// A stream of input takes one pass a frame and one more frame at rest, and time can be added up.

#include <zui/ui/dock.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/table.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

/// Runs a frame for each step, and checks the passes of each and of the frame at rest. Returns
/// whether the last picture of the stream was already the final one.
bool stream(Harness& h, int steps, FunctionRef<void()> push) {
  for (int step = 0; step < steps; ++step) {
    push();
    CAPTURE(step);
    CHECK(h.frame().passes == 1);
  }
  const DrawList moving = h.output().frame.ui;
  CHECK(h.output().next_frame == h.now());
  CHECK(h.frame().passes == 1);
  CHECK_FALSE(h.output().unsettled);
  const DrawList resting = h.output().frame.ui;
  CHECK(bool(h.frame().frame.ui == resting));
  return moving == resting;
}

bool glide(Harness& h, Vec2d step, int steps = 8) {
  return stream(h, steps, [&] { h.driver().move_to(h.driver().pointer() + step); });
}

void grab(Harness& h, const testing::Query& what) {
  h.hover(what);
  h.press();
}

/// A table of fields, each of which measures itself.
struct Sheet {
  std::vector<double> numbers = std::vector<double>(500, 12.5);
  std::vector<std::string> names = std::vector<std::string>(500, "name");
  TableLayout layout;

  void operator()(Ui& ui) {
    const std::array<TableColumn, 2> columns{{{.name = "Name", .width = 200}, {.name = "Size"}}};
    const auto cell = [&](const TableCell& at) {
      const auto row = static_cast<std::size_t>(at.row);
      if (at.column == 0) text_field(ui, "Text", names[row], {.width = grow()});
      if (at.column == 1) number_field(ui, "Number", numbers[row], {.width = grow()});
    };
    table(ui, "Sheet", 500, columns, layout, {}, {[](RowIndex) { return ListItem{}; }, cell});
  }
};

}  // namespace

TEST_CASE("a drag of any control takes one pass a frame") {
  double number = 0;
  float amount = 0.1F;
  Color color = rgb(0x406080);
  const std::string target = GENERATE("Number", "Amount", "Label width");
  Harness h([&](Ui& ui) {
    label(ui, std::to_string(number) + std::to_string(amount));
    property_grid(ui, "Grid", {}, [&] {
      number_field(ui, "Number", number);
      slider(ui, "Amount", amount);
      color_field(ui, "Colour", color);
    });
  });
  const std::string before = h.dump();
  grab(h, target);
  glide(h, {7, 0});
  CHECK(h.dump() != before);
}

TEST_CASE("the panes keep up with a splitter") {
  float side = 200;
  int changes = 0;
  Harness h([&](Ui& ui) {
    const auto pane = [&] { scroll_area(ui, "Pane", {}, [&] { label(ui, "Text"); }); };
    changes += split(ui, "Divider", side, {}, pane, [] {}).changed ? 1 : 0;
  });
  grab(h, "Divider");
  CHECK(glide(h, {5, 0}));
  CHECK(h.rect("Pane").width == 240);
  CHECK(changes == 8);
}

TEST_CASE("the panels keep up with a dock's divider") {
  DockLayout layout{dock_row({dock_tabs({"Left"}, 200), dock_tabs({"Right"})})};
  Harness h([&](Ui& ui) {
    const auto pane = [&] { scroll_area(ui, "Pane", {}, [&] { label(ui, "Text"); }); };
    dock_space(ui, layout, {{"Left", pane}, {"Right", [] {}}});
  });
  const float before = h.rect("Pane").width;
  grab(h, Role::Splitter);
  CHECK(glide(h, {5, 0}));
  CHECK(h.rect("Pane").width == before + 40);
}

TEST_CASE("rows of fields that scroll into view are right at once, in one pass") {
  Sheet sheet;
  Harness h(std::ref(sheet));
  SECTION("by the wheel") {
    h.move({700, 300});
    const float top = h.rect("Sheet").y;
    stream(h, 6, [&] { h.push(WheelEvent{{0, -1.3}}); });
    h.push(PointerLeaveEvent{});
    h.move({700, top + 2});
    CHECK(stream(h, 6, [&] { h.push(WheelEvent{{0, -1.3}}); }));
  }
  SECTION("by the bar") {
    grab(h, Role::ScrollBar);
    CHECK(glide(h, {0, 20}));
  }
}

TEST_CASE("the wheel takes one pass, whatever takes it and whatever moves come between") {
  CanvasView view;
  double turned = 0;
  std::string lines(400, '\n');
  const std::string target = GENERATE("Page", "Canvas", "Own", "Area");
  Harness h([&](Ui& ui) {
    label(ui, std::to_string(turned));
    scroll_area(ui, "Page", {.height = 100}, [&] {
      for (int n = 0; n < 60; ++n)
        retained(ui, {}, 0, [&] { button(ui, "Row", {.width = grow()}); });
    });
    canvas(ui, "Canvas", view, {.height = 100}, [] {});
    text_area(ui, "Area", lines);
    named(ui, "Own", {.width = 100, .height = 100}, [&] {
      interact(ui, {.wheel = true});
      turned += pointer_input(ui).wheel.y;
    });
  });
  h.move(h.rect(target).center().as<double>());
  const DrawList before = h.output().frame.ui;
  stream(h, 5, [&] {
    for (int part = 0; part < 2; ++part) {
      h.push(WheelEvent{{0, -0.5}});
      h.driver().move_to(h.driver().pointer() + Vec2d{1, 0});
    }
  });
  CHECK_FALSE(bool(h.output().frame.ui == before));
  CHECK(turned == (target == "Own" ? -5 : 0));
}

TEST_CASE("a hover takes one pass, over controls, a menu and a combo's list") {
  int choice = 0;
  Harness h([&](Ui& ui) {
    menu(ui, "Menu", {}, [&] {
      for (int n = 0; n < 8; ++n) menu_item(ui, "Item " + std::to_string(n));
    });
    combo(ui, "Combo", choice, {"a", "b", "c", "d", "e", "f"});
    for (int n = 0; n < 8; ++n)
      retained(ui, {}, 0, [&] { button(ui, "Row " + std::to_string(n)); });
  });
  SECTION("controls") { h.hover("Row 0"); }
  SECTION("a menu") { h.play("click Menu\nmove to Item 0"); }
  SECTION("a list") {
    h.click(Role::Combo);
    h.hover(testing::Query(Role::ListItem, "a"));
  }
  CHECK(glide(h, {0, 24}, 4));
}

TEST_CASE("a payload's way over targets takes one pass a frame") {
  int dropped = -1;
  Harness h([&](Ui& ui) {
    for (int n = 0; n < 6; ++n) {
      named(ui, std::to_string(n), {.width = 100, .height = 20}, [&] {
        drag_source(ui, interact(ui), {"Payload"}, [&] { return n; });
        if (drop_target<int>(ui).dropped != nullptr) dropped = n;
      });
    }
  });
  grab(h, "0");
  glide(h, {0, 20}, 4);
  h.release();
  CHECK(dropped == 4);
}

TEST_CASE("a label above a box shows where the pointer has come to rest") {
  Context context;
  const bool in_region = GENERATE(false, true);
  double x = 0;
  const auto content = [&](Ui& ui) {
    label(ui, std::to_string(static_cast<int>(x)));
    box(ui, {.width = 200, .height = 200}, [&] {
      if (interact(ui).hovered) x = pointer_input(ui).position.x;
    });
  };
  const auto body = [&](Ui& ui) {
    in_region ? retained(ui, {}, 0, [&] { content(ui); }) : content(ui);
  };
  context.run_frame({.size = {400, 400}}, body);
  for (const int to : {50, 51, 120}) {
    context.push_event({{}, PointerMoveEvent{{to * 1.0, 100}}});
    CHECK(context.run_frame({.size = {400, 400}}, body).next_frame);
    CHECK_FALSE(context.run_frame({.size = {400, 400}}, body).next_frame);
    CHECK(context.semantic_tree().children.at(0).name == std::to_string(to));
  }
}

TEST_CASE("a dialog that opens while the pointer moves is right in its first frame") {
  bool open = false;
  std::string text = "Some text";
  Harness h([&](Ui& ui) { modal(ui, "Dialog", open, {}, [&] { text_field(ui, "Name", text); }); });
  open = true;
  h.driver().move_to({5, 5});
  const DrawList first = h.frame().frame.ui;
  CHECK(bool(h.frame().frame.ui == first));
}

TEST_CASE("a script's checks run no frame of their own") {
  int frames = 0;
  Harness h([&](Ui& ui) { label(ui, "Text"); }, {.on_frame = [&](const auto&) { ++frames; }});
  frames = 0;
  h.play("move 5 5\nexpect Text\ntree");
  CHECK(frames == 2);
}

TEST_CASE("motion by dt() depends on time alone") {
  float x = 0;
  double wide = 0;
  const float speed = 100;
  int frames = 0;
  int first_passes = 0;
  std::string text;
  Harness h(
      [&](Ui& ui) {
        first_passes += ui.first_pass() ? 1 : 0;
        if (key_held(ui, Key::D)) {
          x += speed * ui.dt();
          wide += 100.0 * ui.dt();
        }
        if (button(ui, "Button")) text = "clicked";
      },
      {.on_frame = [&](const auto&) { ++frames; }});
  h.advance(Seconds(GENERATE(0.0, 30.0)));
  h.key_down(Key::D);
  const Seconds start = h.now();
  CHECK(x == 0);
  h.click("Button");
  h.advance(Seconds(1));
  CHECK(x == Approx(100 * (h.now() - start).count()));
  CHECK(wide == Approx(x));
  CHECK(frames > 60);
  CHECK(first_passes == frames);
  h.key_up(Key::D);
  CHECK_FALSE(h.output().next_frame);
}

TEST_CASE("dt() counts the frames of a timer or a game's loop, but not a wait for input") {
  Context context;
  std::optional<Seconds> timer;
  float sum = 0;
  const auto frame = [&](double now, bool input = false) {
    if (input) context.push_event({Seconds(now), KeyEvent{.key = Key::A}});
    sum = 0;
    context.run_frame({.size = {100, 100}, .now = Seconds(now)}, [&](Ui& ui) {
      sum += ui.dt();
      if (timer) ui.wake_at(ui.now() + *timer);
    });
    return sum;
  };
  CHECK(frame(100) == 0);
  CHECK(frame(100.125, true) == 0);
  CHECK(frame(100.25) == 0.125F);
  CHECK(frame(100.375, true) == 0.125F);
  timer = Seconds(1);
  CHECK(frame(110) == 0);
  CHECK(frame(111) == 1);
  CHECK(frame(111.5, true) == 0);
}

TEST_CASE("a deadline that only the first pass sets outlives the later passes") {
  Harness h([&](Ui& ui) {
    if (ui.first_pass()) ui.wake_at(ui.now() + Seconds(60));
    if (ui.first_pass()) ui.request_pass();
  });
  CHECK(h.frame().passes == 2);
  CHECK(h.output().next_frame == h.now() + Seconds(60));
}

}  // namespace zui::test
