#include <atomic>
#include <cmath>
#include <thread>

#include <zui/testing/harness.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "testing/says.hpp"

using namespace zui;
using namespace zui::testing;
using zui::test::says;

namespace {

void group(Ui& ui, std::string_view name, FunctionRef<void()> body) {
  column(ui, {}, [&] {
    semantics(ui, {.role = Role::Group, .name = name});
    body();
  });
}

}  // namespace

TEST_CASE("a click reaches the button once, and the result shows at once") {
  int count = 0;
  Harness harness([&](Ui& ui) {
    label(ui, "Count " + std::to_string(count));
    if (button(ui, "Add")) ++count;
  });
  harness.click("Add");
  CHECK(count == 1);
  CHECK(harness.dump({.rects = false}) ==
        "window\n  label \"Count 1\"\n  button \"Add\" focused\n");
  harness.key("space");
  CHECK(count == 2);
  CHECK(harness.focused().name == "Add");
}

TEST_CASE("nodes are found by path, role, value, scope and order") {
  bool on = true;
  bool off = false;
  Harness harness([&](Ui& ui) {
    group(ui, "Light", [&] { group(ui, "Inner", [&] { checkbox(ui, "On", on); }); });
    group(ui, "In/Out", [&] {
      checkbox(ui, "On", off);
      button(ui, "m/s");
    });
  });
  CHECK(harness.value("Light/On") == "true");
  CHECK(harness.value("Light/Inner/On") == "true");
  CHECK(harness.value("In/Out/On") == "false");
  CHECK(harness.find("m/s").id == harness.find("In/Out/m/s").id);
  CHECK(harness.find(Role::Button).name == "m/s");
  CHECK(harness.find(Query("On").with_value("false")).id == harness.find("In/Out/On").id);
  CHECK(harness.value(Query("On").within(harness.find("Light"))) == "true");
  CHECK(harness.value(Query("On").nth(1)) == "false");
  CHECK(harness.find_all(Role::Checkbox).size() == 2);
  CHECK_FALSE(harness.exists("Inner/Light/On"));
  CHECK_FALSE(harness.exists("Out/On"));
  CHECK_THROWS_WITH(harness.find("On"),
                    says("is ambiguous") && says("\"Light/Inner/On\"") && says("\"In/Out/On\""));
}

TEST_CASE("a control wins over what merely shares its name") {
  Harness harness([&](Ui& ui) {
    label(ui, "Save");
    section(ui, "Save", {}, [&] { icon_button(ui, Icon::None, "Save"); });
    section(ui, "Other", {}, [&] { label(ui, "Other"); });
    group(ui, "Caption", [&] { label(ui, "Caption"); });
    label(ui, "Twice");
    label(ui, "Twice");
  });
  harness.hover("Save");
  harness.advance(Seconds(2));
  REQUIRE(harness.exists({Role::Tooltip, "Save"}));
  CHECK(harness.find("Save").role == Role::Button);
  CHECK(harness.find("Other").role == Role::Section);
  CHECK(harness.find("Caption").role == Role::Group);
  CHECK_THROWS_WITH(harness.find("Twice"), says("is ambiguous"));
}

TEST_CASE("a failure gives the nearest names, the inputs and the tree") {
  Harness harness([](Ui& ui) {
    button(ui, "Quit");
    button(ui, "Remove");
  });
  harness.key("tab");
  CHECK_THROWS_AS(harness.click("Remov"), Failure);
  CHECK_THROWS_WITH(harness.click("Remov"), says("nearest names are \"Remove\", \"Quit\"") &&
                                                says("  key tab\n") && says("  button \"Quit\""));
}

TEST_CASE("a covered or disabled target cannot be clicked") {
  bool open = false;
  int clicks = 0;
  Harness harness([&](Ui& ui) {
    if (button(ui, "Under")) ++clicks;
    button(ui, "Off", {.disabled = true});
    modal(ui, "Question", open, {}, [&] { button(ui, "Yes"); });
  });
  CHECK_THROWS_WITH(harness.click("Off"), says("button \"Off\" is disabled"));
  CHECK_NOTHROW(harness.hover("Off"));
  open = true;
  harness.settle();
  CHECK_THROWS_WITH(harness.click("Under"), says("is covered by dialog \"Question\""));
  CHECK(clicks == 0);
}

TEST_CASE("two clicks stay single, and a double-click is double") {
  int doubles = 0;
  Harness harness([&](Ui& ui) {
    if (button(ui, "Open").double_clicked) ++doubles;
  });
  harness.click("Open");
  harness.click("Open");
  CHECK(doubles == 0);
  harness.double_click("Open");
  CHECK(doubles == 1);
}

TEST_CASE("a drag holds the capture until it is released or the focus is lost") {
  float length = 200;
  Harness harness([&](Ui& ui) { split(ui, "Divider", length, {}, [] {}, [] {}); });
  harness.drag_by("Divider", {50, 0});
  CHECK(length == 250);
  harness.drag_by("Divider", {30, 0}, {.release = false});
  CHECK(harness.captured());
  CHECK(length == 280);
  harness.blur();
  CHECK_FALSE(harness.captured());
  CHECK(length == 250);
}

TEST_CASE("a UI that never settles is named by its call site") {
  bool restless = false;
  Harness harness([&](Ui& ui) {
    if (restless) ui.request_frame();
  });
  restless = true;
  CHECK_THROWS_WITH(harness.settle(), says("does not settle") && says("harness_test.cpp"));
}

TEST_CASE("a diagnostic fails the test unless the test takes it") {
  bool misuse = false;
  const auto body = [&](Ui& ui) {
    if (misuse) ui.diagnose("bad size");
  };
  Harness harness(body);
  misuse = true;
  CHECK_THROWS_WITH(harness.settle(), says("bad size"));
  CHECK(harness.take_diagnostics([&] { harness.settle(); }).size() == 1);
  CHECK_THROWS_WITH(harness.frame(), says("bad size"));
  CHECK_THROWS_AS(Harness(body), Failure);
  CHECK(Harness(body, {.collect_diagnostics = true}).take_diagnostics().at(0).message ==
        "bad size");
}

TEST_CASE("advancing runs a frame at each deadline and none between") {
  std::vector<double> times;
  Harness harness([&](Ui& ui) {
    if (times.empty() || times.back() != ui.now().count()) times.push_back(ui.now().count());
    ui.wake_at(Seconds(std::floor(ui.now().count()) + 1));
  });
  harness.advance(Seconds(2.5));
  CHECK(times == std::vector<double>{0, 1, 2, 2.5});
  harness.advance(Seconds(1e6));
  CHECK(harness.now().count() == 1e6 + 2.5);
  CHECK(times.size() < 5000);
}

TEST_CASE("size and scale reach the UI and the picture") {
  Vec2 size;
  Harness harness([&](Ui& ui) { size = ui.window_size(); }, {.size = {400, 300}, .scale = 1.5});
  CHECK(size == Vec2{400, 300});
  CHECK(harness.output().frame.ui.size == PixelVec{600, 450});
  harness.set_scale(2);
  harness.resize({100, 50});
  CHECK(harness.output().frame.ui.size == PixelVec{200, 100});
  CHECK_THROWS_WITH(harness.resize({9000, 50}), says("16384"));
}

TEST_CASE("raw events wait for the frame that the test runs") {
  int clicks = 0;
  Harness harness([&](Ui& ui) { clicks += button(ui, "Go") ? 1 : 0; });
  harness.push(PointerMoveEvent{harness.point_on("Go")});
  harness.push(ButtonEvent{.down = true});
  harness.push(ButtonEvent{.down = false});
  CHECK(clicks == 0);
  const std::uint64_t frames = harness.driver().frame_count();
  harness.frame();
  CHECK(clicks == 1);
  CHECK(harness.driver().frame_count() == frames + 1);
}

TEST_CASE("settling waits for picks and for outside work, which take no time") {
  std::vector<RequestId> answered;
  std::atomic<bool> loaded = false;
  bool shown = false;
  const auto body = [&](Ui& ui) {
    shown = loaded;
    viewport(ui, "View", {}, [&](const Viewport& view) {
      if (view.response.clicked) request_pick(ui, {.id = RequestId{7}});
      for (const PickResult& result : take_pick_results(ui)) answered.push_back(result.id);
    });
  };
  const std::jthread loader([&] { loaded = true; });
  Harness harness(body, {.answer_pick = [](const PickRequest&) { return PickResult{}; },
                         .busy = [&] { return !shown; }});
  CHECK(shown);
  CHECK(harness.now() == Seconds(0));
  harness.click("View");
  CHECK(answered == std::vector{RequestId{7}});
}

TEST_CASE("a key types what a US keyboard would") {
  CHECK(key_text("a") == "a");
  CHECK(key_text("shift+a") == "A");
  CHECK(key_text("shift+8") == "*");
  CHECK(key_text("shift+'") == "\"");
  CHECK(key_text("space") == " ");
  CHECK(key_text("ctrl+a").empty());
  CHECK(key_text("f1").empty());
}

TEST_CASE("a target is scrolled into view, and one that cannot be fails") {
  int clicked = -1;
  Harness harness([&](Ui& ui) {
    column(ui, {.height = 10, .clip = true}, [&] {
      box(ui, {.height = 50});
      button(ui, "Hidden");
    });
    scroll_area(ui, "List", {}, [&] {
      for (int index = 0; index < 300; ++index) {
        if (button(ui, "Item " + std::to_string(index))) clicked = index;
      }
    });
  });
  harness.click("Item 250");
  CHECK(clicked == 250);
  harness.play("expect \"Item 299\"\nclick Item 3");
  CHECK(clicked == 3);
  CHECK_THROWS_WITH(harness.click("Hidden"), says("is out of view"));
  CHECK_THROWS_WITH(harness.play("expect Hidden"), says("is out of view"));
}
