#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <random>
#include <tuple>

#include <zui/testing/audit.hpp>
#include <zui/testing/monkey.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/data_table.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "support.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

using Items = std::vector<std::size_t>;

Items items_of(std::span<const std::size_t> span) { return {span.begin(), span.end()}; }

struct Zone {
  std::string name;
  int count = 0;
  double total = 0;
};

struct Zones {
  void declare(Ui& ui) {
    const auto name = [&](const Zone& zone) {
      ++reads;
      return zone.name;
    };
    const DataTableResponse asked = data_table(ui, "Zones", zones,
                                               {{"Zone", name, {.frozen = true}},
                                                {"Count", &Zone::count},
                                                {"Total", &Zone::total, {.unit = " ms"}}},
                                               table, options);
    if (asked.activated) activated = asked.activated;
    changes += asked.selection_changed ? 1 : 0;
  }
  Words rows() {
    harness->settle();
    return names_of(*harness, Role::Row);
  }

  std::vector<Zone> zones{
      {"parse", 10, 2.5}, {"Lex 10", 9, -0.0004}, {"Lex 9", 10, 100}, {"Émit", 2, 0}};
  DataTable table;
  DataTableOptions options;
  std::optional<std::size_t> activated;
  int changes = 0;
  int reads = 0;
  std::unique_ptr<Harness> harness = std::make_unique<Harness>([this](Ui& ui) { declare(ui); });
};

/// The order that a table gives the values, with a column for each.
Items sorted(const std::vector<CellValue>& values, bool descending) {
  DataTable table;
  const Harness harness([&](Ui& ui) {
    data_table(ui, "T", values, {{"V", std::identity()}}, table,
               {.sort = TableSort{0, descending}});
  });
  return items_of(table.shown());
}

TEST_CASE("a data table shows its items' values, and sorts them by a click") {
  Zones it;
  CHECK(it.rows() == Words{"parse", "Lex 10", "Lex 9", "Émit"});
  CHECK(it.harness->value("Zones/parse/Count") == "10");
  CHECK(it.harness->value("Zones/parse/Total") == "2.500");
  CHECK(it.harness->texts("parse/Total").at(0).shown == "2.500 ms");
  CHECK(it.harness->value("Lex 10/Total") == "-0.0004");
  CHECK(it.harness->rect("parse/Total").right() == 800);
  it.harness->click(header("Zone"));
  CHECK(it.rows() == Words{"Émit", "Lex 9", "Lex 10", "parse"});
  it.harness->click(header("Count"));
  it.harness->click(header("Count"));
  CHECK(it.rows() == Words{"parse", "Lex 9", "Lex 10", "Émit"});
  click_with(*it.harness, Key::Shift, header("Zone"));
  CHECK(it.rows() == Words{"Lex 9", "parse", "Lex 10", "Émit"});
  CHECK(to_string(testing::audit(*it.harness)).empty());
}

TEST_CASE("numbers of all types sort exactly, before text, and empty cells come last") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::int64_t big = std::int64_t{1} << 62;
  const std::vector<CellValue> rising{
      -infinity, INT64_MIN, INT64_MIN + 1,  -big - 1,   -0x1p62, -3,
      -2.5F,     0,         1e-300,         9,          10U,     big - 1,
      0x1p62,    big + 1,   UINT64_MAX - 1, UINT64_MAX, 0x1p64,  infinity,
      "a",       "A2",      "a10",          "a10b",     "b"};
  std::vector<CellValue> values{std::numeric_limits<double>::quiet_NaN(), "", std::optional<int>()};
  values.insert(values.end(), rising.rbegin(), rising.rend());
  Items falling(rising.size());
  std::iota(falling.begin(), falling.end(), 3);
  Items ascending(falling.rbegin(), falling.rend());
  for (Items* order : {&falling, &ascending}) order->insert(order->end(), {0, 1, 2});
  CHECK(sorted(values, false) == ascending);
  CHECK(sorted(values, true) == falling);
  CHECK(sorted({0.0, -0.0, 0}, false) == Items{0, 1, 2});
}

TEST_CASE("a sort by several columns agrees with a stable sort") {
  std::mt19937 random(5);
  Zones it;
  it.zones.resize(1500);
  for (Zone& zone : it.zones) {
    zone = {std::string(1 + random() % 20, 'a') + static_cast<char>('a' + random() % 3),
            static_cast<int>(random() % 7) - 3, static_cast<double>(random() % 5) / 4};
  }
  it.table.layout = {.sort = TableSort{1, true}, .then_by = {{0, true}, {2, false}}};
  it.harness->settle();
  Items expected(it.zones.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, [&](std::size_t first, std::size_t second) {
    const Zone& a = it.zones[first];
    const Zone& b = it.zones[second];
    return std::tie(b.count, b.name, a.total) < std::tie(a.count, a.name, b.total);
  });
  CHECK(items_of(it.table.shown()) == expected);
}

TEST_CASE("the order follows the items, and the selection stays on its own") {
  Zones it;
  it.options.sort = TableSort{2, true};
  it.harness->settle();
  it.harness->click(row_named("parse"));
  click_with(*it.harness, Key::Ctrl, row_named("Émit"));
  CHECK(items_of(it.table.selected()) == Items{0, 3});
  it.zones[3].total = 500;
  CHECK(it.rows() == Words{"Émit", "Lex 9", "parse", "Lex 10"});
  it.zones.erase(it.zones.begin() + 1);
  it.harness->settle();
  CHECK(items_of(it.table.selected()) == Items{2, 0});
  CHECK(it.table.active() == 2);
  CHECK(it.changes == 2);
  it.harness->key("enter");
  CHECK(it.activated == 2);
  it.zones.pop_back();
  it.harness->settle();
  CHECK(items_of(it.table.selected()) == Items{0});
  CHECK(it.changes == 3);
}

TEST_CASE("items with one name are selected apart, also by a key column") {
  Zones it;
  it.zones = {{"a", 1}, {"a", 2}, {"a", 3}};
  it.harness->settle();
  it.harness->click(row_named("a").nth(1));
  CHECK(items_of(it.table.selected()) == Items{1});
  it.options.key_column = 1;
  it.table.select(2);
  it.harness->settle();
  it.zones.erase(it.zones.begin());
  it.harness->settle();
  CHECK(items_of(it.table.selected()) == Items{1});
}

TEST_CASE("an item stays selected, and its edit goes on, while its name is typed") {
  Words names{"b", "b", "c"};
  DataTable table;
  table.select(0);
  Harness harness([&](Ui& ui) {
    const auto cell = [&](std::size_t at, const TableCell&) {
      text_field(ui, "Edit", names[at], {.label = LabelPlace::Hidden});
    };
    data_table(ui, "T", names, {{"Name", std::identity(), {.cell = cell}}}, table,
               {.sort = TableSort{}});
  });
  harness.click(Query("Edit").nth(0));
  harness.key("ctrl+a");
  for (const char* letter : {"c", "a", "t"}) harness.type(letter);
  CHECK(names == Words{"cat", "b", "c"});
  CHECK(items_of(table.shown()) == Items{1, 2, 0});
  CHECK(table.active() == 0);
}

TEST_CASE("a filter needs all its words, and what it hides is not selected or copied") {
  Zones it;
  it.harness->click(row_named("parse"));
  it.harness->key("ctrl+a");
  it.options.filter = " 9 LEX";
  CHECK(it.rows() == Words{"Lex 9"});
  CHECK(items_of(it.table.selected()) == Items{2});
  it.harness->click(row_named("Lex 9"), PointerButton::Right);
  it.harness->click("Copy");
  CHECK(it.harness->clipboard().text() == "Lex 9\t10\t100.000\n");
  it.options.filter = "emit";
  CHECK(it.rows() == Words{"Émit"});
  it.zones[3].name = "link";
  CHECK(it.rows().empty());
  CHECK(it.harness->exists("No rows match"));
  CHECK_FALSE(it.table.active());
}

TEST_CASE("with a version, a frame reads only the rows in view, and allocates nothing") {
  Zones it;
  it.zones.clear();
  for (int at = 0; at < 5000; ++at) it.zones.push_back({'z' + std::to_string(at), at});
  it.options = {.filter = "z", .sort = TableSort{1, true}, .version = 1};
  it.table.select(2500);
  it.harness->settle();
  CHECK(it.harness->find(row_named("z2500")).selected == true);
  const auto steady = [&] {
    const auto frame = [&] {
      return it.harness->context()
          .run_frame({.size = {800, 600}}, [&](Ui& ui) { it.declare(ui); })
          .passes;
    };
    for (int warm = 0; warm < 3; ++warm) frame();
    it.reads = 0;
    const std::size_t before = allocation_count();
    const int passes = frame();
    return allocation_count() == before && passes == 1;
  };
  CHECK(steady());
  CHECK(it.reads < 60);
  it.zones[7].count = 9999;
  it.options.version = 2;
  it.harness->settle();
  CHECK(it.table.shown().front() == 7);
  it.options.version.reset();
  CHECK(steady());
}

TEST_CASE("live values do not carry the view away with the top row") {
  Zones it;
  it.zones.clear();
  for (int at = 0; at < 100; ++at) it.zones.push_back({'z' + std::to_string(at), at});
  it.options.sort = TableSort{1};
  it.harness->settle();
  it.zones[0].count = 1000;
  CHECK(it.rows().front() == "z1");
}

TEST_CASE("a cell's button or a row's menu may erase its item") {
  Words names{"a", "b", "c"};
  DataTable table;
  Harness harness([&](Ui& ui) {
    const auto erase = [&](std::size_t at) { names.erase(names.begin() + static_cast<int>(at)); };
    const auto cell = [&](std::size_t at, const TableCell&) {
      if (button(ui, "Kill")) erase(at);
    };
    const auto menu = [&](std::size_t at) {
      if (menu_item(ui, "Remove")) erase(at);
    };
    const auto name = [&](const std::string& one) {
      return names.at(static_cast<std::size_t>(&one - names.data()));
    };
    data_table(ui, "T", names, {{"Name", name}, {"Act", name, {.cell = cell}}, {"Again", name}},
               table, {.sort = TableSort{0, true}, .menu = menu});
    CHECK(table.shown().size() == names.size());
    for (const std::size_t at : table.selected()) label(ui, "Chose " + names.at(at));
  });
  harness.click("c/Kill");
  harness.click("b/Name", PointerButton::Right);
  harness.click("Remove");
  CHECK(names == Words{"a"});
  CHECK(names_of(harness, Role::Row) == names);
}

TEST_CASE("a data table stands random input") {
  const auto make = [] {
    auto it = std::make_shared<Zones>();
    for (int at = 0; at < 60; ++at)
      it->zones.push_back(
          {std::string(static_cast<std::size_t>(at % 7) * 30, 'z'), at % 5, at * 1e5});
    return testing::MonkeySubject{.ui = [it](Ui& ui) { it->declare(ui); }};
  };
  CHECK(to_string(testing::run_monkey(make, {.seed = 3, .gestures = 300})).empty());
}

TEST_CASE("the selection does not slip to another item of the same name") {
  Zones it;
  it.zones = {{"a", 1}, {"a", 2}, {"a", 3}, {"a", 3, 0.5}, {"a", 3, 0.25}};
  it.table.select(1);
  it.harness->settle();
  const auto after_erasing = [&](int at) {
    it.zones.erase(it.zones.begin() + at);
    it.harness->settle();
    return items_of(it.table.selected());
  };
  SECTION("as its live value changes") {
    it.zones[1].total = 7;
    CHECK(after_erasing(0) == Items{0});
  }
  SECTION("when it goes") { CHECK(after_erasing(1).empty()); }
  SECTION("when only a real number tells them apart") {
    it.table.select(3);
    it.harness->settle();
    CHECK(after_erasing(2) == Items{2});
  }
}

TEST_CASE("typing on in a filter reads only the items that are left") {
  Zones it;
  it.zones.resize(5000, {"other"});
  it.options = {.filter = "l", .version = 1};
  CHECK(it.rows() == Words{"Lex 10", "Lex 9"});
  it.reads = 0;
  it.options.filter = "lex 9";
  CHECK(it.rows() == Words{"Lex 9"});
  CHECK(it.reads < 100);
  it.options.filter = "lex";
  CHECK(it.rows() == Words{"Lex 10", "Lex 9"});
}

TEST_CASE("a null pointer is an empty cell") {
  const char* const missing = nullptr;
  CHECK(sorted({missing, "a"}, false) == Items{1, 0});
}

}  // namespace
}  // namespace zui::test
