// What happens to a press or an edit when the program replaces or hides its item.

#include <array>
#include <map>
#include <string>
#include <vector>

#include <zui/ui/commands.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;
using testing::Query;

/// Presses the second item's button, changes the names, and returns whose button clicked.
Names click_across(Names names, const Names& changed) {
  const bool in_button = GENERATE(false, true);
  const bool frame_between = GENERATE(false, true);
  Names clicked;
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      row(ui, [&] {
        if (!in_button) label(ui, name, {.width = 150});
        if (button(ui, in_button ? "Kill " + name : "Kill")) clicked.push_back(name);
      });
    }
  });
  h.hover(Query(Role::Button).nth(1));
  h.press();
  names = changed;
  if (frame_between) h.settle();
  h.release();
  return clicked;
}

}  // namespace

TEST_CASE("a press is no click on an item that shares a part of the pressed one's name") {
  const auto [before, after] = GENERATE(Catch::Generators::table<Names, Names>({
      {{"John Smith", "Mary Jones", "Bob Ray"}, {"John Smith", "Mary Brown", "Bob Ray"}},
      {{"red ball", "blue ball", "blue box"}, {"red ball", "red box", "blue box"}},
      {{"100", "200"}, {"300", "100"}},
      {{"11", "12", "13"}, {"11", "10", "13"}},
      {{"4 items", "7 items"}, {"4 items", "9 items"}},
      {{"1", "2", "3"}, {"0", "1", "2", "3"}},
  }));
  for (const std::string& name : click_across(before, after)) CHECK(name == before[1]);
}

TEST_CASE("a press clicks while its item's numbers tick") {
  const auto [before, after] = GENERATE(Catch::Generators::table<Names, Names>({
      {{"a 10%", "b 11%"}, {"a 11%", "b 12%"}},
      {{"0s", "17s", "0s"}, {"0s", "18s", "0s"}},
      {{"(10 fps)", "(20 fps)"}, {"(11 fps)", "(21 fps)"}},
  }));
  CHECK(click_across(before, after) == Names{after[1]});
}

TEST_CASE("a focused list in a loop stays with its item when a row is inserted") {
  Names names{"a", "b"};
  Names opened;
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      label(ui, name);
      const auto item = [&](RowIndex at) { return ListItem{.text = name + std::to_string(at)}; };
      if (list_box(ui, "Files", 20, {.height = 100}, item).activated) opened.push_back(name);
    }
  });
  h.click("b1");
  names.insert(names.begin(), "z");
  h.key("enter");
  CHECK(opened == Names{"b"});
}

TEST_CASE("the drag of a column's edge ends in a table that is in a loop") {
  const bool moves = GENERATE(false, true);
  Names names{"a", "b"};
  std::map<std::string, TableLayout> layouts;
  const std::array<TableColumn, 1> columns{{{.name = "Size", .width = 120}}};
  Names committed;
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      label(ui, name);
      const TableContent content{[](RowIndex) { return ListItem{}; }, [](const TableCell&) {}};
      if (table(ui, "Files", 1, columns, layouts[name], {.height = 100}, content)
              .layout.committed) {
        committed.push_back(name);
      }
    }
  });
  h.drag_by(Query(Role::Splitter).nth(1), {20, 0}, {.release = false});
  if (moves) names.insert(names.begin(), "z");
  h.move_by({10, 0});
  h.release();
  CHECK(committed == Names{"b"});
  CHECK(layouts["b"].columns[0].width == 150);
  CHECK(layouts["a"].columns[0].width == 0);
}

TEST_CASE("a dragged divider writes only to its own item when a row is inserted") {
  Names names{"a", "b"};
  std::map<std::string, float> lengths{{"a", 200}, {"b", 200}, {"z", 200}};
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      label(ui, name);
      split(ui, "Panes", lengths[name], [] {}, [] {});
    }
  });
  h.hover(Query(Role::Splitter).nth(1));
  h.press();
  names.insert(names.begin(), "z");
  h.move_by({30, 0});
  h.release();
  CHECK(lengths == decltype(lengths){{"a", 200}, {"b", 230}, {"z", 200}});
}

TEST_CASE("a click stays with an item that shows other widgets than all the rest") {
  Names names{"a", "b"};
  std::map<std::string, std::size_t> pages;
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      column(ui, {.width = 300}, [&] {
        label(ui, name);
        tabs(ui, "Pages", pages[name],
             {{"One", [&] { label(ui, "First"); }}, {"Two", [&] { button(ui, "Second"); }}});
      });
    }
  });
  h.hover(Query(Role::Tab, "Two").nth(1));
  h.press();
  names.insert(names.begin(), "z");
  h.release();
  CHECK(pages == decltype(pages){{"a", 0}, {"b", 1}, {"z", 0}});
}

TEST_CASE("a button from a helper stays with the label before it, in a loop with no rows") {
  Names names{"a", "b", "c"};
  Names killed;
  const auto kill_button = [](Ui& ui) { return button(ui, "Kill").clicked; };
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      label(ui, name);
      if (kill_button(ui)) killed.push_back(name);
    }
  });
  h.hover(Query("Kill").nth(1));
  h.press();
  std::swap(names[0], names[1]);
  h.release();
  for (const std::string& name : killed) CHECK(name == "b");
}

TEST_CASE("a shortcut that hides a dragged number first restores it") {
  const bool is_slider = GENERATE(false, true);
  const bool command_first = GENERATE(false, true);
  double value = 0.125;
  bool shown = true;
  std::string ends;
  Harness h([&](Ui& ui) {
    const auto hide = [&] { shown = !command(ui, {.shortcut = "ctrl+e"}) && shown; };
    if (command_first) hide();
    if (shown) {
      const Response edit = is_slider ? slider(ui, "N", value) : number_field(ui, "N", value);
      ends += edit.cancelled ? "cancelled" : edit.committed ? "committed" : "";
    }
    if (!command_first) hide();
  });
  h.drag_by(is_slider ? Role::Slider : Role::NumberField, {40, 0}, {.release = false});
  REQUIRE(value != 0.125);
  h.key("ctrl+e");
  h.release();
  CHECK(!shown);
  CHECK(value == 0.125);
  CHECK(ends == "cancelled");
}

TEST_CASE("an edit in a list that becomes empty is lost with its item, with no diagnostic") {
  RowIndex count = GENERATE(1, 3);
  const bool asks = GENERATE(false, true);
  std::string text;
  int lost = 0;
  Harness h([&](Ui& ui) {
    if (asks && take_lost_edit(ui)) ++lost;
    virtual_list(ui, "List", count, [&](RowIndex at) {
      if (at == 0) text_field(ui, "Name", text);
    });
  });
  h.click(Role::TextField);
  h.type("a");
  count = 0;
  h.settle();
  CHECK(lost == (asks ? 1 : 0));
}

}  // namespace zui::test
