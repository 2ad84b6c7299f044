#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/tree_table.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

using Widths = std::vector<float>;

constexpr std::string_view long_text = "A rather long piece of text in a cell";

/// The width of a cell that just holds the text.
float width_for(std::string_view text) {
  float width = 0;
  const Harness measuring([&](Ui& ui) { width = measure_text(ui, text).x; });
  return std::ceil(width + 16);
}

TEST_CASE("stretching columns share the spare width by weight, down to their own") {
  Grid grid({{.name = "A", .width = 50, .stretch = 1},
             {.name = "B", .width = 100},
             {.name = "C", .width = 60, .stretch = 2}});
  CHECK(grid.widths() == Widths{100, 100, 200});
  CHECK(grid.harness.rect("r0/C") == Rect{200, 24, 200, 24});
  grid.harness.resize({501, 264});
  CHECK(grid.widths() == Widths{134, 100, 267});
  grid.harness.resize({220, 264});
  CHECK(grid.widths() == Widths{50, 100, 70});
  grid.harness.resize({150, 264});
  CHECK(grid.widths() == Widths{50, 100, 60});
  grid.layout.columns[1].hidden = true;
  grid.harness.resize({300, 264});
  CHECK(grid.widths() == Widths{100, 200});
  grid.columns[0].stretch = std::numeric_limits<float>::quiet_NaN();
  grid.columns[2].stretch = std::numeric_limits<float>::infinity();
  grid.harness.settle();
  CHECK(grid.widths() == Widths{50, 250});
}

TEST_CASE("an edge follows the pointer past a stretching column, which then fills the table") {
  Grid grid({{.name = "A", .stretch = 1}, {.name = "B", .width = 80}, {.name = "C", .width = 80}});
  grid.harness.drag_by("B width", {-30, 0}, {.release = false});
  CHECK(grid.widths() == Widths{240, 50, 80});
  grid.harness.release();
  CHECK(grid.widths() == Widths{270, 50, 80});
  grid.harness.drag_by("A width", {-70, 0}, {.release = false});
  grid.harness.key("escape");
  grid.harness.release();
  CHECK(grid.widths() == Widths{270, 50, 80});
  grid.harness.drag_by("A width", {-70, 0});
  grid.harness.resize({600, 264});
  CHECK(grid.widths() == Widths{200, 50, 80});
}

TEST_CASE("a stretched table gives its width back to a parent that fits its content") {
  const std::vector<TableColumn> columns{{.name = "A", .width = 300, .stretch = 1}};
  TableLayout layout;
  float beside = 500;
  Harness harness([&](Ui& ui) {
    column(ui, [&] {
      box(ui, {.width = beside});
      table(ui, "Table", 0, columns, layout, {});
    });
  });
  CHECK(harness.rect(header("A")).width == 500);
  beside = 0;
  harness.settle();
  CHECK(harness.rect(header("A")).width == 300);
}

TEST_CASE("a double-click, a key or the menu fits a column, also to rows out of view") {
  Grid grid({{.name = "A"}, {.name = "B"}});
  grid.put(90, 0, std::string(long_text));
  SECTION("double-click") { grid.harness.double_click("A width"); }
  SECTION("key") {
    grid.harness.click(header("A"));
    grid.harness.key("shift+home");
  }
  SECTION("menu") {
    grid.harness.click(header("A"), PointerButton::Right);
    grid.harness.click("Fit column");
  }
  CHECK(grid.widths() == Widths{width_for(long_text), 120});

  grid.cell = [](Ui& ui, const TableCell& at) {
    box(ui, {.width = at.column == 0 ? 50.0F : 70.0F});
    return true;
  };
  grid.harness.click(header("A"), PointerButton::Right);
  grid.harness.click("Fit all columns");
  CHECK(grid.widths() == Widths{66, 86});
}

TEST_CASE("a fitting column is right in its first frame, and widens for rows that scroll in") {
  const std::vector<TableColumn> columns{{.name = "A", .fit = true}};
  TableLayout layout;
  ListOptions options;
  const auto body = [&](Ui& ui) {
    const auto cell = [&](const TableCell& at) {
      box(ui, {.width = at.row == 5000 ? 200.0F : at.row == 50 ? 100.0F : 10.0F});
    };
    table(ui, "Table", 10'000, columns, layout, options, {.cell = cell});
  };
  Harness harness(body, {.settle = false});
  harness.frame();
  CHECK(harness.rect(header("A")).width == 116);
  for (const RowIndex row : {5000, 0}) {
    options.reveal = row;
    harness.frame();
    CHECK(harness.rect(header("A")).width == 216);
  }
  harness.double_click("A width");
  CHECK(harness.rect(header("A")).width == 116);
  CHECK(layout.columns[0].width == 0);
}

TEST_CASE("frozen columns come first and stay while the others scroll under them") {
  Grid grid({{.name = "A", .width = 200},
             {.name = "B", .width = 100, .frozen = true},
             {.name = "C", .width = 200},
             {.name = "D", .width = 200}});
  CHECK(names_of(grid.harness, Role::ColumnHeader) == Words{"B", "A", "C", "D"});
  grid.harness.wheel("Table", {-1, 0});
  CHECK(grid.harness.rect(header("B")).x == 0);
  CHECK(grid.harness.rect("r0/B").x == 0);
  CHECK(grid.harness.rect(header("A")).x == 28);
  CHECK(grid.harness.find("r0/A").visible == Rect{100, 24, 128, 24});

  grid.harness.click(Vec2d{50, 12});
  CHECK(grid.layout.sort == TableSort{1});
  grid.harness.key("ctrl+right");
  grid.harness.drag(Vec2d{50, 12}, Vec2d{380, 12});
  CHECK(grid.layout.columns.front().column == 1);
  grid.harness.key("end");
  CHECK(grid.harness.rect(header("D")).right() == 400);
  grid.harness.key("home");
  CHECK(grid.harness.rect(header("D")).right() == 400);
  grid.harness.key("right");
  CHECK(grid.harness.rect(header("A")).x == 100);
  grid.harness.drag_by("B width", {20, 0});
  CHECK(grid.harness.rect("r0/A").x == 120);
}

TEST_CASE("past frozen columns, cells still set a measured row's height, and Tab reveals them") {
  Grid grid(
      {{.name = "A", .frozen = true}, {.name = "B", .width = 250}, {.name = "C", .width = 250}}, 3,
      {.measure_rows = true});
  grid.cell = [](Ui& ui, const TableCell& at) {
    if (at.column > 0) button(ui, "Go", {.width = grow()});
    if (at.column == 2) box(ui, {.height = 50});
    return at.column > 0;
  };
  grid.harness.click(row_named("r0"));
  CHECK(grid.harness.rect("r0/A").height == 58);
  grid.harness.click("r0/B/Go");
  for (const char* next : {"r0/C/Go", "r1/B/Go"}) {
    grid.harness.key("tab");
    const SemanticNode go = grid.harness.find(next);
    CHECK((go.focused && go.visible == go.rect));
  }
}

TEST_CASE("frozen columns that are wider than the table leave the others within reach") {
  Grid grid({{.name = "A", .width = 500, .frozen = true}, {.name = "B", .width = 90}});
  grid.harness.wheel("Table", {-100, 0});
  CHECK(grid.harness.find("r0/B").visible == Rect{310, 24, 90, 24});
}

TEST_CASE("Shift adds a column to the sort, reverses it and takes it out, if the table allows") {
  Grid grid({{.name = "A"}, {.name = "B"}, {.name = "C"}}, 5, {.multi_sort = true});
  using Sorts = std::vector<TableSort>;
  grid.harness.click(header("B"));
  click_with(grid.harness, Key::Shift, header("A"));
  click_with(grid.harness, Key::Shift, header("C"));
  grid.harness.key("shift+enter");
  CHECK(grid.layout.sort == TableSort{1});
  CHECK(grid.layout.then_by == Sorts{{0}, {2, true}});
  CHECK(grid.harness.value(header("C")) == "descending 3");
  CHECK(sorts_before(grid.layout, [](std::size_t column) { return column <=> column / 2; }) ==
        false);
  CHECK(sorts_before(grid.layout, [](std::size_t column) { return column / 2 <=> 0U; }));
  click_with(grid.harness, Key::Shift, header("B"));
  click_with(grid.harness, Key::Shift, header("B"));
  CHECK(grid.layout.sort == TableSort{0});
  CHECK(grid.layout.then_by == Sorts{{2, true}});
  grid.harness.click(header("C"));
  CHECK(grid.layout.then_by.empty());
  CHECK(grid.sorts == 7);

  grid.options.multi_sort = false;
  click_with(grid.harness, Key::Shift, header("A"));
  CHECK(grid.layout.sort == TableSort{0});
  CHECK(grid.layout.then_by.empty());
}

TEST_CASE("stripes stay with their rows") {
  Grid grid({{.name = "A"}});
  grid.cell = [](Ui&, const TableCell&) { return true; };
  const auto fills = [&](std::string_view name) {
    return grid.harness.draw_list(row_named(name)).quads.size();
  };
  grid.harness.settle();
  CHECK(fills("r5") == 0);
  grid.options.striped = true;
  grid.harness.wheel("Table", {0, -1});
  grid.harness.move({-1, -1});
  CHECK(fills("r4") == 0);
  CHECK(fills("r5") == 1);
}

TEST_CASE("only a cell or a header that is cut off has a tooltip, unless it has its own") {
  Grid grid({{.name = "A"}, {.name = long_text}, {.name = "C", .frozen = GENERATE(false, true)}});
  grid.cell = [](Ui& ui, const TableCell& at) {
    if (at.row == 1 || at.row == 3) cell_text(ui, at, long_text);
    if (at.row == 2) label(ui, long_text);
    if (at.row == 3) tooltip(ui, "Own");
    return at.row > 0;
  };
  const auto tooltips_of = [&](const Query& query) {
    grid.harness.hover(query);
    grid.harness.advance(Seconds(1));
    return names_of(grid.harness, Role::Tooltip);
  };
  const Words whole{std::string(long_text)};
  CHECK(tooltips_of("r0/A").empty());
  CHECK(tooltips_of("r1/A") == whole);
  CHECK(tooltips_of("r1/C") == whole);
  CHECK(tooltips_of("r2/A") == whole);
  CHECK(tooltips_of("r3/A") == Words{"Own"});
  CHECK(tooltips_of(header("A")).empty());
  CHECK(tooltips_of(header(long_text)) == whole);
}

/// Nodes 1 and 2, where node N has the children 10 N + 1 and 10 N + 2, to a depth of three.
struct Digits final : TreeModel {
  static RowIndex number(TreeKey node) { return static_cast<RowIndex>(node); }
  std::uint64_t revision() const override { return 0; }
  RowIndex child_count(TreeKey parent) const override { return number(parent) < 100 ? 2 : 0; }
  TreeKey child(TreeKey parent, RowIndex index) const override {
    return static_cast<TreeKey>(10 * number(parent) + index + 1);
  }
  std::optional<TreePlace> place(TreeKey node) const override {
    return TreePlace{static_cast<TreeKey>(number(node) / 10), number(node) % 10 - 1};
  }
  ListItem item(TreeKey node) const override {
    return {.text = 'n' + std::to_string(number(node)), .selected = selected.contains(node)};
  }
  std::set<TreeKey> selected;
};

TEST_CASE("a tree table expands, selects, finds and copies by node, and a collapse ends an edit") {
  const std::vector<TableColumn> columns{{.name = "Name", .fit = true}, {.name = "Value"}};
  Digits model;
  ExpandedNodes expanded;
  TableLayout layout;
  std::vector<int> values(300);
  Harness harness([&](Ui& ui) {
    const auto cell = [&](const TreeCell& at) {
      if (at.column == 0) return cell_text(ui, at, model.item(at.node).text);
      number_field(ui, "Amount", values.at(static_cast<std::size_t>(at.node)),
                   {.label = LabelPlace::Hidden});
    };
    const auto asked = tree_table(ui, "Tree", model, expanded, columns, layout, {}, cell);
    if (asked.action == SelectAction::Replace)
      model.selected = {asked.nodes.begin(), asked.nodes.end()};
  });
  harness.click("n1/Expand");
  harness.click("n12/Name");
  harness.key("right");
  CHECK(names_of(harness, Role::Row) == Words{"n1", "n11", "n12", "n121", "n122", "n2"});
  CHECK(harness.find(row_named("n12")).expanded == true);
  CHECK_FALSE(harness.find(row_named("n121")).expanded);
  CHECK(harness.rect("n12/Collapse").x - harness.rect("n1/Collapse").x == 16);
  CHECK_FALSE(harness.texts("n121/Name").back().cut_off);

  harness.type("n122");
  harness.key("shift+down");
  harness.key("ctrl+c");
  CHECK(harness.clipboard().text() == "n122\t0\nn2\t0\n");

  harness.click("n121/Amount");
  harness.type("42");
  expanded.set(TreeKey{1}, false);
  harness.settle();
  CHECK(values[121] == 42);
  CHECK(names_of(harness, Role::Row) == Words{"n1", "n2"});
  harness.click(Vec2d{300, 400});
  CHECK(model.selected.empty());
}

}  // namespace
}  // namespace zui::test
