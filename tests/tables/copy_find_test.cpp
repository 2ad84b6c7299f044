#include <array>
#include <limits>
#include <stdexcept>

#include <zui/ui/commands.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/grid.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

std::string copied(Grid& grid) {
  grid.harness.clipboard().set_text("old");
  grid.harness.key("ctrl+c");
  return grid.harness.clipboard().text();
}

TEST_CASE("Ctrl+C copies the selected rows, in view or not, with the columns as they are shown") {
  Grid grid({{.name = "A", .width = 500}, {.name = "B"}, {.name = "C"}});
  grid.harness.key("tab");
  CHECK(copied(grid) == "old");
  grid.harness.click(row_named("r1"));
  grid.selection.set({98, 100}, true);
  grid.layout.columns = {{2}, {1, 0, true}, {0}};
  const std::string expected = "r1c2\tr1c0\nr98c2\tr98c0\nr99c2\tr99c0\n";
  CHECK(copied(grid) == expected);
  grid.harness.click(header("C"));
  CHECK(copied(grid) == expected);
  grid.harness.clipboard().set_text("old");
  grid.options.copy = true;
  grid.harness.settle();
  CHECK(grid.harness.clipboard().text() == expected);
}

TEST_CASE("a copied cell stays one cell, and is never a formula") {
  using Pair = std::pair<std::string, std::string>;
  Grid grid({{.name = "A"}});
  grid.harness.click(row_named("r0"));
  for (const auto& [text, pasted] : std::vector<Pair>{{"a\tb", "\"a\tb\""},
                                                      {"a\r\nb", "\"a\r\nb\""},
                                                      {"5\" nail", "\"5\"\" nail\""},
                                                      {"=1+1", "'=1+1"},
                                                      {" =A1", "' =A1"},
                                                      {"\t=A1", "\"'\t=A1\""},
                                                      {"=T(\"a\")", "\"'=T(\"\"a\"\")\""},
                                                      {"＝1", "'＝1"},
                                                      {"@SUM(A1)", "'@SUM(A1)"},
                                                      {"@5", "'@5"},
                                                      {"+A1", "'+A1"},
                                                      {"-2+3", "'-2+3"},
                                                      {"-5 ms", "'-5 ms"},
                                                      {"-e5", "'-e5"},
                                                      {"-", "'-"},
                                                      {std::string("a\0b", 3), "a\uFFFDb"}}) {
    grid.put(0, 0, text);
    CHECK(copied(grid) == pasted + '\n');
  }
  for (const char* same : {"-5", "+5", "-.5", "-5.", "-1,234.5", "-1e-3", "-12%", "a=b", ""}) {
    grid.put(0, 0, same);
    CHECK(copied(grid) == same + std::string("\n"));
  }
}

TEST_CASE("widgets in cells are copied as they read, each with its own state") {
  struct Outer {
    int base = 40;
  };
  Grid grid({{.name = "A"}, {.name = "B"}, {.name = "C"}, {.name = "D"}, {.name = "E"}}, 1000);
  grid.around = [](Ui& ui) { state<Outer>(ui); };
  std::string password = "abc";
  grid.cell = [&](Ui& ui, const TableCell& at) {
    if (at.column == 0) {
      auto& cached = state<std::string>(ui);
      if (cached.empty()) cached = std::to_string(at.row);
      icon(ui, Icon::File);
      label(ui, "File");
      label(ui, cached);
    }
    int amount = enclosing_state<Outer>(ui)->base + static_cast<int>(at.row % 10);
    bool odd = at.row % 2 != 0;
    if (at.column == 1) number_field(ui, "N", amount, {.label = LabelPlace::Hidden});
    if (at.column == 2) checkbox(ui, "Odd", odd);
    if (at.column == 3)
      text_field(ui, "P", password, {.label = LabelPlace::Hidden, .password = true});
    if (at.column == 4) tooltip(ui, "Nothing");
    return true;
  };
  grid.selection.set({0, 1000}, true);
  grid.harness.key("tab");
  const std::string text = copied(grid);
  CHECK(text.starts_with("File 0\t40\tfalse\t•••\t\nFile 1\t41\ttrue\t•••\t\n"));
  CHECK(text.ends_with("\nFile 999\t49\ttrue\t•••\t\n"));

  grid.cell = [](Ui&, const TableCell& at) {
    if (at.row == 500) throw std::runtime_error("no such row");
    return false;
  };
  CHECK_THROWS_WITH(copied(grid), "no such row");
  grid.harness.settle();
  CHECK(grid.harness.value("r0/A") == "r0c0");
}

TEST_CASE("a selection past the limits is refused with a message, and the clipboard is kept") {
  const auto [rows, selected, bytes] =
      GENERATE(Catch::Generators::table<RowIndex, RowIndex, std::size_t>(
          {{2'000'000, 1'048'577, 1},
           {std::numeric_limits<RowIndex>::max(), 1, 1},
           {100, 100, 1'000'000}}));
  Grid grid({{.name = "A"}}, rows);
  const std::string text(bytes, 'x');
  grid.cell = [&](Ui& ui, const TableCell& at) {
    if (at.row > 20) cell_text(ui, at, text);
    return true;
  };
  grid.selection.set({0, selected}, true);
  grid.harness.key("tab");
  CHECK(copied(grid) == "old");
  CHECK(grid.refusals == 1);
  CHECK(grid.harness.exists("Too large to copy"));
  grid.harness.advance(Seconds(5));
  CHECK_FALSE(grid.harness.exists("Too large to copy"));
  CHECK_FALSE(grid.harness.output().next_frame);
}

TEST_CASE("the program's own Ctrl+C comes before the table's") {
  Grid grid({{.name = "A"}});
  int own = 0;
  bool disabled = false;
  grid.around = [&](Ui& ui) {
    own += command(ui, {.name = "Copy", .shortcut = "ctrl+c", .disabled = disabled}) ? 1 : 0;
  };
  grid.harness.click(row_named("r0"));
  CHECK(copied(grid) == "old");
  disabled = true;
  grid.harness.settle();
  CHECK(copied(grid) == "r0c0\n");
  CHECK(own == 1);
}

enum class Widget { List, Tiles, Table };

/// A focused list with the shortcuts W, which is global, and E, for the pointer over a box below.
struct Finder {
  explicit Finder(Widget shown = Widget::List) : widget(shown) { harness.key("tab"); }

  void declare(Ui& ui) {
    if (command(ui, {.shortcut = "w"})) fired += 'w';
    if (polls) held = key_held(ui, Key::A);
    const auto item = [&](RowIndex row) {
      const auto at = static_cast<std::size_t>(row);
      return ListItem{.text = row == far_row      ? "Zebra"
                              : at < names.size() ? names[at]
                                                  : "-",
                      .selected = row == chosen};
    };
    const std::array<TableColumn, 1> columns{{{.name = "Name"}}};
    const ListResponse asked =
        widget == Widget::List    ? list_box(ui, "List", count, {.type_to_find = finds}, item)
        : widget == Widget::Tiles ? virtual_grid(ui, "List", count, item)
                                  : zui::table(ui, "List", count, columns, layout, {.item = item});
    if (asked.action != SelectAction::None) chosen = asked.to;
    box(ui, {.width = grow(), .height = 100}, [&] {
      if (command(ui, {.shortcut = "e", .scope = CommandScope::FocusOrPointer})) fired += 'e';
    });
  }
  /// Presses the keys in turn, after any earlier search has ended.
  RowIndex after(std::initializer_list<Chord> keys) {
    harness.advance(Seconds(1.1));
    for (const Chord key : keys) harness.key(key);
    return chosen;
  }

  Widget widget;
  Words names{"Apple", "Banana", "Blue moon", "Blue whale", "Écran",
              "Bw",    "Wall",   "11",        "12",         "Be"};
  RowIndex count = 100;
  RowIndex far_row = 90;
  RowIndex chosen = -1;
  bool finds = true;
  bool polls = false;
  bool held = false;
  std::string fired;
  TableLayout layout;
  Harness harness{[this](Ui& ui) { declare(ui); }};
};

TEST_CASE("typing finds the next row that starts with the letters, whatever their case") {
  Finder list(GENERATE(Widget::List, Widget::Tiles, Widget::Table));
  CHECK(list.after({"a"}) == 0);
  CHECK(list.after({"b", "l"}) == 2);
  CHECK(list.after({"b"}) == 3);
  CHECK(list.after({"b", "b", "b"}) == 1);
  CHECK(list.after({"b", "l", "u", "e", "space", "w"}) == 3);
  CHECK(list.harness.value("Typed to find") == "blue w");
  CHECK(list.after({"e", "c"}) == 4);
  CHECK(list.after({"1", "1"}) == 7);
  CHECK(list.after({"q", "a"}) == 7);
  CHECK(list.after({"b", "q", "backspace", "a"}) == 1);
  CHECK(list.after({"b", "escape", "a"}) == 0);
  CHECK(list.after({"b", "home", "shift+z"}) == 90);
  CHECK_FALSE(list.harness.find("Zebra").visible.empty());
  list.harness.advance(Seconds(1.1));
  CHECK_FALSE(list.harness.exists("Typed to find"));
  CHECK_FALSE(list.harness.output().next_frame);
  list.harness.type("BLUE W");
  CHECK(list.chosen == 3);
  CHECK(list.fired.empty());
}

TEST_CASE("a shortcut wins over finding, unless a search is under way") {
  Finder list(GENERATE(Widget::List, Widget::Tiles, Widget::Table));
  CHECK(list.after({"w"}) == -1);
  CHECK(list.fired == "w");
  CHECK(list.after({"w", "b", "w"}) == 5);
  CHECK(list.fired == "ww");
  list.harness.move({400, 550});
  CHECK(list.after({"e"}) == 5);
  CHECK(list.after({"b", "e"}) == 9);
  CHECK(list.fired == "wwe");
}

TEST_CASE("finding can be turned off") {
  Finder list;
  list.finds = false;
  CHECK(list.after({"b"}) == -1);
}

TEST_CASE("a long search takes several frames, and a key ends it") {
  Finder list;
  list.count = std::numeric_limits<RowIndex>::max();
  list.far_row = 600'000;
  list.harness.push(TextEvent{"z"});
  list.harness.frame();
  CHECK(list.chosen == -1);
  SECTION("left to run") {
    list.harness.settle();
    CHECK(list.chosen == 600'000);
  }
  SECTION("ended") {
    list.harness.key("escape");
    CHECK(list.chosen == -1);
  }
}

TEST_CASE("a key that the program polls wins over finding, unless a search is under way") {
  Finder list(GENERATE(Widget::List, Widget::Tiles, Widget::Table));
  list.polls = true;
  list.harness.key_down(Key::A);
  list.harness.frame();
  CHECK(list.held);
  list.harness.key_up(Key::A);
  CHECK(list.chosen == -1);
  CHECK(list.after({"b", "b"}) == 2);
  CHECK(list.after({"b", "a"}) == 1);
}

}  // namespace
}  // namespace zui::test
