#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

struct Shell {
  void show(Ui& u) {
    const auto named_button = [&] { button(u, "In " + std::string(current_panel(u))); };
    const auto history = [&] {
      scroll_area(u, "Steps", {}, [&] {
        section(u, "Earlier", {}, [&] { label(u, "First step"); });
        for (int n = 0; n < 40; ++n)
          named(u, "Step " + std::to_string(n), {.width = 9, .height = 30});
      });
    };
    const auto messages = [&] {
      virtual_list(u, "Log", 1000, {}, [&](RowIndex n) { label(u, "Line " + std::to_string(n)); });
    };
    changes += dock_space(u, layout,
                          {{"Outliner", named_button},
                           {"History", history},
                           {"Messages", messages},
                           {.name = "Scene", .body = named_button, .closable = false},
                           {"Inspector", named_button},
                           {.name = "Grid", .body = named_button, .shortcut = "ctrl+g"}})
                   ? 1
                   : 0;
  }
  /// The group's whole rectangle, with its strip.
  Rect group(std::string_view name) const {
    const Rect rect = ui.rect(panel(name));
    return {rect.x, rect.y - 30, rect.width, rect.height + 30};
  }
  void drag_tab(std::string_view name, Vec2d to, bool release = true) {
    ui.drag(ui.point_on(tab(name)), to, {.release = release});
  }
  std::string tab_order() const {
    std::string order;
    for (const SemanticNode& node : ui.find_all(Role::Tab)) order += node.name[0];
    return order;
  }
  /// Goes to each menu item in turn with the arrow keys, and presses Enter.
  void choose(std::initializer_list<std::string_view> items) {
    ui.key("menu");
    for (const std::string_view item : items) {
      for (int n = 0; n < 20 && ui.focused().name != item; ++n) ui.key("down");
      REQUIRE(ui.focused().name == item);
      ui.key("enter");
    }
  }

  DockLayout layout = editor_layout();
  int changes = 0;
  Harness ui{[this](Ui& u) { show(u); }, {.size = {1200, 800}}};
};

}  // namespace

TEST_CASE_METHOD(Shell, "side panels keep their pixels, and the centre takes the rest") {
  CHECK(group("Outliner") == Rect{0, 0, 240, 596});
  CHECK(group("History") == Rect{0, 600, 240, 200});
  CHECK(group("Scene") == Rect{244, 0, 652, 800});
  CHECK(group("Inspector") == Rect{900, 0, 300, 800});
  CHECK(ui.exists("Outliner/In Outliner"));
  CHECK(ui.find("Outliner").role == Role::Tab);
  ui.resize({1600, 900});
  CHECK(group("Scene") == Rect{244, 0, 1052, 900});
  CHECK(changes == 0);
  CHECK_FALSE(ui.output().next_frame);
}

TEST_CASE_METHOD(Shell,
                 "shrinking the window or changing the scale, and back, returns the layout") {
  float_panel(layout, "Grid", {850, 500, 300, 250});
  ui.settle();
  const std::string before = ui.dump();
  ui.resize({640, 480});
  CHECK(group("Scene").width == 200);
  CHECK(group("Inspector").right() == 640);
  CHECK(group("Grid") == Rect{340, 230, 300, 250});
  ui.resize({30, 20});
  ui.resize({1200, 800});
  CHECK(ui.dump() == before);
  ui.set_scale(1.5F);
  ui.set_scale(1);
  CHECK(ui.dump() == before);
  CHECK(changes == 0);
}

TEST_CASE_METHOD(Shell, "a divider follows the pointer and the arrow keys, within limits") {
  ui.drag_by("Divider right of Outliner", {60, 5});
  CHECK(group("Scene") == Rect{304, 0, 592, 800});
  ui.key("left");
  CHECK(group("Outliner").width == 284);
  ui.drag_by("Divider right of Scene", {-2000, 0});
  CHECK(group("Scene") == Rect{288, 0, 200, 800});
  ui.drag_by("Divider below Outliner", {0, 2000});
  CHECK(group("History").height == 64);

  const DockLayout before = layout;
  ui.drag_by("Divider right of Outliner", {-50, 0}, {.release = false});
  CHECK(group("Outliner").width == 234);
  ui.key("escape");
  CHECK(layout == before);
}

TEST_CASE_METHOD(Shell, "a divider between shares moves no other") {
  layout = {dock_row({dock_tabs({"Outliner"}), dock_tabs({"Scene", "History", "Messages"}, grow(2)),
                      dock_tabs({"Inspector", "Grid"})})};
  ui.settle();
  CHECK(group("Scene") == Rect{302, 0, 596, 800});
  ui.drag_by("Divider right of Outliner", {100, 0});
  CHECK(group("Scene") == Rect{402, 0, 496, 800});
}

TEST_CASE_METHOD(Shell, "a dragged tab docks where its preview is") {
  SECTION("beside a group") {
    drag_tab("Grid", {570, 770}, false);
    CHECK(ui.rect("Dock preview") == Rect{244, 400, 652, 400});
    ui.release();
    CHECK(group("Grid") == Rect{244, 402, 652, 398});
    CHECK(group("Inspector") == Rect{900, 0, 300, 800});
  }
  SECTION("by a guide") {
    drag_tab("Grid", {570 - 36, 400});
    CHECK(group("Grid") == Rect{244, 0, 324, 800});
  }
  SECTION("by a guide that lies over a floating panel") {
    float_panel(layout, "Messages", {590, 300, 200, 200});
    drag_tab("Grid", {570, 400}, false);
    ui.move({570 + 36, 400});
    ui.release();
    CHECK(group("Grid") == Rect{572, 0, 324, 800});
  }
  SECTION("among a group's tabs") {
    drag_tab("Grid", {570, 400});
    CHECK(group("Grid") == Rect{244, 0, 652, 800});
    CHECK(tab_order() == "OHMSGI");
  }
  SECTION("along an edge of the space") {
    drag_tab("Grid", {570, 796}, false);
    CHECK(ui.rect("Dock preview") == Rect{0, 600, 1200, 200});
    ui.release();
    CHECK(group("Grid") == Rect{0, 600, 1200, 200});
  }
  SECTION("in a strip") {
    const Rect messages = ui.rect(tab("Messages"));
    drag_tab("Grid", {messages.x + 5, 615});
    CHECK(tab_order() == "OHGMSI");
  }
  SECTION("in its own strip") {
    drag_tab("Grid", {905, 15});
    CHECK(tab_order() == "OHMSGI");
    CHECK(group("Grid") == Rect{900, 0, 300, 800});
  }
  SECTION("or floats") {
    drag_tab("Grid", {400, 200}, false);
    const Rect preview = ui.rect("Dock preview");
    ui.release();
    CHECK(group("Grid") == preview);
    CHECK(ui.rect(tab("Grid")).contains({400, 200}));
  }
  CHECK_FALSE(ui.exists("Dock preview"));
  CHECK(ui.focused().name == "Grid");
}

TEST_CASE_METHOD(Shell, "Escape or losing the focus cancels the drag of a tab") {
  drag_tab("Inspector", {570, 770}, false);
  SECTION("Escape") { ui.key("escape"); }
  SECTION("focus") { ui.blur(); }
  CHECK_FALSE(ui.exists("Dock preview"));
  ui.release();
  CHECK(layout == editor_layout());
}

TEST_CASE_METHOD(Shell, "an emptied space takes a panel back") {
  for (const char* name : {"Outliner", "History", "Messages", "Inspector", "Grid"}) {
    close_panel(layout, name);
  }
  float_panel(layout, "Scene", {20, 20, 200, 200});
  ui.settle();
  drag_tab("Scene", {600, 400});
  CHECK(group("Scene") == Rect{0, 0, 1200, 800});
}

TEST_CASE_METHOD(Shell, "a floating panel moves, resizes and comes to the front") {
  float_panel(layout, "Grid", {300, 100, 300, 200});
  float_panel(layout, "Outliner", {500, 250, 300, 200});
  ui.settle();
  ui.drag(Vec2d{450, 115}, Vec2d{470, 145});
  CHECK(group("Grid") == Rect{320, 130, 300, 200});
  CHECK(layout.windows.back().group.active == "Grid");
  ui.click(Vec2d{750, 400});
  CHECK(layout.windows.back().group.active == "Outliner");

  ui.drag(Vec2d{319, 129}, Vec2d{299, 119});
  CHECK(group("Grid") == Rect{300, 120, 320, 210});
  ui.drag(Vec2d{621, 200}, Vec2d{0, 200}, {.release = false});
  CHECK(group("Grid") == Rect{300, 120, 160, 210});
  ui.key("escape");
  ui.release();
  CHECK(group("Grid") == Rect{300, 120, 320, 210});
  ui.drag(Vec2d{450, 135}, Vec2d{5000, -500});
  CHECK(group("Grid") == Rect{880, 0, 320, 210});
}

TEST_CASE_METHOD(Shell, "a closed panel gives up its room, and reopens where it was") {
  ui.click("Close Inspector");
  CHECK(group("Grid") == Rect{900, 0, 300, 800});
  ui.click(tab("Grid"), PointerButton::Middle);
  CHECK(group("Scene") == Rect{244, 0, 956, 800});
  ui.click(tab("Scene"), PointerButton::Middle);
  CHECK(is_panel_open(layout, "Scene"));
  CHECK_FALSE(ui.exists("Close Scene"));
  ui.key("ctrl+g");
  CHECK(ui.focused().name == "Grid");
  show_panel(layout, "Inspector");
  CHECK(layout == editor_layout());
}

TEST_CASE_METHOD(Shell, "unknown panels take no room, and ones that the layout lacks are added") {
  layout = {dock_row({dock_tabs({"From a plug-in"}, 300), dock_tabs({"Scene"})})};
  ui.settle();
  CHECK(group("Scene") == Rect{0, 0, 1200, 800});
  CHECK(tab_order() == "SOHMIG");
  CHECK(is_panel_open(layout, "From a plug-in"));
}

TEST_CASE_METHOD(Shell, "the keyboard goes between panels and tabs, and rearranges them") {
  ui.key("f6");
  CHECK(ui.focused().name == "Outliner");
  ui.key("shift+f6");
  ui.key("right");
  CHECK(ui.focused().name == "Grid");
  ui.key("ctrl+shift+left");
  CHECK(tab_order() == "OHMSGI");
  ui.key("tab");
  CHECK(ui.focused().name == "In Grid");
  ui.key("ctrl+pagedown");
  CHECK(ui.exists(panel("Inspector")));

  choose({"Move to", "Beside Scene", "Above"});
  CHECK(group("Inspector") == Rect{244, 0, 652, 398});
  choose({"Float"});
  CHECK(group("Inspector") == Rect{276, 48, 480, 360});
  ui.key("alt+right");
  ui.key("alt+shift+up");
  CHECK(group("Inspector") == Rect{292, 48, 480, 344});
  choose({"Move to", "Left edge"});
  CHECK(group("Inspector") == Rect{0, 0, 260, 800});
  ui.key("ctrl+f4");
  CHECK_FALSE(is_panel_open(layout, "Inspector"));
  CHECK(ui.focused().name == "Outliner");
}

TEST_CASE_METHOD(Shell, "a panel keeps its widgets' state while hidden, closed or moved") {
  const auto offset = [&](std::string_view name, const char* row) {
    return ui.rect(row).y - ui.rect(panel(name)).y;
  };
  ui.click("Earlier");
  ui.wheel("Steps", {0, -3});
  const float step = offset("History", "Step 8");
  REQUIRE(step < 8 * 30 - 150);
  ui.click(tab("Messages"));
  ui.wheel("Log", {0, -100});
  const float line = offset("Messages", "Line 302");

  ui.click(tab("History"));
  CHECK(offset("History", "Step 8") == step);
  drag_tab("History", {570, 400});
  CHECK(offset("History", "Step 8") == step);
  CHECK(offset("Messages", "Line 302") == line);
  ui.click("Close History");
  show_panel(layout, "History");
  ui.settle();
  CHECK(offset("History", "Step 8") == step);
  CHECK_FALSE(ui.exists("First step"));
}

TEST_CASE_METHOD(Shell, "tabs that overflow scroll, and are all in a list") {
  layout = {dock_row({dock_tabs({"Outliner", "History", "Messages", "Inspector", "Grid"}, 200),
                      dock_tabs({"Scene"})})};
  ui.settle();
  CHECK(ui.find(tab("Grid")).visible.empty());
  ui.click("All tabs");
  ui.click({Role::MenuItem, "Grid"});
  CHECK(ui.find(tab("Grid")).visible == ui.rect(tab("Grid")));
  ui.wheel(tab("Grid"), {0, 20});
  CHECK(ui.rect(tab("Outliner")).x == 0);
  ui.key("left");
  CHECK(ui.find(tab("Inspector")).visible == ui.rect(tab("Inspector")));
}

TEST_CASE("a panel's body may replace the layout, and a dock space works in a retained region") {
  DockLayout layout = editor_layout();
  const DockLayout plain{dock_tabs({"Scene", "Outliner"})};
  Harness ui([&](Ui& u) {
    const auto reset = [&] {
      if (button(u, "Reset")) layout = plain;
    };
    retained(u, {.width = grow(), .height = grow()}, 0,
             [&] { dock_space(u, layout, {{"Outliner", reset}, {"Scene", [] {}}}); });
  });
  ui.resize({1000, 500});
  ui.drag_by("Divider right of Outliner", {10, 0});
  CHECK(ui.rect(panel("Scene")) == Rect{254, 30, 746, 470});
  ui.click("Reset");
  CHECK(layout == plain);
  CHECK(ui.rect(panel("Scene")) == Rect{0, 30, 1000, 470});
}

TEST_CASE("tabs switch by the pointer and the keys, and pass over a disabled one") {
  std::size_t active = 0;
  int commits = 0;
  Harness ui([&](Ui& u) {
    const auto page = [&] { button(u, "Control"); };
    const Response response =
        tabs(u, "Pages", active, {},
             {{"One", page}, {.title = "Two", .body = page, .disabled = true}, {"Three", page}});
    commits += response.committed ? 1 : 0;
  });
  ui.click("Three");
  CHECK(active == 2);
  CHECK(ui.find("Three").selected == true);
  CHECK(ui.exists("Three/Control"));
  ui.key("left");
  CHECK(ui.focused().name == "One");
  ui.key("end");
  CHECK(active == 2);
  ui.key("tab");
  CHECK(ui.focused().name == "Control");
  ui.key("ctrl+pagedown");
  CHECK(ui.focused().name == "One");
  CHECK(commits == 4);
  active = 99;
  ui.settle();
  CHECK(ui.exists(panel("Three")));
}

TEST_CASE("state lives behind nested tabs, and ends with the widget") {
  std::size_t outer = 0;
  std::size_t inner = 0;
  bool shown = true;
  std::weak_ptr<int> watched;
  Harness ui([&](Ui& u) {
    const auto keeper = [&] {
      auto& kept = state<std::shared_ptr<int>>(u);
      if (!kept) watched = kept = std::make_shared<int>(0);
    };
    const auto nested = [&] { tabs(u, "Inner", inner, {}, {{"A", keeper}, {"B", [] {}}}); };
    if (!shown) return;
    retained(u, {.width = grow()}, 0,
             [&] { tabs(u, "Outer", outer, {}, {{"One", nested}, {"Two", [] {}}}); });
  });
  const std::weak_ptr<int> first = watched;
  for (const char* name : {"B", "Two", "One", "A", "Two"}) {
    ui.click(name);
    ui.move({700, 500});
    ui.frame();
    CHECK_FALSE(first.expired());
  }
  shown = false;
  ui.settle();
  CHECK(first.expired());
}

}  // namespace zui::test
