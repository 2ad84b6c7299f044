#include <random>

#include "fixture.hpp"

namespace zui::test {
namespace {

/// Two panels of widgets, in retained regions or in plain boxes.
struct Panels {
  struct Data {
    bool flag = false;
    double number = 1;
    std::string text = "text";
    int commands = 0;
    int runs = 0;
    std::uint64_t version = 0;
  };

  bool retain;
  std::array<Data, 2> data;
  float top = 0;
  Harness h;

  explicit Panels(bool in_regions, bool check = false)
      : retain(in_regions),
        h([this](Ui& ui) { show(ui); },
          {.size = {400, 300}, .context = {.check_retained = check}}) {}

  void region(Ui& ui, const BoxOptions& options, std::uint64_t version,
              FunctionRef<void()> body) const {
    retain ? retained(ui, options, version, body) : box(ui, options, body);
  }

  void show(Ui& ui) {
    box(ui, {.height = top});
    row(ui, {.width = grow(), .height = grow()}, [&] {
      for (Data& panel : data) {
        region(ui, {.width = grow(), .height = 140}, panel.version, [&] { show_panel(ui, panel); });
      }
    });
  }

  void show_panel(Ui& ui, Data& panel) {
    ++panel.runs;
    const bool first = &panel == data.data();
    semantics(ui, {.name = first ? "A" : "B"});
    if (command(ui, {.shortcut = first ? Key::F2 : Key::F3})) ++panel.commands;
    scroll_area(ui, "Area", {}, [&] {
      label(ui, std::to_string(panel.commands) + " commands, in words that wrap",
            {.overflow = Overflow::Wrap});
      checkbox(ui, "Flag", panel.flag);
      // The slider edits the same number, so this version must follow it.
      region(ui, {.width = grow()}, std::bit_cast<std::uint64_t>(panel.number),
             [&] { number_field(ui, "Number", panel.number); });
      text_field(ui, "Text", panel.text);
      icon_button(ui, Icon::Add, "Add");
      menu(ui, "Menu", {}, [&] { panel.flag = panel.flag != menu_item(ui, "Toggle"); });
      section(ui, "More", {}, [&] { slider(ui, "Slider", panel.number); });
    });
  }
};

}  // namespace

TEST_CASE("a region runs only for its version, the theme, the scale or its own input") {
  Panels p(true);
  const auto runs_after = [&](auto action) {
    const std::array before{p.data[0].runs, p.data[1].runs};
    action();
    p.h.settle();
    return std::pair{p.data[0].runs > before[0], p.data[1].runs > before[1]};
  };
  CHECK(runs_after([] {}) == std::pair{false, false});
  CHECK(runs_after([&] { p.h.click("A/Flag"); }) == std::pair{true, false});
  CHECK(runs_after([] {}) == std::pair{false, false});
  CHECK(p.h.focused().name == "Flag");
  CHECK(runs_after([&] { ++p.data[1].version; }) == std::pair{false, true});
  CHECK(runs_after([&] { p.h.context().set_theme(light_theme()); }) == std::pair{true, true});
  CHECK(runs_after([&] { p.h.set_scale(2); }) == std::pair{true, true});
}

TEST_CASE("a replay keeps its shortcuts, state and capture") {
  Panels p(true);
  p.h.key("f3");
  CHECK(p.data[1].commands == 1);
  p.h.wheel("A/Flag", {0, -0.25});
  const float scrolled = p.h.rect("A/Flag").y;
  p.h.drag_by("B/Number", {10, 0}, {.release = false});
  const int runs = p.data[1].runs;
  for (int frame = 0; frame < 3; ++frame) p.h.frame();
  CHECK(p.data[1].runs == runs);
  p.h.move_by({10, 0});
  p.h.release();
  CHECK(p.data[1].number == Approx(1.2));
  p.h.hover("A/Flag");
  CHECK(p.h.rect("A/Flag").y == scrolled);
  CHECK(scrolled < p.h.rect("B/Flag").y);
}

TEST_CASE("under random input, regions show exactly what plain boxes do") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Panels plain(false);
    Panels kept(true);
    Panels checked(true, true);
    std::mt19937 random(seed);
    for (int step = 0; step < 150; ++step) {
      CAPTURE(seed, step);
      const auto kind = random() % 12;
      const Vec2d point{static_cast<double>(random() % 400), static_cast<double>(random() % 200)};
      const auto keys =
          std::to_array<Chord>({"tab", "enter", "escape", "f2", "f3", "7", "down", "space"});
      const Chord key = keys[random() % keys.size()];
      for (Panels* p : {&plain, &kept, &checked}) {
        switch (kind) {
          case 0: p->h.press(); break;
          case 1: p->h.release(); break;
          case 2: p->h.click(point); break;
          case 3: p->h.wheel({0, point.x < 200 ? 0.3 : -0.3}); break;
          case 4: p->h.advance(Seconds(0.6)); break;
          case 5: p->top = static_cast<float>(point.y / 5); break;
          case 6: p->h.resize({300 + point.x / 4, 300}); break;
          case 7:
          case 8: p->h.key(key); break;
          default: p->h.move(point); break;
        }
        p->h.settle();
      }
      REQUIRE(kept.h.dump() == plain.h.dump());
      REQUIRE(kept.h.output().frame.ui.quads.size() == plain.h.output().frame.ui.quads.size());
      REQUIRE(kept.h.output().frame.ui.shapes == plain.h.output().frame.ui.shapes);
    }
    CHECK(kept.data[0].runs < plain.data[0].runs);
  }
}

TEST_CASE("the checking mode reports a region whose version missed a change") {
  std::string text = "old";
  Color color = rgb(1);
  Harness h(
      [&](Ui& ui) {
        retained(ui, {}, 0, [&] {
          paint(
              ui, [](Painter& painter, Color fill) { painter.fill(painter.rect(), fill); }, color);
          label(ui, text);
        });
      },
      {.context = {.check_retained = true}, .collect_diagnostics = true});
  h.frame();
  CHECK(h.take_diagnostics().empty());
  SECTION("in its text") { text = "new"; }
  SECTION("in its painting") { color = rgb(2); }
  h.frame();
  CHECK(contains(to_string(h.take_diagnostics().at(0)), "retained_test.cpp"));
}

}  // namespace zui::test
