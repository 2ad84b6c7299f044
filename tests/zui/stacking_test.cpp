// What opened last is on top, and menus give way only when they should.

#include <zui/ui/widgets/choices.hpp>

#include "fixture.hpp"

namespace zui::test {

TEST_CASE("dialogs stack by when they opened, in whatever order they are declared") {
  const auto order =
      GENERATE(std::array{0U, 1U, 2U}, std::array{2U, 1U, 0U}, std::array{1U, 2U, 0U});
  std::array<bool, 3> open{};
  const std::array<std::string, 3> names{"A", "B", "C"};
  Harness h([&](Ui& ui) {
    for (const unsigned n : {0U, 1U, 2U}) {
      box(ui, {}, [&] {
        modal(ui, names[n], open[n], {},
              [&] { open[n] = !button(ui, "Close " + names[n]) && open[n]; });
      });
    }
  });
  const auto check_top = [&](unsigned n) {
    CHECK(h.focused().name == "Close " + names[n]);
    CHECK(h.find_all(Role::Dialog).back().name == names[n]);
    const FrameTrace trace = h.context().trace();
    CHECK(trace.texts.back().owner == h.find("Close " + names[n]).id);
  };
  for (const unsigned n : order) {
    open[n] = true;
    h.settle();
    check_top(n);
  }
  h.click("Close " + names[order[2]]);
  check_top(order[1]);
  h.key("escape");
  check_top(order[0]);
}

TEST_CASE("a dialog closes a menu or a combo's list, and the focus comes back from under both") {
  bool open = false;
  int choice = 0;
  const Role role = GENERATE(Role::Button, Role::Combo);
  Harness h([&](Ui& ui) {
    modal(ui, "Error", open, {}, [&] { button(ui, "OK"); });
    menu(ui, "Menu", {}, [&] { menu(ui, "Item", {}, [] {}); });
    combo(ui, "Combo", choice, {"Item", "Other"});
  });
  const testing::Query opener(role, role == Role::Combo ? "Combo" : "Menu");
  h.click(opener);
  REQUIRE(h.exists("Item"));
  open = true;
  h.frame();
  CHECK_FALSE(h.exists("Item"));
  CHECK(h.focused().name == "OK");
  h.key("escape");
  CHECK(h.focused().id == h.find(opener).id);
}

TEST_CASE("a right-click outside a context menu opens the next, and a left one only closes it") {
  int clicks = 0;
  Harness h([&](Ui& ui) {
    for (const std::string name : {"A", "B"}) {
      const Response response = button(ui, name, {.width = 600});
      clicks += response.clicked ? 1 : 0;
      context_menu(ui, response, [&] { menu_item(ui, "Remove " + name); });
    }
  });
  const auto point = [&](const char* name, double x) { return Vec2d{x, h.rect(name).center().y}; };
  h.click(point("A", 300), PointerButton::Right);
  h.click(point("B", 100), PointerButton::Right);
  CHECK((h.exists("Remove B") && !h.exists("Remove A")));
  h.click(point("B", 500), PointerButton::Right);
  CHECK(h.rect(Role::Menu).x == 501);
  h.click(point("A", 50));
  CHECK((!h.exists(Role::Menu) && clicks == 0));
}

TEST_CASE("a submenu stays open for a pointer that heads for it, however slowly") {
  const bool at_right_edge = GENERATE(false, true);
  Harness h([&](Ui& ui) {
    row(ui, {.width = grow(), .align_x = at_right_edge ? Align::End : Align::Start}, [&] {
      menu(ui, "File", {}, [&] {
        menu(ui, "Recent", {}, [&] {
          for (int n = 0; n < 6; ++n) menu_item(ui, "File " + std::to_string(n));
        });
        menu(ui, "Export", {}, [&] { menu_item(ui, "Picture"); });
        for (const char* name : {"Save", "Close", "Quit"}) menu_item(ui, name);
      });
    });
  });
  h.play("click File\nmove to Recent");
  const Vec2d from = h.driver().pointer();
  const Vec2d way = h.point_on("File 5") - from;
  SECTION("all the way") {
    const int steps = GENERATE(4, 50);
    for (int step = 1; step <= steps; ++step) {
      h.advance(Seconds(0.8 / steps));
      h.move(from + way * (1.0 * step / steps));
    }
    CHECK(h.focused().name == "File 5");
  }
  SECTION("but not for one that stops") {
    h.move(from + way * 0.2);
    CHECK(h.exists("File 5"));
    h.advance(Seconds(0.6));
    CHECK((h.exists("Picture") && !h.exists("File 5")));
  }
  SECTION("or that goes straight down") {
    h.hover("Export");
    CHECK((h.exists("Picture") && !h.exists("File 5")));
  }
}

}  // namespace zui::test
