#include <random>

#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

using testing::Harness;

constexpr std::string_view panel = "UI inspector";

std::string place(CallSite site) { return "inspector_test.cpp:" + std::to_string(site.line); }

struct Form {
  std::string name = "Cube";
  float speed = 0.5F;
  int saves = 0;
  int commits = 0;
  int runs = 0;
  bool asking = false;
  CallSite save_site = CallSite::current();
  CallSite speed_site = CallSite::current();
  Harness app{[this](Ui& ui) { show(ui); }, {.size = {1000, 900}}};

  void show(Ui& ui) {
    ++runs;
    column(ui, {.width = 400, .gap = 8, .padding = {16, 12}}, [&] {
      commits += text_field(ui, "Title", name).committed ? 1 : 0;
      slider(ui, "Speed", speed, {}, speed_site);
      if (button(ui, "Save", {.width = 100, .icon = Icon::Save}, save_site)) ++saves;
      modal(ui, "Sure?", asking, {.width = 200}, [&] { button(ui, "Yes"); });
    });
    // It lies under the panel.
    row(ui, {.width = grow(), .align_x = Align::End, .padding = {40, 200}}, [&] {
      if (button(ui, "Covered")) ++saves;
    });
  }

  void pick(Vec2d position) {
    app.click("Pick a box");
    app.click(position);
  }
  Vec2d centre(const testing::Query& query) const { return app.rect(query).center().as<double>(); }
  /// The tree without the inspector's part.
  std::string own_tree() const {
    SemanticNode tree = app.tree();
    std::erase_if(tree.children, [](const SemanticNode& node) { return node.name == panel; });
    return testing::dump_tree(tree);
  }
};

TEST_CASE_METHOD(Form, "F12 draws the inspector over the UI, and takes it away without a trace") {
  const DrawList before = app.output().frame.ui;
  const std::string tree = own_tree();
  app.key("f12");
  REQUIRE(app.exists(panel));
  const DrawList& open = app.output().frame.ui;
  REQUIRE(open.quads.size() > before.quads.size());
  CHECK(std::equal(before.quads.begin(), before.quads.end(), open.quads.begin()));
  CHECK(open.batches.back().first_quad + open.batches.back().quad_count == open.quads.size());
  CHECK(own_tree() == tree);

  SECTION("by the key") { app.key("f12"); }
  SECTION("by its button") { app.click("Close the inspector"); }
  CHECK_FALSE(app.exists(panel));
  CHECK(app.output().frame.ui == before);
}

TEST_CASE("F12 is the program's with Ctrl, or when the inspector has another key or none") {
  int fired = 0;
  const auto ui = [&](Ui& inner) {
    fired += command(inner, {.shortcut = "f12", .other_shortcut = "ctrl+f12"}) ? 1 : 0;
  };
  Harness usual(ui);
  usual.key("ctrl+f12");
  CHECK_FALSE(usual.exists(panel));
  Harness without(ui, {.context = {.inspector_key = Key::None}});
  without.key("f12");
  CHECK_FALSE(without.exists(panel));
  Harness moved(ui, {.context = {.inspector_key = Key::F9}});
  moved.key("f12");
  moved.key("f9");
  CHECK(moved.exists(panel));
  CHECK(fired == 3);
}

TEST_CASE_METHOD(Form, "picking a widget shows its box, and does not press it") {
  app.key("f12");
  const Vec2d on_its_icon = centre("Save") - Vec2d{16, 0};
  pick(on_its_icon);
  CHECK(saves == 0);
  CHECK(app.value("Selected") == "button \"Save\"");
  CHECK(app.value("Call site") == place(save_site));
  CHECK(app.value("Rectangle") == "100 \u00D7 24 at 16, 76");
  CHECK(app.value("Width") == "Size(100)");
  CHECK(app.value("Padding") == "8, 0, 12, 0");
  CHECK(app.value("Role") == "button");
  CHECK(app.value("Takes") == "pointer, focus, Tab");
  CHECK(Id{std::stoull(app.value("ID"), nullptr, 16)} == app.find({Role::Button, "Save"}).id);

  const auto outlines_it = [](const Quad& quad) {
    return quad.x == 16 && quad.y == 76 && quad.width == 100 && quad.height == 24 &&
           quad.color == Theme{}.focus_ring;
  };
  CHECK(std::ranges::any_of(app.output().frame.ui.quads, outlines_it));
  app.click("Copy the call site's path");
  CHECK(app.clipboard().text() == save_site.file + (':' + std::to_string(save_site.line)));
  app.click(on_its_icon);
  CHECK(saves == 1);
}

TEST_CASE_METHOD(Form, "it opens on the box under the pointer, with the program's own call site") {
  app.hover("Speed");
  app.key("f12");
  CHECK(app.value("Selected") == "slider \"Speed\"");
  CHECK(app.value("Call site") == place(speed_site));
  CHECK(app.value("Value") == "\"0.500\"");
}

TEST_CASE_METHOD(Form, "F12 goes by the events ahead of it that no frame has taken yet") {
  app.push(PointerMoveEvent{centre("Save")});
  app.push(KeyEvent{.key = Key::Ctrl});
  app.push(KeyEvent{.key = Key::F12});
  app.push(KeyEvent{.key = Key::F12, .down = false});
  app.push(KeyEvent{.key = Key::Ctrl, .down = false});
  app.push(KeyEvent{.key = Key::F12});
  app.settle();
  CHECK(app.value("Selected") == "button \"Save\"");
}

TEST_CASE_METHOD(Form, "the keyboard walks the tree, and Escape gives it back") {
  app.click("Title");
  app.key("shift+f12");
  CHECK(app.value("Selected") == "text-field \"Title\"");
  app.key("left");
  CHECK(app.value("Selected") == "row");
  app.key("home");
  CHECK(app.value("Selected") == "window");
  app.key("escape");
  CHECK(app.focused().name == "Title");
}

TEST_CASE_METHOD(Form, "an edit under way goes on after the inspector has been used") {
  app.click("Title");
  app.key("end");
  app.type("s");
  app.key("f12");
  app.type("!");
  pick(centre("Speed"));
  app.key("delete");
  app.click({Role::Radio, "Frame"});
  CHECK(app.value("Focus") == "text-field \"Title\"");
  app.key("f12");
  app.type("?");
  CHECK(name == "Cubes!?");
  CHECK(speed == 0.5F);
  CHECK(commits == 0);
  app.key("escape");
  CHECK(name == "Cube");
}

TEST_CASE_METHOD(Form, "a modal stays open while its boxes are picked") {
  asking = true;
  app.key("f12");
  pick(centre("Yes"));
  CHECK(app.value("Selected") == "button \"Yes\"");
  app.click("Pick a box");
  app.key("escape");
  CHECK(app.find("Pick a box").checked == false);
  CHECK(asking);
}

TEST_CASE_METHOD(Form, "a drag keeps its capture under the panel, which names its owner") {
  app.hover("Speed");
  app.press();
  app.key("f12");
  CHECK(app.value("Capture") == "slider \"Speed\"");
  app.move(centre(panel));
  CHECK(speed == 1);
  app.release();
  CHECK(app.value("Capture") == "none");
  CHECK_FALSE(app.captured());
}

TEST_CASE_METHOD(Form, "the panel shields what it covers until it is moved") {
  app.key("f12");
  app.click(centre("Covered"));
  CHECK(saves == 0);
  const Rect at_first = app.rect(panel);
  const Vec2d grip = at_first.origin().as<double>() + Vec2d{150, 18};
  app.drag(grip, grip - Vec2d{100, 0});
  CHECK(app.rect(panel).x == at_first.x - 100);
  app.click("Move to the other side");
  CHECK(app.rect(panel).x == 8);
  app.click("Covered");
  CHECK(saves == 1);
}

TEST_CASE_METHOD(Form, "the open inspector lets the program sleep") {
  app.key("f12");
  for (const char* page : {"Frame", "Problems", "Boxes"}) {
    app.click({Role::Radio, page});
    CHECK_FALSE(app.output().next_frame);
  }
  const int before = runs;
  app.frame();
  CHECK(runs == before + 1);
}

TEST_CASE("it says what asked for the frame, leaving out the frames that it caused itself") {
  const CallSite timer = CallSite::current();
  const CallSite motion = CallSite::current();
  std::optional<Seconds> due;
  bool moving = false;
  Harness app([&](Ui& ui) {
    if (due && ui.now() < *due) ui.wake_at(*due, timer);
    if (moving) ui.request_frame(motion);
  });
  app.key("f12");
  app.click({Role::Radio, "Frame"});
  CHECK(app.value("Asked for by") == "the inspector opened");
  CHECK(app.value("Number") == "1");
  CHECK(app.value("Next frame") == "none: the UI is idle");
  app.move({10, 10});
  CHECK(app.value("Asked for by") == "the pointer moved");
  app.resize({900, 700});
  CHECK(app.value("Asked for by") == "the window's size changed");

  due = app.now() + Seconds(2);
  app.frame(Seconds(0.5));
  CHECK(app.value("Asked for by") == "the host, as by wake()");
  CHECK(app.value("Next frame") == "in 1500 ms, for a timer at " + place(timer));
  moving = true;
  app.frame(Seconds(1.6));
  CHECK(app.value("Asked for by") == "a timer at " + place(timer));
  app.frame();
  CHECK(app.value("Asked for by") == "a transition at " + place(motion));
}

TEST_CASE("the costs are the program's alone, and its regions go on replaying") {
  int runs = 0;
  Harness app([&](Ui& ui) {
    retained(ui, {}, 0, [&] {
      ++runs;
      for (int index = 0; index < 5; ++index) {
        box(ui, {.width = 10, .height = 10, .look = {rgb(0xFF0000)}});
      }
    });
  });
  const int before = runs;
  app.key("f12");
  app.click({Role::Radio, "Frame"});
  CHECK(app.value("Box count") == "7");
  CHECK(app.value("Quads") == "5");
  CHECK(app.value("Upload") == "0.08 kB");
  CHECK(app.value("Passes") == "1");
  CHECK(app.value("Retained") == "1 of 1 replayed");
  CHECK(app.value("Total").ends_with("s"));
  CHECK(runs == before);
}

TEST_CASE("the problems are the diagnostics, earlier ones too, and the boxes with no area") {
  bool complain = true;
  Harness app(
      [&](Ui& ui) {
        if (std::exchange(complain, false)) ui.diagnose("something was amiss");
        row(ui, {}, [&] {
          spacer(ui);
          box(ui, {.width = grow(), .height = 10, .look = {rgb(0xFF0000)}});
        });
      },
      {.collect_diagnostics = true});
  app.key("f12");
  app.click({Role::Radio, "Problems (2)"});
  CHECK(app.value("Diagnostic") == "something was amiss");
  app.click("0 wide");
  CHECK(app.value("Rectangle") == "0 \u00D7 10 at 0, 0");
  CHECK(app.take_diagnostics().size() == 1);
}

TEST_CASE_METHOD(Form, "a selected box that goes is said to be gone") {
  asking = true;
  app.key("f12");
  pick(centre("Yes"));
  asking = false;
  app.settle();
  CHECK(app.exists("The box is gone"));
}

TEST_CASE_METHOD(Form, "random use of the inspector in any window changes nothing in the UI") {
  app.click("Title");
  app.move({990, 890});
  std::mt19937 random(7);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  constexpr std::array keys{Key::Tab, Key::Down, Key::Up, Key::Left, Key::Right, Key::End, Key::A};
  for (const Vec2d size : {Vec2d{1000, 900}, Vec2d{420, 300}, Vec2d{90, 120}}) {
    app.resize(size);
    const std::string tree = own_tree();
    for (int step = 0; step < 120; ++step) {
      if (!app.exists(panel)) app.key("shift+f12");
      const Rectd area = app.rect(panel).inset(1).as<double>();
      const Vec2d point{area.x + area.width * below(100) / 100,
                        area.y + area.height * below(100) / 100};
      switch (below(3)) {
        case 0: app.click(point); break;
        case 1: app.key(keys[below(keys.size())]); break;
        default: app.move(point), app.wheel({0, below(2) == 0 ? 1.0 : -1.0});
      }
    }
    if (app.exists(panel)) app.key("f12");
    CHECK(own_tree() == tree);
  }
  CHECK(saves + commits == 0);
}

}  // namespace
}  // namespace zui
