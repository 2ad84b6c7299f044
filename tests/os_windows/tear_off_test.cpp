#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/testing/monkey.hpp>
#include <zui/ui/widgets.hpp>

#include "dock/support.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;

const Names panel_names{"Outliner", "History", "Messages", "Scene", "Inspector", "Grid"};

/// Each panel has a count as state of its own, and a retained region.
struct Workspace {
  explicit Workspace(DockLayout first = editor_layout(), testing::HarnessOptions options = {})
      : layout(std::move(first)), h([this](Ui& ui) { show(ui); }, sized(std::move(options))) {}

  static testing::HarnessOptions sized(testing::HarnessOptions options) {
    options.size = {1000, 600};
    return options;
  }

  void show(Ui& ui) {
    std::vector<DockPanel> panels;
    panels.reserve(panel_names.size());
    for (const std::string& name : panel_names) {
      panels.push_back({name, [&ui] {
                          int& count = state<int>(ui);
                          if (button(ui, "More")) ++count;
                          label(ui, "Count " + std::to_string(count));
                          retained(ui, 1, [&] { label(ui, "Cached"); });
                        }});
    }
    dock_space(ui, layout, panels);
  }

  void choose(std::string_view name, std::initializer_list<std::string_view> items) {
    h.click(tab(name), PointerButton::Right);
    for (const std::string_view item : items) h.click({Role::MenuItem, item});
  }
  void drag_tab(std::string_view name, Vec2d to) { h.drag(h.point_on(tab(name)), to); }

  DockLayout layout;
  testing::Harness h;
};

}  // namespace

TEST_CASE("a tab that is dragged out of the window takes its panel and its state along") {
  Workspace w;
  w.h.click("Inspector/More");
  const Id more = w.h.find("Inspector/More").id;
  const Vec2 grip = w.h.rect(tab("Inspector")).size() * 0.5F;
  w.drag_tab("Inspector", {1300, 200});
  CHECK(w.h.windows() == Names{"ZUI", "Inspector"});
  CHECK(!w.h.exists(panel("Inspector")));

  w.h.window("Inspector");
  CHECK(w.h.exists("Count 1"));
  CHECK(w.h.find("More").id == more);
  CHECK(w.h.focused().name == "Inspector");
  const Vec2 held =
      w.h.driver().window().position->as<float>() + w.h.rect(tab("Inspector")).origin() + grip;
  CHECK(std::abs(held.x - 1300) <= 1);
  CHECK(std::abs(held.y - 200) <= 1);

  const float cached = w.h.texts("Cached").at(0).ink.as<float>().width;
  w.h.set_scale(2);
  w.h.click("More");
  CHECK(w.h.texts("Cached").at(0).ink.as<float>().width > 1.8F * cached);

  // Back, to the strip of another group.
  w.h.window("ZUI");
  const Vec2d strip = w.h.point_on(tab("Scene")) + Vec2d{100, 0};
  w.h.window("Inspector");
  w.drag_tab("Inspector", (strip - w.h.driver().window().position->as<double>()) * 0.5);
  CHECK(w.h.windows() == Names{"ZUI"});
  CHECK(w.h.exists("Inspector/Count 2"));
  CHECK(w.h.texts("Inspector/Cached").at(0).ink.as<float>().width == cached);
  DockLayout expected = editor_layout();
  dock_panel(expected, "Inspector", DockSide::Center, "Scene");
  CHECK(w.layout == expected);
}

TEST_CASE("closing a torn-off window docks its panels where they were") {
  const std::string name = GENERATE(from_range(panel_names));
  Workspace w;
  w.choose(name, {"New window"});
  w.h.window(name);
  w.h.click("More");
  w.h.close_window();
  DockLayout expected = editor_layout();
  show_panel(expected, name);
  CHECK(w.layout == expected);
  CHECK(w.h.exists(name + "/Count 1"));
}

TEST_CASE("a torn-off window takes more tabs, and stays the same window") {
  Workspace w;
  w.drag_tab("Outliner", {1200, 100});
  const Id window = w.h.driver().windows()[1].id;
  w.drag_tab("Scene", {1350, 300});
  CHECK(w.h.windows() == Names{"ZUI", "Scene"});
  CHECK(w.h.driver().windows()[1].id == window);
  w.h.window("Scene");
  w.drag_tab("Scene", {150, 200});
  CHECK(w.h.windows() == Names{"ZUI", "Scene"});
  w.drag_tab("Scene", {900, 50});
  CHECK(w.h.windows() == Names{"ZUI", "Outliner", "Scene"});

  // The only tab takes its window along.
  const PixelVec before = *w.h.driver().window().position;
  w.h.drag_by(tab("Outliner"), {0, 900});
  CHECK(w.h.driver().window().position == before + PixelVec{0, 900});
  w.h.play("close\nwindow Scene\nclose");
  CHECK(w.layout == editor_layout());
}

TEST_CASE("a tab reaches a torn-off window that lies over the main one") {
  DockLayout layout = editor_layout();
  tear_off_panel(layout, "Inspector", {{300, 300}, PixelVec{400, 200}});
  Workspace w(layout);
  w.drag_tab("Outliner", {500, 300});
  CHECK(w.h.windows() == Names{"ZUI", "Outliner"});
  CHECK(w.layout.windows.at(0).group.tabs.size() == 2);
}

TEST_CASE("a space whose panels are all torn off says so, and takes them back") {
  const std::string note = "Every panel is in another window";
  DockLayout layout = editor_layout();
  for (const std::string& name : panel_names) {
    CHECK(!Workspace(layout).h.exists(note));
    tear_off_panel(layout, name);
  }
  Workspace w(layout);
  CHECK(w.h.exists(note));
  if (GENERATE(true, false)) {
    w.h.click("Dock all panels");
    CHECK(w.h.windows() == Names{"ZUI"});
    CHECK(w.h.rect(panel("Outliner")).x == 0);
    CHECK(w.h.rect(panel("Scene")) == Workspace().h.rect(panel("Scene")));
  } else {
    w.h.play("window Scene\nmove to Scene\npress\nwindow ZUI\nmove 200 150\nrelease");
    CHECK(w.h.rect(panel("Scene")).width == 1000);
  }
  CHECK(!w.h.exists(note));
}

TEST_CASE("a layout stores that a torn-off window is maximised") {
  DockLayout layout = editor_layout();
  const std::optional<PixelVec> position =
      GENERATE(std::optional(PixelVec{5, 6}), std::optional<PixelVec>());
  tear_off_panel(layout, "Scene", {{300, 200}, position, true});
  Workspace w(parse_dock_layout(to_string(layout)).value());
  CHECK(w.layout == layout);
  w.h.play("window Scene\nresize 400 300");
  CHECK(!w.layout.windows.at(0).placement->maximized);
}

TEST_CASE("with no positions, the menu does it all") {
  Workspace w;
  w.h.play("position unknown");
  w.choose("Inspector", {"New window"});
  w.choose("Outliner", {"Move to", "Beside Inspector", "As a tab"});
  CHECK(w.h.windows() == Names{"ZUI", "Outliner"});
  CHECK(!w.layout.windows.at(0).placement->position);
  w.h.window("Outliner");
  w.choose("Outliner", {"Move to", "Left edge"});
  const DockLayout before = w.layout;
  w.drag_tab("Inspector", {-300, 50});
  CHECK(w.layout == before);
  w.choose("Inspector", {"Move to", "Beside Grid", "As a tab"});
  CHECK(w.h.windows() == Names{"ZUI"});
  CHECK(w.h.exists(panel("Inspector")));
  CHECK(w.h.rect(panel("Outliner")).x == 0);
}

TEST_CASE("torn-off windows come back from a stored layout, and float where there can be none") {
  Workspace w;
  w.choose("Outliner", {"New window"});
  w.h.play("window Outliner\nresize 333 444\nposition -1500 20");
  const std::string text = to_string(w.layout);
  CHECK(text.starts_with("zui-dock-layout 2\n"));
  const DockLayout stored = parse_dock_layout(text).value();
  CHECK(stored == w.layout);

  Workspace again(stored);
  again.h.window("Outliner");
  CHECK(again.h.tree().rect.size() == Vec2{333, 444});
  CHECK(again.h.driver().window().position == PixelVec{-1500, 20});
  again.h.close_window();
  CHECK(again.layout == editor_layout());

  Workspace browser(stored, {.can_open_windows = false});
  CHECK(browser.h.exists(panel("Outliner")));
  browser.h.click(tab("Scene"), PointerButton::Right);
  CHECK(!browser.h.exists("New window"));
  CHECK(browser.layout == stored);
}

TEST_CASE("a layout that 0.1.0 wrote opens whole, and is written as it was") {
  std::ifstream file(ZUI_OLD_LAYOUT, std::ios::binary);
  const std::string text{std::istreambuf_iterator<char>(file), {}};
  REQUIRE(text.starts_with("zui-dock-layout 1\n"));
  DockLayout layout = parse_dock_layout(text).value();
  CHECK(to_string(layout) == text);
  tear_off_panel(layout, "Scene");
  Workspace w(parse_dock_layout(to_string(layout)).value());
  w.h.play("window Scene\nclose");
  CHECK(to_string(w.layout) == text);
}

TEST_CASE("no sequence of moves between windows loses a panel or its state") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  const auto any = [&](const Names& names) { return names[random() % names.size()]; };
  Workspace w;
  const auto go_to = [&](const std::string& name) {
    show_panel(w.layout, name);
    w.h.settle();
    for (std::size_t index = 0; index < w.h.windows().size(); ++index) {
      w.h.window('@' + std::to_string(index));
      if (w.h.exists(panel(name))) return;
    }
    FAIL(name << " is in no window");
  };
  for (const std::string& name : panel_names) {
    go_to(name);
    w.h.click(name + "/More");
  }
  for (int step = 0; step < 40; ++step) {
    const std::string name = any(panel_names);
    go_to(name);
    CHECK(w.h.exists(name + "/Count 1"));
    switch (random() % 4) {
      case 0: dock_panel(w.layout, name, DockSide::Center, any(panel_names)); break;
      case 1: close_panel(w.layout, name); break;
      case 2: tear_off_panel(w.layout, name); break;
      default:
        if (w.h.driver().window().id != Id::None) w.h.close_window();
    }
    w.h.settle();
    CHECK(parse_dock_layout(to_string(w.layout)).value() == w.layout);
  }
}

TEST_CASE("torn-off panels survive the monkey") {
  struct Data {
    DockLayout layout = editor_layout();
    std::array<std::string, 6> texts{};
    std::array<double, 6> numbers{};
    std::array<bool, 6> asking{};
  };
  const auto show = [](Ui& ui, Data& data) {
    std::vector<DockPanel> panels;
    panels.reserve(panel_names.size());
    for (std::size_t at = 0; at < panel_names.size(); ++at) {
      panels.push_back({panel_names[at], [&, at] {
                          text_field(ui, "Text", data.texts[at]);
                          number_field(ui, "Number", data.numbers[at]);
                          const Response ask = button(ui, "Ask");
                          drag_source(ui, ask, {.text = "Load"}, [] { return 1; });
                          data.asking[at] = data.asking[at] || ask.clicked;
                          modal(ui, "Question", data.asking[at], [&] {
                            if (button(ui, "Yes")) data.asking[at] = false;
                          });
                          if (const auto drop = drop_target<int>(ui))
                            data.numbers[at] = *drop.dropped;
                        }});
    }
    dock_space(ui, data.layout, panels);
  };
  const auto make = [&] {
    const auto data = std::make_shared<Data>();
    tear_off_panel(data->layout, "Inspector");
    tear_off_panel(data->layout, "Outliner", {.position = PixelVec{500, 300}});
    return testing::MonkeySubject{[=](Ui& ui) { show(ui, *data); }};
  };
  const std::string report =
      to_string(testing::run_monkey(make, {.seed = GENERATE(1U, 2U, 3U), .gestures = 300}));
  INFO(report);
  CHECK(report.empty());
}

}  // namespace zui::test
