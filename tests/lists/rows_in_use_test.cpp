// Rows out of view: edits in them, Tab through them, and bringing them back.

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/key_selection.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/text.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "../zui/fixture.hpp"

namespace zui::test {
namespace {

/// Items 1 to `count`, in an order that a test may change.
struct Items final : TreeModel {
  explicit Items(std::size_t count) : order(count), values(count + 1, 1) {
    std::iota(order.begin(), order.end(), 1);
  }

  std::size_t at(RowIndex row) const { return order[static_cast<std::size_t>(row)]; }
  RowIndex row_of(std::size_t id) const { return std::ranges::find(order, id) - order.begin(); }

  std::uint64_t revision() const override { return order.front(); }
  RowIndex child_count(TreeKey node) const override {
    return node == TreeKey::Root ? std::ssize(order) : 0;
  }
  TreeKey child(TreeKey, RowIndex row) const override { return TreeKey{at(row)}; }
  std::optional<TreePlace> place(TreeKey node) const override {
    return TreePlace{TreeKey::Root, row_of(static_cast<std::size_t>(node))};
  }
  ListItem item(TreeKey) const override { return {}; }

  std::vector<std::size_t> order;
  std::vector<int> values;
};

enum class Kind : std::uint8_t { List, Measured, Table, Grid, Tree };
constexpr std::array kinds{Kind::List, Kind::Measured, Kind::Table, Kind::Grid, Kind::Tree};

void show(Ui& ui, Kind kind, Items& items, FunctionRef<void(std::size_t)> content) {
  const auto key_of = [&](RowIndex row) { return RowKey{items.at(row)}; };
  const auto row_of = [&](RowKey key) {
    return std::optional(items.row_of(static_cast<std::size_t>(key)));
  };
  const Rows rows(std::ssize(items.order), key_of, row_of);
  const auto item = [](RowIndex) { return ListItem{}; };
  const std::array<TableColumn, 1> columns{{{.name = "Value"}}};
  if (kind == Kind::Table) {
    table(ui, "Rows", rows, columns, state<TableLayout>(ui), {},
          {item, [&](const TableCell& cell) { content(items.at(cell.row)); }});
  } else if (kind == Kind::Grid) {
    virtual_grid(ui, "Rows", rows, {}, item,
                 [&](const Tile& tile) { content(items.at(tile.index)); });
  } else if (kind == Kind::Tree) {
    tree(ui, "Rows", items, state<ExpandedNodes>(ui), {},
         [&](const TreeRow& row) { content(static_cast<std::size_t>(row.node)); });
  } else {
    virtual_list(ui, "Rows", rows, {.measure_rows = kind == Kind::Measured},
                 [&](RowIndex row) { content(items.at(row)); });
  }
}

std::string field(std::size_t id) { return "Field " + std::to_string(id); }

void number(Ui& ui, Items& items, std::size_t id) {
  number_field(ui, field(id), items.values[id], {.label = LabelPlace::Hidden});
}

bool in_view(const SemanticNode& node) { return node.visible.height >= node.rect.height - 1; }

const testing::HarnessOptions small{.size = {400, 240}};

}  // namespace

TEST_CASE("a field keeps its text and its drag out of view, wherever its row moves") {
  for (const Kind kind : kinds) {
    INFO(static_cast<int>(kind));
    Items items(200);
    Harness harness(
        [&](Ui& ui) { show(ui, kind, items, [&](std::size_t id) { number(ui, items, id); }); },
        small);
    harness.click(field(2));
    harness.type("4");
    harness.wheel({0, -10});
    CHECK(harness.find(field(2)).visible.empty());
    std::ranges::reverse(items.order);
    harness.settle();
    CHECK(harness.find(field(2)).visible.empty());
    harness.type("2");
    CHECK(in_view(harness.find(field(2))));
    harness.key("enter");
    CHECK(items.values[2] == 42);

    harness.drag_by(field(2), {10, 0}, {.release = false});
    harness.wheel({0, 10});
    CHECK(harness.find(field(2)).visible.empty());
    harness.move_by({10, 0});
    harness.release();
    CHECK(items.values[2] == 62);
    CHECK(std::ranges::count(items.values, 1) == 200);
  }
}

TEST_CASE("a row's popup stays open out of view, and the row goes once it is let go") {
  Items items(200);
  bool open = true;
  std::optional<RowIndex> reveal;
  Harness harness(
      [&](Ui& ui) {
        virtual_list(ui, "Rows", 200, {.reveal = std::exchange(reveal, {})}, [&](RowIndex row) {
          if (row != 0) return;
          label(ui, "First");
          popup(ui, "Options", open, {}, [&] { number(ui, items, 0); });
        });
      },
      small);
  harness.click(field(0));
  harness.type("42");
  reveal = 150;
  harness.settle();
  harness.key("enter");
  CHECK(items.values[0] == 42);
  harness.key("escape");
  CHECK_FALSE(harness.exists("First"));
}

TEST_CASE("Tab and Shift+Tab visit the fields of all rows in order") {
  for (const Kind kind : kinds) {
    for (const std::size_t stride : {1U, 25U}) {
      INFO(static_cast<int>(kind) << ", every " << stride);
      const std::size_t count = stride == 1 ? 30 : 201;
      Items items(count);
      Harness harness(
          [&](Ui& ui) {
            show(ui, kind, items, [&](std::size_t id) {
              label(ui, "Item");
              if ((id - 1) % stride == 0) number(ui, items, id);
            });
            button(ui, "After");
          },
          small);
      const auto step = [&](Chord key, std::size_t id) {
        harness.key(key);
        const SemanticNode focused = harness.focused();
        REQUIRE(focused.name == field(id));
        CHECK(in_view(focused));
      };
      harness.click("After");
      for (std::size_t id = count; id - 1 < count; id -= stride) step("shift+tab", id);
      harness.wheel("Rows", {0, -20});
      for (std::size_t id = 1 + stride; id <= count; id += stride) step("tab", id);
      harness.key("tab");
      CHECK(harness.focused().name == "After");
    }
  }
}

TEST_CASE("Tab reaches the cells that a table has scrolled out sideways") {
  std::array<int, 120> values{};
  TableLayout layout;
  const std::vector<TableColumn> columns(6, {.name = "Column", .width = 200});
  Harness harness(
      [&](Ui& ui) {
        const auto cell = [&](const TableCell& at) {
          const std::size_t id = static_cast<std::size_t>(at.row) * 6 + at.column;
          number_field(ui, field(id), values.at(id), {.label = LabelPlace::Hidden});
        };
        table(ui, "Rows", 20, columns, layout, {}, {[](RowIndex) { return ListItem{}; }, cell});
      },
      {.size = {400, 120}});
  harness.click(field(0));
  for (std::size_t id = 1; id < 40; ++id) {
    harness.key("tab");
    const SemanticNode focused = harness.focused();
    REQUIRE(focused.name == field(id));
    CHECK(focused.visible == focused.rect);
  }
}

TEST_CASE("typing brings a field into view, through nested scrolling") {
  std::string name;
  Items items(200);
  Harness harness(
      [&](Ui& ui) {
        scroll_area(ui, "Page", {}, [&] {
          text_field(ui, "Name", name);
          box(ui, {.width = grow(), .height = 150}, [&] {
            show(ui, Kind::Table, items, [&](std::size_t id) { number(ui, items, id); });
          });
          box(ui, {.height = 1000});
        });
      },
      small);
  const auto scroll_page = [&] {
    harness.move({200, 235});
    harness.advance(Seconds(2));
    harness.wheel({0, -8});
  };
  harness.click("Name");
  scroll_page();
  REQUIRE(harness.find("Name").visible.empty());
  harness.key("ctrl+s");
  CHECK(harness.find("Name").visible.empty());
  harness.type("a");
  CHECK(in_view(harness.find("Name")));

  harness.click(field(2));
  harness.advance(Seconds(2));
  harness.wheel({0, -20});
  scroll_page();
  harness.key("backspace");
  CHECK(in_view(harness.find(field(2))));
}

TEST_CASE("a row that is revealed in the first frame lies clear of a bar that appears") {
  std::optional<RowIndex> reveal = 100;
  Harness harness(
      [&](Ui& ui) {
        const TextListOptions options{.list = {.reveal = std::exchange(reveal, {})},
                                      .style = {.overflow = Overflow::Clip}};
        const std::string wide(200, 'w');
        const std::string wanted = "Wanted";
        text_list(ui, "Log", 200, options, [&](RowIndex row) {
          return TextRow(TextSpan{.text = row == 100 ? wanted : wide});
        });
      },
      small);
  CHECK(harness.rect("Wanted").bottom() <= harness.rect("Horizontal scroll bar").y + 0.01F);
  CHECK(in_view(harness.find("Wanted")));
}

TEST_CASE("rows are equally many pixels high at any scale") {
  for (const float scale : {1.1F, 1.15F, 1.25F, 1.33F, 1.75F}) {
    for (const Kind kind : kinds) {
      INFO(scale << ", " << static_cast<int>(kind));
      Items items(200);
      Harness harness(
          [&](Ui& ui) {
            box(ui, {.height = 5});
            show(ui, kind, items, [&](std::size_t) { named(ui, "Mark", {.height = 24}); });
          },
          {.size = {120, 600}, .scale = scale});
      harness.wheel("Rows", {0, -1});
      std::set<long> pitches;
      const auto marks = harness.find_all("Mark");
      for (std::size_t at = 1; at < marks.size(); ++at) {
        pitches.insert(std::lround((marks[at].rect.y - marks[at - 1].rect.y) * scale * 10));
      }
      REQUIRE(pitches.size() == 1);
      CHECK(*pitches.begin() % 10 == 0);
    }
  }
}

TEST_CASE("a combo's few rows need no scroll bar at any scale") {
  for (const float scale : {1.1F, 1.15F, 1.33F}) {
    int index = 0;
    Harness harness([&](Ui& ui) { combo(ui, "Kind", index, {"A", "B", "C"}); }, {.scale = scale});
    harness.click("Kind");
    CHECK(in_view(harness.find("C")));
    CHECK_FALSE(harness.exists("Vertical scroll bar"));
  }
}

TEST_CASE("a selection by key stays on its items through a sort") {
  Items items(50);
  KeySelection selection;
  TableLayout layout;
  const std::array<TableColumn, 1> columns{{{.name = "Name"}}};
  const auto key_of = [&](RowIndex row) { return RowKey{items.at(row)}; };
  const auto row_of = [&](RowKey key) {
    return std::optional(items.row_of(static_cast<std::size_t>(key)));
  };
  Harness harness([&](Ui& ui) {
    std::string name;
    const auto item = [&](RowIndex row) {
      name = field(items.at(row));
      return ListItem{.text = name, .selected = selection.contains(key_of(row))};
    };
    const auto asked = table(ui, "Rows", {50, key_of, row_of}, columns, layout, {},
                             {item, [](const TableCell&) {}});
    selection.apply(asked, key_of);
    if (asked.sort_changed) std::ranges::reverse(items.order);
  });
  harness.click(field(2));
  harness.key("shift+down");
  harness.click("Header/Name");
  CHECK(in_view(harness.find(field(50))));
  CHECK(selection.keys() == std::unordered_set{RowKey{2}, RowKey{3}});
  CHECK(harness.find(field(49)).selected == false);
  CHECK(harness.scroll_to(field(2)).selected == true);
  harness.key_down(Key::Ctrl);
  harness.click(field(2));
  CHECK(selection.keys() == std::unordered_set{RowKey{3}});
  harness.key_up(Key::Ctrl);
  harness.key("ctrl+a");
  CHECK(selection.count() == 50);
}

}  // namespace zui::test
