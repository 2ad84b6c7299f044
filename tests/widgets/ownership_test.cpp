// Each case frees or overwrites what a struct was made from before the toolkit reads it. The texts
// are too long for any small-string buffer, so that AddressSanitizer sees a borrowed one too.

#include <array>
#include <cstdio>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/settings_reader.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/plots.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tabs.hpp>
#include <zui/ui/widgets/text.hpp>

#include "support.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

using Words = std::vector<std::string>;

std::string worker(RowIndex number) {
  return "A worker whose name is longer than any buffer, number " + std::to_string(number);
}

Words names(const Harness& h, Role role) {
  Words found;
  for (const SemanticNode& node : h.find_all(role)) found.push_back(node.name);
  return found;
}

constexpr std::array<TableColumn, 1> constant_columns{{{.name = "Name"}}};
static_assert(constant_columns[0].name == "Name");
static_assert(!std::is_constructible_v<SettingsReader, std::string>);
static_assert(detail::borrows<FunctionRef<void()>> && !detail::borrows<OwnedText>);

}  // namespace

TEST_CASE("owned text follows a string through copies, moves and assignments") {
  std::mt19937 random(13);
  std::vector<OwnedText> owned(8, constant_columns[0].name);
  Words expected(8, "Name");
  for (int step = 0; step < 2000; ++step) {
    const std::size_t to = random() % 8;
    const std::size_t from = random() % 8;
    switch (random() % 5) {
      case 0:
        expected[to].assign(random() % 100, static_cast<char>('a' + step % 26));
        owned[to] = std::string(expected[to]);
        break;
      case 1:
        owned[to] = owned[from];
        expected[to] = expected[from];
        break;
      case 2:
        std::swap(owned[to], owned[from]);
        std::swap(expected[to], expected[from]);
        break;
      case 3:
        owned[to] = owned[to].substr(owned[to].size() / 2);
        expected[to].erase(0, expected[to].size() / 2);
        break;
      default:
        owned[to].remove_prefix(owned[to].size() / 2);
        expected[to].erase(0, expected[to].size() / 2);
    }
    REQUIRE(Words(owned.begin(), owned.end()) == expected);
  }
}

TEST_CASE("owned text outlives the thread that made it") {
  OwnedText text;
  std::thread([&] { text = worker(1), text = worker(2); }).join();
  CHECK(text == worker(2));
}

TEST_CASE("an item keeps the text that its callback made") {
  using Make = ListItem (*)(RowIndex);
  const Make make = GENERATE(
      as<Make>(), [](RowIndex at) { return ListItem{.text = worker(at)}; },
      [](RowIndex at) {
        const std::string local = worker(at);
        return ListItem{.text = local};
      },
      [](RowIndex at) { return ListItem{.text = std::string_view(worker(at))}; },
      [](RowIndex at) {
        std::array<char, 80> buffer{};
        std::snprintf(buffer.data(), buffer.size(), "%s", worker(at).c_str());
        return ListItem{.text = buffer.data()};
      });
  const Harness h([&](Ui& ui) { list_box(ui, "Workers", 2, std::ref(make)); });
  CHECK(names(h, Role::ListItem) == Words{worker(0), worker(1)});
}

TEST_CASE("a text row keeps its spans and its gutter, on screen and in a copy") {
  Harness h([&](Ui& ui) {
    text_list(ui, "Log", 2, {.gutter_width = 20}, [](RowIndex at) {
      if (at == 0) return TextRow(TextSpan{worker(0)}, std::to_string(100));
      const std::vector<TextSpan> spans{{worker(1)}, {", " + worker(2)}};
      return TextRow(spans, worker(3));
    });
  });
  CHECK(names(h, Role::ListItem) == Words{worker(0), worker(1) + ", " + worker(2)});
  CHECK(h.find_all(Role::ListItem)[1].value == worker(3));
  h.click(Query(Role::List, "Log"));
  h.key("ctrl+a");
  h.key("ctrl+c");
  CHECK(h.clipboard().text() == worker(0) + '\n' + worker(1) + ", " + worker(2));
}

TEST_CASE("panels and tabs that are pushed into a vector keep their names and bodies") {
  DockLayout layout{dock_row({dock_tabs({worker(0)}), dock_tabs({worker(1)})})};
  std::size_t active = 1;
  const Harness h([&](Ui& ui) {
    std::vector<Tab> pages;
    std::vector<DockPanel> panels;
    for (int at = 0; at < 2; ++at) {
      const auto named = [&ui, text = worker(10 + at)] { label(ui, text); };
      pages.push_back({worker(20 + at), named});
      panels.push_back({worker(at), [&ui, at] { label(ui, worker(30 + at)); }, worker(40 + at)});
    }
    tabs(ui, "Pages", active, pages);
    dock_space(ui, layout, panels);
  });
  CHECK(names(h, Role::Label) == Words{worker(11), worker(30), worker(31)});
  CHECK(names(h, Role::Tab) == Words{worker(20), worker(21), worker(40), worker(41)});
}

TEST_CASE("a callback keeps a temporary callable, and leaves a named one its own changes") {
  const OwnedFunction<int()> unique = [held = std::make_unique<int>(7)] { return *held; };
  CHECK(OwnedFunction<int()>(unique)() == 7);
  auto counter = [count = 0]() mutable { return ++count; };
  CHECK(OwnedFunction<int()>(counter)() == 1);
  CHECK(counter() == 2);
  CHECK(OwnedFunction<int()>()() == 0);
}

TEST_CASE("options that are built on the line before keep their text") {
  std::size_t none = 9;
  Harness h([&](Ui& ui) {
    const ButtonOptions kill{.tooltip = "Kill " + worker(0)};
    ProgressOptions progress;
    progress.text = worker(1);
    const MenuOptions drop_down{.value = worker(2)};
    const ComboOptions empty{.placeholder = worker(3)};
    const Semantics described{.name = worker(4), .value = worker(5)};
    const Command declared{.name = worker(6)};
    button(ui, "Kill", kill);
    progress_bar(ui, "Progress", 0.5, progress);
    menu(ui, "Menu", drop_down, [] {});
    combo(ui, "Combo", none, {"One"}, empty);
    box(ui, [&] { semantics(ui, described); });
    command(ui, declared);
    command_button(ui, worker(6));
  });
  CHECK(h.value("Progress") == worker(1));
  CHECK(h.value("Menu") == worker(2));
  CHECK(h.texts(Query(Role::Combo, "Combo")).front().shown == worker(3));
  CHECK(h.value(worker(4)) == worker(5));
  h.hover("Kill");
  h.advance(Seconds(1));
  CHECK(h.find(Role::Tooltip).name == "Kill " + worker(0));
}

TEST_CASE("choices keep a list in braces, a temporary container and computed names") {
  const int kind = GENERATE(0, 1, 2);
  int chosen = 0;
  Harness h([&](Ui& ui) {
    const Choices braces{worker(0), worker(1)};
    const Choices temporary = Words{worker(0), worker(1)};
    const Choices computed{2, [](std::size_t at) { return worker(static_cast<RowIndex>(at)); }};
    const Choices& choices = kind == 0 ? braces : kind == 1 ? temporary : computed;
    const SegmentedOptions options{.icons = std::vector{Icon::Add, Icon::Remove}};
    segmented(ui, "Segments", chosen, choices, options);
    combo(ui, "Combo", chosen, choices);
  });
  CHECK(names(h, Role::Radio) == Words{worker(0), worker(1)});
  h.click(Query(Role::Combo, "Combo"));
  h.click(Query(Role::ListItem, worker(1)));
  CHECK(h.value(Query(Role::Combo, "Combo")) == worker(1));
}

TEST_CASE("a series keeps a copy of a container, and follows a span") {
  std::vector<float> named{1, 2};
  std::vector<Series> series;
  series.push_back({worker(0), std::vector<double>{3, 4}});
  series.push_back({worker(1), std::span(named)});
  for (const float last : {6.F, 7.F}) {
    const std::vector local{0.F, last};
    const double bare[] = {0, last + 2};
    series.push_back({worker(2), local});
    series.push_back({.name = worker(3), .values = bare});
  }
  named[1] = 5;
  CHECK(series[0].name == worker(0));
  std::vector<double> lasts;
  lasts.reserve(series.size());
  for (const Series& one : series) lasts.push_back(one.values[1]);
  CHECK(lasts == std::vector<double>{4, 5, 6, 8, 7, 9});

  const Harness h([&](Ui& ui) {
    line_plot(ui, "List", std::span(series).first(2));
    line_plot(ui, "Structs", {series[0], Series{worker(1), named}});
    line_plot(ui, "Braces",
              {{worker(0), std::array{3.0, 4.0}}, {.name = worker(1), .values = named}});
  });
  CHECK(h.value("List") == "1 to 5");
  CHECK(h.value("Structs") == h.value("List"));
  CHECK(h.value("Braces") == h.value("List"));
}

TEST_CASE("choices take an array of C strings") {
  const char* const items[] = {"Low", "High"};
  int chosen = 1;
  const Harness h([&](Ui& ui) { combo(ui, "Quality", chosen, items); });
  CHECK(h.value(Query(Role::Combo, "Quality")) == "High");
}

TEST_CASE("a table's rows, columns and content may be built before the call") {
  TableLayout layout;
  const Harness h([&](Ui& ui) {
    const auto keyed = [](RowIndex shift) {
      return Rows(
          2, [shift](RowIndex at) { return RowKey(at + shift); },
          [shift](RowKey key) { return std::optional(static_cast<RowIndex>(key) - shift); });
    };
    const Rows rows = keyed(100);
    std::vector<TableColumn> columns;
    columns.push_back({.name = worker(9)});
    TableContent content;
    content.item = [first = worker(0)](RowIndex at) {
      return ListItem{at == 0 ? first : worker(at)};
    };
    content.cell = [&](const TableCell& cell) { cell_text(ui, cell, worker(cell.row)); };
    CHECK(rows.key(1) == RowKey(101));
    table(ui, "Table", rows, columns, layout, content);
  });
  CHECK(names(h, Role::Row) == Words{"Header", worker(0), worker(1)});
  CHECK(names(h, Role::ColumnHeader) == Words{worker(9)});
}

TEST_CASE("owning costs a steady frame no allocation") {
  Context context;
  const Words lines{std::string(100, 'a'), std::string(5000, 'b')};
  const std::array<double, 16> large{};
  std::size_t active = 0;
  const auto body = [&](Ui& ui) {
    button(ui, "Go", {.tooltip = "A literal that is much too long for any small-string buffer"});
    command(ui, {.name = lines[0]});
    command_button(ui, lines[0]);
    segmented(ui, "Choice", active, {lines[0], "Two"}, {.icons = {Icon::Add, Icon::Remove}});
    tabs(ui, "Tabs", active,
         {{lines[0], [&ui, large] { box(ui, {.width = static_cast<float>(large[0])}); }}});
    with_theme(ui, compact_theme(), [&] {
      list_box(ui, "List", 2, [&](RowIndex at) { return ListItem{lines[at == 0 ? 0 : 1]}; });
    });
    text_list(ui, "Log", 2, [&](RowIndex at) {
      const std::array<TextSpan, 2> spans{{{lines[at == 0 ? 0 : 1]}, {lines[0]}}};
      return TextRow(spans);
    });
  };
  const auto run = [&] {
    for (int frame = 0; frame < 4; ++frame) context.run_frame({.size = {800, 600}}, body);
  };
  run();
  const std::size_t before = allocation_count();
  run();
  CHECK(allocation_count() - before == 0);
}

}  // namespace zui::test
