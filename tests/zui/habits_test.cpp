// What a Dear ImGui user writes from habit works, or gives a diagnostic.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <zui/ui/state.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;

const std::array<TableColumn, 3> columns{{{.name = "Name"}, {.name = "Act"}, {.name = "Again"}}};

Vec2d nth(const Harness& h, std::string_view name, std::size_t index) {
  return h.find_all(name).at(index).rect.center().as<double>();
}

const std::string& name_at(const Names& names, RowIndex row) {
  return names.at(static_cast<std::size_t>(row));
}

}  // namespace

TEST_CASE("a row may erase itself while its list is being declared") {
  enum class Kind { List, Cell, Grid };
  const Kind kind = GENERATE(Kind::List, Kind::Cell, Kind::Grid);
  const bool keyed = GENERATE(false, true);
  const bool by_key = GENERATE(false, true);
  const std::size_t victim = GENERATE(0U, 1U, 3U);
  CAPTURE(kind, keyed, by_key, victim);
  Names names{"a", "b", "c", "d"};
  Names expected = names;
  expected.erase(expected.begin() + static_cast<std::ptrdiff_t>(victim));
  TableLayout layout;
  Harness h([&](Ui& ui) {
    const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(name_at(names, row)[0]); };
    const auto row_of = [&](RowKey key) -> std::optional<RowIndex> {
      return std::ranges::find(names, std::string(1, static_cast<char>(key))) - names.begin();
    };
    const Rows rows = keyed ? Rows(std::ssize(names), key_of, row_of) : Rows(std::ssize(names));
    const auto item = [&](RowIndex row) { return ListItem{.text = name_at(names, row)}; };
    const auto kill = [&](RowIndex row) {
      if (button(ui, "Kill")) names.erase(names.begin() + static_cast<std::ptrdiff_t>(row));
    };
    if (kind == Kind::List) {
      virtual_list(ui, "Jobs", rows, {.measure_rows = keyed}, [&](RowIndex row) {
        label(ui, name_at(names, row));
        kill(row);
      });
    } else if (kind == Kind::Grid) {
      virtual_grid(ui, "Jobs", rows, {}, item, [&](const Tile& tile) { kill(tile.index); });
    } else {
      const auto cell = [&](const TableCell& at) {
        if (at.column == 1) return kill(at.row);
        cell_text(ui, at, name_at(names, at.row));
      };
      table(ui, "Jobs", rows, columns, layout, {item, cell});
    }
  });
  h.move(nth(h, "Kill", victim));
  h.press();
  if (by_key) h.move({700, 500});
  h.release();
  if (by_key) h.key("enter");
  CHECK(names == expected);
  CHECK(h.find_all("Kill").size() == 3);
}

TEST_CASE("the other rows keep their state through a click in one") {
  int clicks = 0;
  Harness h([&](Ui& ui) {
    virtual_list(ui, "Jobs", 3, [&](RowIndex row) {
      int& own = state<int>(ui);
      if (button(ui, "Add")) own = ++clicks;
      label(ui, std::string(1, static_cast<char>('a' + row)) + '=' + std::to_string(own));
    });
  });
  h.click(nth(h, "Add", 2));
  h.click(nth(h, "Add", 0));
  CHECK(h.exists("a=2"));
  CHECK(h.exists("c=1"));
}

TEST_CASE("a row's context menu follows it through a sort, and may erase it") {
  Names names{"a", "b", "c", "d"};
  TableLayout layout;
  Harness h([&](Ui& ui) {
    table(ui, "Jobs", std::ssize(names), columns, layout,
          {[&](RowIndex row) { return ListItem{.text = name_at(names, row)}; },
           [&](const TableCell& at) { cell_text(ui, at, name_at(names, at.row)); },
           [&](RowIndex row, const Response& response) {
             context_menu(ui, response, [&] {
               if (menu_item(ui, "Kill"))
                 names.erase(names.begin() + static_cast<std::ptrdiff_t>(row));
             });
           }});
  });
  h.click(testing::Query(Role::Row, "b"), PointerButton::Right);
  std::ranges::reverse(names);
  h.settle();
  h.click("Kill");
  CHECK(names == Names{"d", "c", "a"});
}

TEST_CASE("lists in an unkeyed loop settle when one is replaced") {
  Names names{"a", "b", "c"};
  Harness h([&](Ui& ui) {
    for (const std::string& name : names) {
      list_box(ui, "Jobs", 3, {.height = 100}, [&](RowIndex) { return ListItem{.text = name}; });
    }
  });
  names[1] = "x";
  h.settle();
  CHECK(h.find_all("x").size() == 3);
}

TEST_CASE("a list has a usable size in a box that fits its content") {
  const int place = GENERATE(0, 1, 2, 3, 4);
  const bool as_table = GENERATE(false, true);
  CAPTURE(place, as_table);
  TableLayout layout;
  std::size_t tab = 0;
  bool open = true;
  Harness h([&](Ui& ui) {
    const auto item = [](RowIndex row) { return ListItem{.text = "Job " + std::to_string(row)}; };
    const auto list = [&] {
      if (as_table) table(ui, "Jobs", 50, columns, layout, {item, [](const TableCell&) {}});
      if (!as_table) list_box(ui, "Jobs", 50, item);
    };
    if (place == 0) section(ui, "Section", list);
    if (place == 1) tabs(ui, "Tabs", tab, {{"Page", list}});
    if (place == 2) modal(ui, "Choose", open, list);
    if (place == 3) column(ui, list);
    if (place != 4) return;
    scroll_area(ui, "Page", [&] {
      box(ui, {.height = 900});
      list();
    });
  });
  CHECK(h.rect("Jobs").width >= 240);
  CHECK(h.rect("Jobs").height >= 8 * 24);
  CHECK(h.rect("Jobs").height < 10 * 24);
  CHECK(h.exists("Job 7"));
}

TEST_CASE("a list that is squeezed to nothing takes no room from its neighbours") {
  Harness h([&](Ui& ui) {
    box(ui, {.height = 600});
    list_box(ui, "Jobs", 50, [](RowIndex) { return ListItem{}; });
  });
  CHECK(h.rect("Jobs").height == 0);
}

TEST_CASE("a popup hangs from the widget that opened it, and a press beside that closes it") {
  const float top = GENERATE(100.0F, 570.0F);
  const bool by_key = GENERATE(false, true);
  bool open = false;
  Harness h([&](Ui& ui) {
    box(ui, {.height = top});
    if (button(ui, "More")) open = true;
    label(ui, "Other");
    popup(ui, "Options", open, [&] { button(ui, "Inside"); });
  });
  if (by_key) h.key("tab");
  if (by_key) h.key("enter");
  if (!by_key) h.click("More");
  CHECK(h.rect("Options").x == 0);
  if (top < 300) CHECK(h.rect("Options").y == top + 24 + 4);
  if (top > 300) CHECK(h.rect("Options").bottom() == top - 4);
  h.click(Vec2d{500, 300});
  CHECK_FALSE(open);
}

TEST_CASE("a popup of the window that a menu opens shows at the pointer") {
  bool open = false;
  Harness h([&](Ui& ui) {
    menu(ui, "View", [&] { open = menu_item(ui, "Filter") || open; });
    popup(ui, "Options", open, [&] { button(ui, "Inside"); });
  });
  h.click("View");
  const Vec2d at = h.point_on("Filter");
  h.click(at);
  CHECK(h.rect("Options").origin() == at.as<float>());
  h.click(Vec2d{500, 300});
  CHECK_FALSE(open);
}

TEST_CASE("dialogs of a loop that share one flag are diagnosed, and copies of flags are not") {
  const bool shared = GENERATE(false, true);
  const bool is_modal = GENERATE(false, true);
  std::array<bool, 3> flags{};
  bool open = false;
  Harness h(
      [&](Ui& ui) {
        for (bool& own : flags) {
          row(ui, [&] {
            if (!shared) open = own;
            if (button(ui, "Kill")) open = true;
            if (is_modal) modal(ui, "Sure?", open, [] {}, {"tool.cpp", 7});
            if (!is_modal) popup(ui, "Sure?", open, [] {}, {"tool.cpp", 7});
            own = open;
          });
        }
      },
      {.collect_diagnostics = true});
  h.click(nth(h, "Kill", 1));
  const std::vector<Diagnostic> found = h.take_diagnostics();
  REQUIRE(found.empty() == !shared);
  if (shared) CHECK(found[0].site.line == 7);
}

TEST_CASE("a drag of a copy has its result when it is committed") {
  int count = 0;
  float part = 0;
  Harness h([&](Ui& ui) {
    int count_copy = count;
    if (number_field(ui, "Count", count_copy).committed) count = count_copy;
    float copy = part;
    if (slider(ui, "Part", copy, {.width = 200}).committed) part = copy;
  });
  h.drag_by("Count", {30, 0});
  CHECK(count == 30);
  h.drag_by("Part", {50, 0});
  CHECK(part == 0.75F);
  h.click("Part");
  h.advance(Seconds(1));
  CHECK(part == 0.5F);
}

TEST_CASE("take_key works outside any widget, but not for what is typed") {
  const int place = GENERATE(0, 1, 2, 3);
  int refreshes = 0;
  int finds = 0;
  bool open = true;
  std::string text;
  Harness h([&](Ui& ui) {
    const auto body = [&] {
      text_field(ui, "Name", text);
      button(ui, "Go");
      refreshes += take_first_press(ui, "f5") ? 1 : 0;
      finds += take_key(ui, "f") ? 1 : 0;
    };
    if (place == 0) body();
    if (place == 1) column(ui, body);
    if (place == 2) scroll_area(ui, "Page", body);
    if (place == 3) modal(ui, "Dialog", open, body);
  });
  h.key_down(Key::F5);
  h.key_down(Key::F5);
  h.key_up(Key::F5);
  h.click("Name");
  h.key("f");
  h.key("f5");
  h.click("Go");
  h.key("f");
  CHECK(refreshes == 2);
  CHECK(finds == 1);
  CHECK(text == "f");
}

TEST_CASE("namesakes that show a live amount with its unit lose no click") {
  const std::string unit = GENERATE(" MB", " ms left", " kB/s", " %");
  std::array amounts{5, 60, 700};
  std::vector<int> killed;
  Harness h([&](Ui& ui) {
    for (const int amount : amounts) {
      row(ui, [&] {
        if (button(ui, "Kill")) killed.push_back(amount);
        label(ui, "chrome " + std::to_string(amount) + unit);
      });
    }
  });
  h.move(nth(h, "Kill", 1));
  h.press();
  ++amounts[1];
  h.settle();
  h.release();
  CHECK(killed == std::vector{61});
}

TEST_CASE("a label that appears in a button's row does not cancel its click") {
  bool busy = false;
  int clicks = 0;
  Harness h([&](Ui& ui) {
    row(ui, [&] {
      clicks += button(ui, "Go").clicked ? 1 : 0;
      if (busy) label(ui, "Busy");
      label(ui, "Server");
    });
  });
  h.hover("Go");
  h.press();
  busy = true;
  h.settle();
  h.release();
  CHECK(clicks == 1);
}

}  // namespace zui::test
