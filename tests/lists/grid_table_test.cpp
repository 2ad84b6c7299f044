#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/table.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace zui {
namespace {

using testing::Harness;
using testing::Query;
using Ranges = std::vector<RowRange>;

constexpr RowIndex ten_million = 10'000'000;
/// The wheel's notches that scroll on by one pixel.
constexpr double pixel = -1.0 / 72;

/// Rows numbered from `first`, which are named and keyed by their number.
struct Numbered {
  explicit Numbered(RowIndex rows) : count(rows) {}

  void with_rows(FunctionRef<void(const Rows&)> show) const {
    const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(first + row); };
    const auto row_of = [&](RowKey key) {
      return std::optional(static_cast<RowIndex>(key) - first);
    };
    show({count, key_of, row_of});
  }
  ListItem item(RowIndex row) {
    text = std::to_string(first + row);
    return {.text = text, .icon = Icon::File, .selected = selection.contains(row)};
  }
  void note(const ListResponse& asked) {
    selection.apply(asked);
    if (asked.activated) activated = asked.activated;
  }
  void insert_above(RowIndex rows) {
    first -= rows;
    count += rows;
    selection.rows_inserted({0, rows});
  }
  Ranges selected() const { return {selection.ranges().begin(), selection.ranges().end()}; }

  RowIndex first = 0;
  RowIndex count;
  RowSelection selection;
  std::optional<RowIndex> activated;
  std::string text;
};

void click_with(Harness& harness, Key held, const Query& query) {
  harness.key_down(held);
  harness.click(query);
  harness.key_up(held);
}

void check_steady(Harness& harness, FunctionRef<void(Ui&)> declare) {
  const FrameInput input{.size = {420, 264}};
  for (int warm = 0; warm < 3; ++warm) harness.context().run_frame(input, declare);
  const std::size_t before = test::allocation_count();
  const int passes = harness.context().run_frame(input, declare).passes;
  const std::size_t after = test::allocation_count();
  CHECK(after == before);
  CHECK(passes == 1);
}

TEST_CASE("a selection of ranges agrees with a flag for each row") {
  std::mt19937 random(3);
  RowSelection selection;
  std::vector<int> flags(60);
  for (int step = 0; step < 2000; ++step) {
    const auto first = static_cast<RowIndex>(random() % (flags.size() + 1));
    const RowIndex end = std::min(first + static_cast<RowIndex>(random() % 8), std::ssize(flags));
    const auto action = random() % 4;
    if (action < 2) {
      selection.set({first, end}, action == 1);
      std::fill(flags.begin() + first, flags.begin() + end, action == 1 ? 1 : 0);
    } else if (flags.size() < 60) {
      selection.rows_inserted({first, end});
      flags.insert(flags.begin() + first, static_cast<std::size_t>(end - first), 0);
    } else {
      selection.rows_removed({first, end});
      flags.erase(flags.begin() + first, flags.begin() + end);
    }
    Ranges runs;
    for (RowIndex row = 0; row < std::ssize(flags); ++row) {
      if (flags.begin()[row] == 0) continue;
      if (runs.empty() || runs.back().end != row) runs.push_back({row, row});
      ++runs.back().end;
    }
    REQUIRE(std::ranges::equal(selection.ranges(), runs));
    REQUIRE(selection.count() == std::ranges::count(flags, 1));
    REQUIRE(selection.contains(first) == (first < std::ssize(flags) && flags.begin()[first] == 1));
  }
}

/// Four lines of four tiles, 100 by 60, between margins of 10.
struct Tiles : Numbered {
  explicit Tiles(RowIndex tiles, std::optional<RowIndex> reveal = {}, bool follow_end = false)
      : Numbered(tiles),
        options{.tile_size = {100, 60}, .gap = 0, .follow_end = follow_end, .reveal = reveal} {}

  void declare(Ui& ui) {
    with_rows([&](const Rows& rows) {
      note(virtual_grid(ui, "Grid", rows, options, [&](RowIndex row) { return item(row); }));
    });
    options.reveal.reset();
  }
  Rect rect(RowIndex number) const { return harness.rect(std::to_string(number)); }

  TileOptions options;
  Harness harness{[this](Ui& ui) { declare(ui); }, {.size = {420, 240}}};
};

TEST_CASE("a grid reveals a tile at once and scrolls by one pixel at any depth") {
  const RowIndex count =
      GENERATE(as<RowIndex>(), 5003, ten_million + 3, std::numeric_limits<RowIndex>::max());
  Tiles grid(count, count - 10);
  CHECK(grid.rect(count - 10) == Rect{110, 180, 100, 60});
  CHECK(grid.harness.find_all(Role::ListItem).size() == 16);
  grid.harness.wheel("Grid", {0, pixel});
  CHECK(grid.rect(count - 10).y == 179);
  grid.harness.wheel("Grid", {0, -1000});
  CHECK(grid.rect(count - 1) == Rect{210, 180, 100, 60});
}

TEST_CASE("tiles reflow round the top one, keep their identity and come back exactly") {
  Tiles grid(ten_million, 5'000'012);
  const SemanticNode before = grid.harness.find("5000000");
  REQUIRE(before.rect == Rect{10, 0, 100, 60});
  grid.harness.resize({350, 240});
  CHECK(grid.rect(5'000'000) == Rect{230, 0, 110, 60});
  CHECK(grid.rect(5'000'001) == Rect{10, 60, 110, 60});
  CHECK(grid.harness.find("5000000").id == before.id);
  for (const double width : {720.0, 60.0, 920.0, 420.0}) grid.harness.resize({width, 240});
  CHECK(grid.rect(5'000'000) == before.rect);
}

TEST_CASE("tiles inserted above leave the top one in the top line, and the cursor on its tile") {
  Tiles grid(ten_million, 1012);
  grid.harness.click("1005");
  grid.insert_above(101);
  grid.harness.settle();
  CHECK(grid.rect(1000) == Rect{110, 0, 100, 60});
  CHECK(grid.harness.find("1005").selected == true);
  grid.harness.key("right");
  CHECK(grid.harness.find("1006").selected == true);
}

TEST_CASE("the keys move through a grid in two dimensions") {
  Tiles grid(ten_million + 2);
  const auto after = [&](Chord chord) {
    grid.harness.key(chord);
    REQUIRE(grid.selection.count() == 1);
    const RowIndex tile = grid.selected().front().first;
    CHECK(grid.harness.find(std::to_string(tile)).visible.height == 60);
    return tile;
  };
  grid.harness.key("tab");
  CHECK(after("down") == 0);
  CHECK(after("right") == 1);
  CHECK(after("up") == 1);
  CHECK(after("down") == 5);
  CHECK(after("pagedown") == 17);
  CHECK(after("left") == 16);
  CHECK(after("left") == 15);
  CHECK(after("end") == ten_million + 1);
  CHECK(after("up") == ten_million - 3);
  CHECK(after("right") == ten_million - 2);
  CHECK(after("down") == ten_million + 1);
  CHECK(after("home") == 0);
  grid.harness.key("shift+down");
  CHECK(grid.selected() == Ranges{{0, 5}});
  grid.harness.key("enter");
  CHECK(grid.activated == 4);
  grid.harness.key("ctrl+a");
  CHECK(grid.selected() == Ranges{{0, ten_million + 2}});
}

TEST_CASE("the pointer selects tiles") {
  Tiles grid(ten_million);
  grid.harness.click("2");
  click_with(grid.harness, Key::Shift, "9");
  click_with(grid.harness, Key::Ctrl, "5");
  CHECK(grid.selected() == Ranges{{2, 5}, {6, 10}});
  grid.harness.double_click("12");
  CHECK(grid.activated == 12);
  check_steady(grid.harness, [&](Ui& ui) { grid.declare(ui); });
}

TEST_CASE("a grid follows its end, and may be empty") {
  Tiles grid(0, {}, true);
  grid.harness.key("tab");
  grid.harness.key("down");
  CHECK(grid.selected().empty());
  grid.count = 4001;
  grid.harness.settle();
  CHECK(grid.rect(4000) == Rect{10, 180, 100, 60});
}

constexpr std::array<TableColumn, 3> columns{{{.name = "Name", .width = 100, .hideable = false},
                                              {.name = "Size", .width = 100, .align = Align::End},
                                              {.name = "Note", .width = 200, .sortable = false}}};

Query header(std::string_view name) { return {Role::ColumnHeader, name}; }

/// A header and ten rows, each 24 high, with 20 pixels to spare at the right.
struct Sheet : Numbered {
  explicit Sheet(ListOptions with = {}, TableLayout arranged = {})
      : Numbered(ten_million), options(with), layout(std::move(arranged)) {}

  void declare(Ui& ui) {
    const auto cell = [&](const TableCell& at) {
      if (at.column == 2 && options.measure_rows) {
        return box(ui, {.height = static_cast<float>(22 + at.row % 3 * 10)});
      }
      cell_text(ui, at, std::to_string((first + at.row) * static_cast<RowIndex>(at.column + 1)));
    };
    const auto row_end = [&](RowIndex row, const Response& response) {
      context_menu(ui, response, [&] {
        if (menu_item(ui, "Open")) activated = row;
      });
    };
    with_rows([&](const Rows& rows) {
      const TableResponse asked = table(ui, "Table", rows, columns, layout, options,
                                        {[&](RowIndex row) { return item(row); }, cell, row_end});
      note(asked);
      sorts += asked.sort_changed ? 1 : 0;
      if (asked.layout.began) phases += '(';
      if (asked.layout.committed) phases += ')';
      if (asked.layout.cancelled) phases += 'x';
    });
    options.reveal.reset();
  }
  Rect rect(RowIndex number) const { return harness.rect({Role::Row, std::to_string(number)}); }
  /// The headers from left to right, each of which must lie over its cells.
  std::string order() const {
    std::string names;
    const SemanticNode top = harness.find_all(Role::Row).at(1);
    for (const SemanticNode& shown : harness.find_all(Role::ColumnHeader)) {
      names += shown.name;
      if (shown.visible.empty()) continue;
      const Rect cell = harness.rect(Query(Role::Cell, shown.name).within(top));
      CHECK(cell.x == shown.rect.x);
      CHECK(cell.width == shown.rect.width);
    }
    return names;
  }

  ListOptions options;
  TableLayout layout;
  int sorts = 0;
  std::string phases;
  Harness harness{[this](Ui& ui) { declare(ui); }, {.size = {420, 264}}};
};

TEST_CASE("a table scrolls by one pixel at its ten millionth row, under a header that stays") {
  Sheet sheet({.reveal = 9'999'990});
  CHECK(sheet.rect(9'999'990).y == 240);
  sheet.harness.wheel("Table", {0, pixel});
  CHECK(sheet.rect(9'999'990).y == 239);
  CHECK(sheet.harness.find({Role::Row, "9999981"}).visible == Rect{0, 24, 420, 23});
  CHECK(sheet.harness.rect(header("Size")) == Rect{100, 0, 100, 24});
  CHECK(sheet.harness.value("Table/9999990/Size") == "19999980");
  CHECK(sheet.harness.find_all(Role::Cell).size() == 33);
  sheet.harness.key("tab");
  sheet.harness.key("tab");
  CHECK(sheet.harness.focused().role == Role::ColumnHeader);
  CHECK(sheet.rect(9'999'990).y == 239);
  check_steady(sheet.harness, [&](Ui& ui) { sheet.declare(ui); });
}

TEST_CASE("a table's measured rows are as high as their tallest cell, and it follows its end") {
  Sheet sheet({.measure_rows = true, .follow_end = true});
  CHECK(sheet.rect(9'999'999) == Rect{0, 234, 420, 30});
  CHECK(sheet.rect(9'999'998) == Rect{0, 184, 420, 50});
  ++sheet.count;
  sheet.harness.settle();
  CHECK(sheet.rect(ten_million) == Rect{0, 224, 420, 40});
}

TEST_CASE("rows inserted above a table's view leave the same row on the same pixel, selected") {
  Sheet sheet({.reveal = 500});
  sheet.harness.click("497");
  const SemanticNode before = sheet.harness.find("497");
  sheet.insert_above(100);
  sheet.harness.settle();
  CHECK(sheet.harness.find(before).rect == before.rect);
  CHECK(sheet.harness.find(before).selected == true);
}

TEST_CASE("a table's rows are selected by the pointer and the keys") {
  Sheet sheet;
  sheet.harness.click("2/Size");
  click_with(sheet.harness, Key::Shift, "6");
  click_with(sheet.harness, Key::Ctrl, "4");
  CHECK(sheet.selected() == Ranges{{2, 4}, {5, 7}});
  sheet.harness.key("shift+end");
  CHECK(sheet.selected() == Ranges{{4, ten_million}});
  CHECK(sheet.rect(9'999'999).bottom() == 264);
  sheet.harness.key("ctrl+a");
  CHECK(sheet.selected() == Ranges{{0, ten_million}});
  sheet.harness.key("home");
  CHECK(sheet.rect(0).y == 24);
  sheet.harness.click("3", PointerButton::Right);
  sheet.harness.click("Open");
  CHECK(sheet.activated == 3);
  CHECK(sheet.selected() == Ranges{{3, 4}});
}

TEST_CASE("a header asks for a sort by a click or a key") {
  Sheet sheet;
  sheet.harness.click(header("Size"));
  CHECK(sheet.layout.sort == TableSort{1, false});
  sheet.harness.key("enter");
  CHECK(sheet.harness.value(header("Size")) == "descending");
  sheet.harness.key("left");
  sheet.harness.key("space");
  CHECK(sheet.layout.sort == TableSort{0, false});
  sheet.harness.click(header("Note"));
  CHECK(sheet.layout.sort == TableSort{0, false});
  CHECK(sheet.sorts == 3);
  CHECK(sheet.selected().empty());
}

TEST_CASE("a column is resized by its edge or by keys, and Escape restores it") {
  Sheet sheet;
  const auto width = [&] { return sheet.harness.rect(header("Name")).width; };
  sheet.harness.drag(Vec2d{102, 12}, Vec2d{132, 90});
  CHECK(width() == 130);
  CHECK(sheet.order() == "NameSizeNote");
  sheet.harness.drag_by("Name width", {-500, 0}, {.release = false});
  CHECK(width() == 40);
  sheet.harness.key("escape");
  sheet.harness.release();
  CHECK(width() == 130);
  CHECK(sheet.phases == "()(x");
  sheet.harness.drag_by("Name width", {-30, 0});
  CHECK(width() == 100);
  sheet.harness.key("tab");
  sheet.harness.key("shift+right");
  sheet.harness.key("shift+right");
  sheet.harness.key("shift+left");
  CHECK(sheet.layout.columns[0].width == 116);
  CHECK(sheet.sorts == 0);
}

TEST_CASE("a column is moved by a drag or by keys, which scrolls no rows") {
  Sheet sheet({.reveal = 500});
  sheet.harness.drag(Vec2d{50, 12}, Vec2d{350, 12});
  CHECK(sheet.order() == "SizeNoteName");
  sheet.harness.drag(Vec2d{350, 12}, Vec2d{120, 12});
  CHECK(sheet.order() == "SizeNameNote");
  sheet.harness.drag(Vec2d{50, 12}, Vec2d{350, 28}, {.release = false});
  sheet.harness.advance(Seconds(1));
  sheet.harness.move({350, 12});
  sheet.harness.key("escape");
  sheet.harness.release();
  CHECK(sheet.order() == "SizeNameNote");
  CHECK(sheet.rect(500).y == 240);
  for (int press = 0; press < 3; ++press) sheet.harness.key("ctrl+right");
  CHECK(sheet.order() == "NameNoteSize");
  sheet.harness.key("ctrl+left");
  CHECK(sheet.order() == "NameSizeNote");
  CHECK(sheet.harness.focused().name == "Size");
  CHECK(sheet.sorts == 0);
}

TEST_CASE("the header's menu hides, shows and resets columns") {
  Sheet sheet;
  sheet.harness.click(header("Name"), PointerButton::Right);
  CHECK(sheet.harness.find({Role::MenuItem, "Name"}).disabled);
  sheet.harness.click({Role::MenuItem, "Size"});
  CHECK(sheet.order() == "NameNote");
  sheet.harness.key("right");
  sheet.harness.key("menu");
  sheet.harness.key("down");
  sheet.harness.key("enter");
  CHECK(sheet.order() == "Name");
  CHECK(sheet.harness.focused().name == "Name");
  sheet.harness.click(Vec2d{300, 12}, PointerButton::Right);
  sheet.harness.click({Role::MenuItem, "Note"});
  CHECK(sheet.order() == "NameNote");
  sheet.harness.click(header("Name"), PointerButton::Right);
  sheet.harness.click("Reset columns");
  CHECK(sheet.layout == TableLayout{{{0}, {1}, {2}}});
}

TEST_CASE("a wide table scrolls sideways by the wheel, the keys, its bar and the focus") {
  Sheet sheet({}, {{{0}, {1, 540}, {2}}});
  const auto offset = [&] {
    CHECK(sheet.order() == "NameSizeNote");
    CHECK(sheet.rect(0).y == 24);
    return -sheet.harness.rect(header("Name")).x;
  };
  CHECK_FALSE(sheet.harness.exists("0/Note"));
  sheet.harness.wheel("Table", {5 * pixel, 0});
  CHECK(offset() == 5);
  sheet.harness.key_down(Key::Shift);
  sheet.harness.wheel({0, -1});
  sheet.harness.key_up(Key::Shift);
  CHECK(offset() == 77);
  sheet.harness.key("tab");
  sheet.harness.key("right");
  CHECK(offset() == 149);
  sheet.harness.key("tab");
  CHECK(offset() == 0);
  sheet.harness.key("end");
  CHECK(offset() == 420);
  sheet.harness.drag_by("Size width", {-50, 0}, {.release = false});
  CHECK(sheet.harness.rect(header("Note")).x == 170);
  sheet.harness.key("escape");
  sheet.harness.release();
  sheet.harness.drag(Vec2d{315, 259}, Vec2d{210, 259});
  CHECK(offset() == 210);
  sheet.harness.wheel("Table", {0, -1e9});
  CHECK(sheet.rect(9'999'999).bottom() == 254);
}

TEST_CASE("a table and the widgets in its cells work in a retained region, unless disabled") {
  TableLayout layout;
  std::array<bool, 3> ticked{};
  RowSelection selection;
  bool disabled = false;
  const auto item = [&](RowIndex row) { return ListItem{.selected = selection.contains(row)}; };
  Harness harness([&](Ui& ui) {
    const auto cell = [&](const TableCell& at) {
      if (at.column == 2) checkbox(ui, "Done", ticked.at(static_cast<std::size_t>(at.row)));
    };
    retained(ui, {.width = grow(), .height = grow(), .disabled = disabled}, 0,
             [&] { selection.apply(table(ui, "Table", 3, columns, layout, {}, {item, cell})); });
  });
  harness.click(Query(Role::Checkbox).nth(1));
  CHECK(ticked == std::array{false, true, false});
  CHECK(selection.count() == 0);
  harness.drag(Vec2d{50, 12}, Vec2d{350, 12});
  harness.move({700, 500});
  CHECK(harness.rect(header("Name")).x == 300);
  disabled = true;
  harness.settle();
  harness.click(Vec2d{50, 12});
  harness.click(Vec2d{50, 36});
  CHECK_FALSE(layout.sort);
  CHECK(selection.count() == 0);
}

TEST_CASE("a layout that does not fit the columns is repaired") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const Sheet sheet({}, {{{2, nan}, {7}, {0, 1, true}, {2, 50}}, TableSort{9}});
  CHECK(sheet.layout == TableLayout{{{2}, {0, 1}, {1}}});
  CHECK(sheet.order() == "NoteNameSize");
  CHECK(sheet.harness.rect(header("Name")) == Rect{200, 0, 40, 24});
}

}  // namespace
}  // namespace zui
