#include <cstdlib>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "zui/fixture.hpp"

using namespace zui;
using testing::Harness;
using Titles = std::vector<std::string>;

namespace {

/// A main window and one called "Tools", each with a field, a button and a place to drop on.
struct TwoWindows {
  explicit TwoWindows(testing::HarnessOptions options = {})
      : h([this](Ui& ui) { show(ui); }, std::move(options)) {}

  void side(Ui& ui, std::string& text, std::vector<int>& dropped, int payload) {
    text_field(ui, "Text", text);
    if (button(ui, "Ask")) asking = payload;
    box(ui, {.width = 100, .height = 40}, [&] {
      const Response response = interact(ui, {.has_shortcut = true});
      semantics(ui, {.role = Role::Button, .name = "Tray"});
      drag_source(ui, response, {.text = "Load"}, [&] { return payload; });
      if (const auto drop = drop_target<int>(ui); drop.dropped) dropped.push_back(*drop.dropped);
    });
    bool modal_open = asking == payload;
    modal(ui, "Question", modal_open, [&] { modal_open = !button(ui, "Yes") && modal_open; });
    if (asking == payload && !modal_open) asking = 0;
  }

  void show(Ui& ui) {
    if (command(ui, {.name = "Count", .shortcut = "ctrl+k"})) ++count;
    side(ui, main_text, main_dropped, 1);
    os_window(ui, "Tools", open, placement, {}, [&] {
      seen_size = ui.window_size();
      seen_scale = ui.scale();
      side(ui, tools_text, tools_dropped, 2);
      number_field(ui, "Number", number);
      combo(ui, "Choice", choice, {"One", "Two"});
    });
    if (!open && refuses) {
      open = true;
      number_when_asked = number;
    }
  }

  bool open = true;
  bool refuses = false;
  WindowPlacement placement{{300, 260}, PixelVec{1000, 100}};
  Vec2 seen_size;
  float seen_scale = 0;
  std::string main_text;
  std::string tools_text;
  std::vector<int> main_dropped;
  std::vector<int> tools_dropped;
  double number = 0;
  double number_when_asked = 0;
  int choice = 0;
  int asking = 0;
  int count = 0;
  Harness h;
};

const testing::Query text_field_query{Role::TextField, "Text"};

}  // namespace

TEST_CASE("an OS window has its own title, size, scale, tree and draw list") {
  TwoWindows t;
  CHECK(t.h.play("windows") == Titles{R"(["ZUI", "Tools"])"});
  CHECK(!t.h.exists("Number"));
  const DrawList main_before = t.h.output().frame.ui;
  t.h.window("Tools");
  CHECK(t.h.tree().name == "Tools");
  CHECK(t.h.tree().rect == Rect{0, 0, 300, 260});
  const Rect tray = t.h.rect("Tray");
  const int ink = t.h.texts("Ask").at(0).ink.width;

  t.h.set_scale(2);
  CHECK(t.seen_scale == 2);
  CHECK(t.seen_size == Vec2{300, 260});
  CHECK(t.h.output().windows.at(0).frame.ui.size == PixelVec{600, 520});
  CHECK(t.h.rect("Tray").size() == tray.size());
  CHECK(std::abs(t.h.texts("Ask").at(0).ink.width - 2 * ink) <= 3);
  CHECK(t.h.output().frame.ui == main_before);

  t.h.click({Role::Combo, "Choice"});
  CHECK(t.h.find("Two").visible == t.h.rect("Two"));
  t.h.click("Two");
  CHECK(t.choice == 1);
}

TEST_CASE("a placement follows its window, and the window its placement") {
  TwoWindows t;
  t.h.play("window Tools\nresize 400 320\nposition -50 70");
  CHECK(t.placement == WindowPlacement{{400, 320}, PixelVec{-50, 70}});
  t.placement = {{200, 150}, PixelVec{5, 6}};
  t.h.settle();
  CHECK(t.seen_size == Vec2{200, 150});
  CHECK(t.h.driver().window().position == PixelVec{5, 6});
  t.h.play("position unknown\nresize 210 150");
  CHECK(t.placement == WindowPlacement{{210, 150}, PixelVec{5, 6}});
}

TEST_CASE("a close request commits typed text first, and may be refused") {
  TwoWindows t;
  t.refuses = true;
  t.h.play("window Tools\nclick Number\ntype 42\nclose");
  CHECK(t.number_when_asked == 42);
  CHECK(t.h.windows() == Titles{"ZUI", "Tools"});
  t.refuses = false;
  t.h.close_window();
  CHECK(!t.open);
  CHECK(t.h.windows() == Titles{"ZUI"});
  CHECK(t.h.tree().rect == Rect{0, 0, 800, 600});
  CHECK_THROWS_AS(t.h.close_window(), testing::Failure);
  CHECK_THROWS_AS(t.h.window("Tools"), testing::Failure);
}

TEST_CASE("a window that the program closes commits what was typed there") {
  TwoWindows t;
  t.h.play("window Tools\nclick Number\ntype 7");
  t.open = false;
  t.h.settle();
  CHECK(t.number == 7);
  CHECK(t.h.windows() == Titles{"ZUI"});
}

TEST_CASE("each window keeps its focus, and keys go to the one that they come from") {
  TwoWindows t;
  t.h.click(text_field_query);
  t.h.type("a");
  t.h.window("Tools");
  t.h.type("lost");
  t.h.key("tab");
  t.h.type("b");
  t.h.key("ctrl+k");
  CHECK(t.h.output().keyboard_window == t.h.driver().window().id);
  t.h.window("ZUI");
  t.h.key("end");
  t.h.type("c");
  CHECK(t.main_text == "ac");
  CHECK(t.tools_text == "b");
  CHECK(t.count == 1);
  for (int step = 0; step < 5; ++step) {
    t.h.key("tab");
    CHECK(t.h.focused().role != Role::None);
  }
}

TEST_CASE("a late loss of focus in one window does not cancel a press in another") {
  TwoWindows t;
  t.h.play("window Tools\nmove to Ask\npress\nwindow ZUI\nblur\nwindow Tools\nfocus\nrelease");
  CHECK(t.asking == 2);
}

TEST_CASE("turning to another window closes a popup") {
  TwoWindows t;
  t.h.window("Tools");
  t.h.click({Role::Combo, "Choice"});
  t.h.play("blur\nwindow ZUI\nfocus");
  CHECK(t.h.output().keyboard_window == Id::None);
  t.h.window("Tools");
  CHECK(!t.h.exists("Two"));
}

TEST_CASE("a modal blocks and dims every window") {
  const bool in_main = GENERATE(true, false);
  const char* own = in_main ? "ZUI" : "Tools";
  const char* other = in_main ? "Tools" : "ZUI";
  bool raised = false;
  TwoWindows t({.on_frame = [&](const FrameOutput& out) { raised |= out.raise_keyboard_window; }});
  t.h.window(own);
  t.h.click("Ask");
  raised = false;
  t.h.window(other);
  CHECK(t.h.driver().window_frame().ui.quads.back().color == Color{0, 0, 0, 120});
  CHECK_THROWS_AS(t.h.click("Ask"), testing::Failure);
  CHECK(!raised);
  for (const PointerButton which : {PointerButton::Left, PointerButton::Right}) {
    t.h.click(t.h.rect("Ask").center().as<double>(), which);
  }
  CHECK(raised);
  t.h.key("ctrl+k");
  if (in_main) t.h.close_window();
  CHECK(t.open);
  CHECK(t.count == 0);
  CHECK(t.asking == (in_main ? 1 : 2));
  t.h.window(own);
  t.h.click("Yes");
  CHECK(t.asking == 0);
}

TEST_CASE("a modal comes to the front as it opens, and whenever another window gets the focus") {
  const bool in_main = GENERATE(true, false);
  std::optional<Id> raised;
  TwoWindows t({.on_frame = [&](const FrameOutput& out) {
    if (out.raise_keyboard_window) raised = out.keyboard_window;
  }});
  const Id own = in_main ? Id::None : t.h.output().windows.at(0).id;
  t.h.play(in_main ? "focus" : "window Tools\nfocus");
  CHECK(t.h.output().windows.at(0).above_main);
  CHECK(!raised);
  t.h.click("Ask");
  CHECK(std::exchange(raised, {}) == own);
  CHECK(t.h.output().windows.at(0).above_main == !in_main);
  t.h.play(in_main ? "blur\nwindow Tools\nfocus" : "blur\nwindow ZUI\nfocus");
  CHECK(raised == own);
  t.h.key("escape");
  CHECK(t.asking == 0);
  CHECK(t.h.output().windows.at(0).above_main);
}

TEST_CASE("a window goes behind the main one only for a menu that it would cover") {
  bool open = true;
  WindowPlacement placement{{300, 200}, PixelVec{260, 60}};
  Harness h([&](Ui& ui) {
    menu_bar(
        ui, [&] { menu(ui, "File", [&] { menu(ui, "Recent", [&] { menu_item(ui, "Yard"); }); }); });
    os_window(ui, "Tools", open, placement, {}, [] {});
  });
  const auto above = [&] { return h.output().windows.at(0).above_main; };
  h.click("File");
  CHECK(above());
  h.click("Recent");
  CHECK(!above());
  h.click("Yard");
  CHECK(above());
}

TEST_CASE("where a modal cannot come to the front, the other windows say where it is") {
  const std::string note = "“Question” is open in another window";
  TwoWindows t;
  t.h.play("click Ask\nwindow Tools");
  CHECK(!t.h.exists(note));
  t.h.play("window ZUI\nposition unknown");
  CHECK(!t.h.exists(note));
  t.h.window("Tools");
  CHECK(t.h.rect(note).x > 0);
  CHECK(t.h.rect(note).right() < 300);
}

TEST_CASE("toasts show in the window that the user is in, fit it, and can be dismissed there") {
  bool open = true;
  Toasts messages;
  Harness h([&](Ui& ui) {
    button(ui, "Here");
    os_window(ui, "Tools", open, {.size = {240, 200}}, [&] {
      if (button(ui, "Fail")) messages.add("It failed", {.kind = ToastKind::Error});
    });
    toasts(ui, messages);
  });
  const testing::Query toast{Role::Alert, "It failed"};
  h.play("window Tools\nscale 2\nclick Fail");
  CHECK(h.rect(toast).x == 16);
  CHECK(h.rect(toast).right() == 224);
  CHECK(h.rect(toast).bottom() == 184);
  h.window("ZUI");
  CHECK(!h.exists(toast));
  h.click("Here");
  CHECK(h.exists(toast));
  h.play("window Tools\nfocus\nclick Dismiss");
  CHECK(messages.empty());
}

TEST_CASE("a maximised window keeps the size and position that it returns to") {
  bool open = true;
  const WindowPlacement first{{300, 200}, PixelVec{50, 60}};
  WindowPlacement placement = first;
  Context context;
  FrameInput input{.size = {800, 600}, .can_open_windows = true};
  const auto frame = [&]() -> const FrameOutput& {
    return context.run_frame(input,
                             [&](Ui& ui) { os_window(ui, "Tools", open, placement, {}, [] {}); });
  };
  const Id id = frame().windows.at(0).id;
  input.windows = {{id, {1920, 1050}, 1, PixelVec{0, 30}, true}};
  const std::uint32_t version = frame().windows.at(0).placement_version;
  CHECK(placement == WindowPlacement{first.size, first.position, true});
  input.windows = {{id, {300, 200}, 1, first.position, false}};
  CHECK(frame().windows.at(0).placement_version == version);
  CHECK(placement == first);
}

TEST_CASE("a drag reaches another window by its position on the desktop") {
  TwoWindows t;
  t.h.window("Tools");
  t.h.set_scale(2);
  const Vec2d tray = t.h.point_on("Tray");
  t.h.window("ZUI");
  const Vec2d start = t.h.point_on("Tray");
  t.h.drag(start, Vec2d{1000, 100} + tray * 2, {.release = false});
  CHECK(!t.h.exists("Drag preview"));
  t.h.window("Tools");
  CHECK(t.h.rect("Drag preview").origin() == tray.as<float>() + Vec2{14, 16});
  t.h.window("ZUI");
  t.h.release();
  CHECK(t.tools_dropped == std::vector{1});

  t.h.play("window Tools\nmove to Tray\npress\nwindow ZUI\nmove to Tray\nrelease");
  CHECK(t.main_dropped == std::vector{2});
}

TEST_CASE("a number that is dragged over another window goes on in its own") {
  TwoWindows t;
  t.h.window("Tools");
  t.h.drag_by("Number", {-60, 0});
  const double near = t.number;
  REQUIRE(near < 0);
  t.h.drag_by("Number", {-600, 0});
  CHECK(t.number < 5 * near);
}

TEST_CASE("scene views and picks go to the window that shows them") {
  bool open = true;
  Harness h([&](Ui& ui) {
    const auto scene = [&](std::string_view name) {
      viewport(ui, name, {}, [&](const Viewport& view) {
        show_scene(ui, view, {});
        if (view.response.pressed) request_pick(ui, {});
      });
    };
    os_window(ui, "Second", open, {.size = {200, 100}, .padding = 0}, [&] { scene("Far"); });
    scene("Near");
  });
  h.play("window Second\nscale 1.5\nmove to Far");
  h.push(ButtonEvent{});
  const FrameOutput& out = h.frame();
  REQUIRE(out.frame.views.size() == 1);
  CHECK(out.frame.views[0].size == PixelVec{800, 600});
  const Frame& second = out.windows.at(0).frame;
  REQUIRE(second.views.size() == 1);
  CHECK(second.views[0].size == PixelVec{300, 150});
  CHECK(second.picks.size() == 1);
  CHECK(out.frame.picks.empty());
}

TEST_CASE("the windows of a loop stay with their items") {
  struct Document {
    std::string name;
    bool open = true;
  };
  std::vector<Document> documents{{"Apples"}, {"Pears"}, {"Plums"}};
  Harness h([&](Ui& ui) {
    for (Document& document : documents) {
      os_window(ui, document.name, document.open, [&] { label(ui, "Text"); });
    }
    std::erase_if(documents, [](const Document& document) { return !document.open; });
  });
  h.play("window Plums\nresize 222 111");
  const Id plums = h.driver().window().id;
  h.play("window Apples\nclose\nwindow Plums");
  CHECK(h.windows() == Titles{"ZUI", "Pears", "Plums"});
  CHECK(h.driver().window().id == plums);
  CHECK(h.tree().rect.size() == Vec2{222, 111});
}

TEST_CASE("with one surface, the window floats, and can be used, moved, resized and closed") {
  TwoWindows t({.can_open_windows = false});
  CHECK(t.h.windows() == Titles{"ZUI"});
  t.h.key("tab");
  CHECK(t.h.focused().name == "Close Tools");
  t.h.key("tab");
  t.h.type("b");
  CHECK(t.tools_text == "b");
  const Rect before = t.h.rect({Role::Dialog, "Tools"});
  const Vec2d title = before.origin().as<double>() + Vec2d{100, 12};
  t.h.drag(title, title + Vec2d{50, 30});
  CHECK(t.h.rect({Role::Dialog, "Tools"}).origin() == before.origin() + Vec2{50, 30});
  const Vec2d grip{before.right() + 45, before.bottom() + 25};
  t.h.drag(grip, grip + Vec2d{20, 10});
  CHECK(t.placement.size == Vec2{320, 270});
  t.h.play("click Number\ntype 3\nclick Close Tools");
  CHECK(t.number == 3);
  CHECK(!t.open);
}
