// How panels and their tabs look, their least sizes, and what a resting drag opens.

#include <zui/testing/audit.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/tabs.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

bool paints(Harness& ui, const Query& query, Color color) {
  const DrawList list = ui.draw_list(query);
  return std::ranges::count(list.quads, color, &Quad::color) != 0;
}

DockLayout limited_layout() {
  return {dock_row({dock_tabs({"Left", "Other"}, Size(300).at_least(250)), dock_tabs({"Main"})})};
}

struct Space {
  void show(Ui& u) {
    text_field(u, "Outside", text);
    const auto source = [&] {
      named(u, "Source", {.width = 50, .height = 50},
            [&] { drag_source(u, interact(u), {}, [] { return 1; }); });
    };
    const auto target = [&] {
      named(u, "Target", {.width = grow(), .height = grow()},
            [&] { dropped += drop_target<int>(u) ? 1 : 0; });
    };
    dock_space(u, layout,
               {{"Left", source},
                {.name = "Other", .body = target, .unsaved = unsaved},
                {"Main", [&] { button(u, "Go"); }}});
  }
  std::string accented() {
    std::string names;
    for (const std::string_view name : {"Left", "Other", "Main"}) {
      if (paints(ui, tab(name), Theme().focus_ring)) names += name;
    }
    return names;
  }

  DockLayout layout = limited_layout();
  std::string text;
  bool unsaved = false;
  int dropped = 0;
  Harness ui{[this](Ui& u) { show(u); }};
};

/// Node N has the one child N + 1, down to 3.
struct Chain final : TreeModel {
  static std::uint64_t number(TreeKey node) { return static_cast<std::uint64_t>(node); }
  std::uint64_t revision() const override { return 0; }
  RowIndex child_count(TreeKey node) const override { return number(node) < 3 ? 1 : 0; }
  TreeKey child(TreeKey node, RowIndex /*index*/) const override {
    return TreeKey{number(node) + 1};
  }
  std::optional<TreePlace> place(TreeKey node) const override {
    return {{TreeKey{number(node) - 1}}};
  }
  ListItem item(TreeKey node) const override { return {.text = std::to_string(number(node))}; }
};

}  // namespace

TEST_CASE_METHOD(Space, "a panel keeps its least size under a divider and in a small window") {
  ui.drag_by("Divider right of Left", {-200, 0});
  CHECK(ui.rect(panel("Left")).width == 250);
  ui.drag_by("Divider right of Left", {80, 0});
  ui.drag_by("Divider right of Left", {-200, 0});
  CHECK(ui.rect(panel("Left")).width == 250);
  ui.resize({360, 300});
  CHECK(ui.rect(panel("Left")).width == 250);
  ui.resize({200, 300});
  CHECK(ui.rect(panel("Main")).right() == 200);
}

TEST_CASE_METHOD(Space, "a least size goes with its panel") {
  dock_panel(layout, "Other", DockSide::Right);
  ui.settle();
  ui.drag_by("Divider right of Main", {200, 0});
  CHECK(ui.rect(panel("Other")).width == 250);
}

TEST_CASE("least sizes are stored, and the program's own win over a stored layout's") {
  const DockLayout nested{
      dock_row({dock_row({dock_tabs({"A"}), dock_tabs({"B"})}, grow().at_least(500)),
                dock_column({dock_tabs({"C"}, Size(90).at_least(80)), dock_tabs({"D"})})})};
  CHECK(parse_dock_layout(to_string(nested)).value() == nested);
  DockLayout stored{
      dock_row({dock_tabs({"Left", "Other"}, 300), dock_tabs({"Main"}, grow().at_least(9))})};
  add_missing_panels(stored, limited_layout());
  CHECK(stored == limited_layout());
}

TEST_CASE_METHOD(Space, "only the tab of the focused panel has the accent") {
  CHECK(accented().empty());
  ui.click("Go");
  CHECK(accented() == "Main");
  ui.click(tab("Other"));
  CHECK(accented() == "Other");
  ui.click(tab("Other"), PointerButton::Right);
  CHECK(accented() == "Other");
  ui.key("escape");
  ui.click("Outside");
  CHECK(accented().empty());
}

TEST_CASE_METHOD(Space, "a tab with unsaved changes has a mark, and says so") {
  const std::size_t quads = ui.draw_list(tab("Other")).quads.size();
  CHECK(ui.value(tab("Other")).empty());
  unsaved = true;
  ui.settle();
  CHECK(ui.value(tab("Other")) == "unsaved changes");
  CHECK(ui.draw_list(tab("Other")).quads.size() == quads + 1);
  CHECK_FALSE(ui.texts(tab("Other")).front().cut_off);
}

TEST_CASE_METHOD(Space, "a docked tab opens when a drag rests on it, but not when one crosses it") {
  ui.drag("Source", tab("Other"), {.release = false});
  ui.advance(Seconds(0.4));
  ui.hover("Go");
  ui.advance(Seconds(1));
  ui.hover(tab("Other"));
  ui.advance(Seconds(0.4));
  CHECK_FALSE(ui.exists("Target"));
  ui.advance(Seconds(0.3));
  ui.hover("Target");
  ui.release();
  CHECK(dropped == 1);
}

TEST_CASE("a resting drag opens pages and tree nodes, but not its own or a disabled one") {
  const Chain chain;
  ExpandedNodes expanded;
  std::size_t active = 0;
  Harness ui([&](Ui& u) {
    named(u, "Source", {.width = 50, .height = 50},
          [&] { drag_source(u, interact(u), {}, [] { return 1; }); });
    tabs(u, "Pages", active,
         {{"A", [] {}}, {"B", [] {}}, {.title = "C", .body = [] {}, .disabled = true}});
    tree(u, "Chain", chain, expanded, {},
         [&](const TreeRow& row) { drag_source(u, row.response, {}, [] { return 2; }); });
  });
  ui.hover("1");
  ui.advance(Seconds(1));
  ui.drag_by("1", {20, 0}, {.release = false});
  ui.advance(Seconds(1));
  ui.release();
  CHECK(expanded.nodes().empty());
  ui.drag("Source", "1", {.release = false});
  for (const std::string_view name : {"1", "2", "B", "C"}) {
    ui.move(ui.rect(name).center().as<double>());
    ui.advance(Seconds(0.7));
  }
  CHECK(ui.exists("3"));
  CHECK(active == 1);
  CHECK_FALSE(ui.output().next_frame);
}

TEST_CASE("bare widgets keep away from a panel's edge, and other content reaches it") {
  DockLayout layout;
  std::function<void(Ui&)> body = [](Ui&) {};
  Harness ui([&](Ui& u) { dock_space(u, layout, {{"Panel", [&] { body(u); }}}); });
  std::string text;
  std::size_t choice = 0;
  const auto list = [](Ui& u) {
    list_box(u, "List", 3, {}, [](RowIndex) { return ListItem{"Row"}; });
  };
  const auto margins = [&](std::function<void(Ui&)> content, const Query& query) {
    body = std::move(content);
    ui.settle();
    const Rect outer = ui.rect(panel("Panel"));
    const Rect inner = ui.rect(query);
    return std::array{inner.x - outer.x, inner.y - outer.y, outer.right() - inner.right()};
  };
  using Margins = std::array<float, 3>;
  const auto field = [&](Ui& u) { text_field(u, "Field", text, {.label = LabelPlace::Inside}); };
  CHECK(margins(field, "Field") == Margins{12, 12, 12});
  CHECK(margins([&](Ui& u) { text_field(u, "Field", text); }, "Field")[2] == 12);
  CHECK(margins(
            [&](Ui& u) {
              row(u, [&] {
                spacer(u);
                button(u, "Go");
              });
            },
            "Go")[0] == 12);
  CHECK(margins([&](Ui& u) { retained(u, 0, [&] { label(u, "Hi"); }); }, "Hi")[0] == 12);
  CHECK(margins(
            [&](Ui& u) { segmented(u, "Mode", choice, {"A", "B"}, {.label = LabelPlace::Hidden}); },
            "Mode")[0] == 12);
  CHECK(margins([&](Ui& u) { column(u, {.width = grow(), .padding = 5}, [&] { field(u); }); },
                "Field") == Margins{5, 5, 5});
  float number = 0;
  bool flag = false;
  CHECK(margins([&](Ui& u) { slider(u, "It", number); }, "It")[2] == 12);
  CHECK(margins([&](Ui& u) { combo(u, "It", choice, {"A"}); }, "It")[2] == 12);
  CHECK(margins([&](Ui& u) { checkbox(u, "It", flag); }, "It")[0] == 12);
  CHECK(margins([&](Ui& u) { text_area(u, "It", text); }, "It")[2] == 12);
  CHECK(margins([&](Ui& u) { section(u, "It", {}, [] {}); }, {Role::Section, "It"})[0] == 12);
  CHECK(margins(list, "List") == Margins{});
  CHECK(margins([&](Ui& u) { scroll_area(u, "Area", {}, [&] { field(u); }); }, "Area") ==
        Margins{});

  const auto mixed = [&](Ui& u) {
    field(u);
    list(u);
  };
  CHECK(margins(mixed, "Field") == Margins{12, 12, 12});
  CHECK(margins(mixed, "List") == Margins{0, 36, 0});
  CHECK(ui.rect("List").bottom() == ui.rect(panel("Panel")).bottom());
}

TEST_CASE("a floating panel's edge and a scroll bar have 3:1 contrast in every theme") {
  const Theme theme = GENERATE(dark_theme(), light_theme(), high_contrast_theme());
  DockLayout layout{dock_tabs({"Under"}), {{dock_tabs({"Over"}), {100, 100, 300, 200}}}};
  Harness ui(
      [&](Ui& u) {
        const auto tall = [&] { scroll_area(u, "Area", {}, [&] { box(u, {.height = 900}); }); };
        dock_space(u, layout, {{"Under", [] {}}, {"Over", tall}});
      },
      {.context = {.theme = theme}});
  // The edge is painted last.
  const Quad edge = ui.output().frame.ui.quads.back();
  CHECK(edge.width == 300);
  CHECK(testing::contrast_ratio(edge.color, theme.panel) >= 3);
  const DrawList bar = ui.draw_list("Vertical scroll bar");
  REQUIRE(bar.quads.size() == 2);
  CHECK(bar.quads[0].color.a == 255);
  CHECK(bar.quads[1].color.a == 255);
  CHECK(testing::contrast_ratio(bar.quads[0].color, bar.quads[1].color) >= 3);
}

}  // namespace zui::test
