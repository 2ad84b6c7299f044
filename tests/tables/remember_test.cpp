#include <filesystem>
#include <fstream>

#include <zui/app/remember.hpp>
#include <zui/app/settings.hpp>
#include <zui/ui/widgets/data_table.hpp>

#include "support.hpp"
#include "support/system.hpp"

namespace zui::test {
namespace {

/// Runs of a program with one table, which share a folder of settings.
struct Runs {
  Runs() = default;
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;
  ~Runs() { std::filesystem::remove_all(folder); }

  /// Returns the run's messages.
  Words run(const UiFunction& body, const std::function<void(Harness&)>& act) const {
    Settings settings(folder);
    Harness harness([&](Ui& ui) { settings.run(ui, [&] { body(ui); }); });
    act(harness);
    settings.save();
    return settings.take_messages();
  }
  Words run(const std::function<void(Harness&)>& act = [](Harness&) {}) {
    layout = {};
    sorts = 0;
    const auto body = [&](Ui& ui) {
      remember_layout(ui, layout, columns, "files");
      sorts +=
          table(ui, "Files", 0, columns, layout, {.multi_sort = true}, {}).sort_changed ? 1 : 0;
    };
    return run(body, act);
  }
  void arrange() {
    run([](Harness& harness) {
      harness.drag_by("A width", {30, 0});
      harness.click(header("C \"x\""));
      harness.key("enter");
      harness.key("ctrl+left");
      click_with(harness, Key::Shift, header("A"));
      harness.click(header("A"), PointerButton::Right);
      harness.click({Role::MenuItem, "B"});
    });
  }

  std::string folder = make_temporary_folder();
  std::vector<TableColumn> columns{{.name = "A"}, {.name = "B"}, {.name = "C \"x\""}};
  TableLayout layout;
  int sorts = 0;
};

TEST_CASE("a table's layout comes back by the names of its columns, and asks for its sort") {
  Runs runs;
  runs.run();
  CHECK_FALSE(std::filesystem::exists(runs.folder + "/values"));
  runs.arrange();
  CHECK(runs.run().empty());
  CHECK(runs.layout == TableLayout{{{0, 150}, {2}, {1, 0, true}}, TableSort{2, true}, {{0}}});
  CHECK(runs.sorts == 1);

  runs.columns = {{.name = "B"}, {.name = "A"}, {.name = "New"}};
  CHECK(runs.run().empty());
  CHECK(runs.layout == TableLayout{{{1, 150}, {2}, {0, 0, true}}, TableSort{1}});
}

TEST_CASE("a remembered layout follows columns that move or are renamed as the program runs") {
  Runs runs;
  runs.arrange();
  runs.run([&](Harness& harness) {
    runs.columns.insert(runs.columns.begin(), {.name = "First"});
    harness.settle();
    runs.columns[1].name = "A (3)";
    harness.settle();
    CHECK(names_of(harness, Role::ColumnHeader) == Words{"First", "A (3)", "C \"x\""});
  });
  CHECK(runs.layout == TableLayout{{{0}, {1, 150}, {3}, {2, 0, true}}, TableSort{3, true}, {{1}}});
}

TEST_CASE("a damaged table layout gives the default and a message") {
  Runs runs;
  std::filesystem::create_directories(runs.folder);
  std::ofstream(runs.folder + "/values")
      << "zui-values 1\n\"files\" [ \"B\" 50 shown ascending 1 "
      << GENERATE("", "\"A\" -5 shown unsorted ]", "\"A\" nan shown unsorted ]", "\"A\" 9 lost ]",
                  "\"A\" 9 shown ascending 0 ]", "] more");
  const Words messages = runs.run();
  REQUIRE(messages.size() == 1);
  CHECK(messages[0].find("line 2") != std::string::npos);
  CHECK(runs.layout == TableLayout{{{0}, {1}, {2}}});
}

TEST_CASE("a data table's remembered sort is in its first frame") {
  const Runs runs;
  const bool before = GENERATE(false, true);
  const Words names{"a", "b"};
  for (const bool second : {false, true}) {
    DataTable table;
    Settings settings(runs.folder);
    const auto body = [&](Ui& ui) {
      if (before) remember_layout(ui, table, "names");
      data_table(ui, "T", names, {{"Name", std::identity()}}, table, {.sort = TableSort{}});
      if (!before) remember_layout(ui, table, "names");
    };
    Harness harness([&](Ui& ui) { settings.run(ui, [&] { body(ui); }); }, {.settle = false});
    harness.frame();
    CHECK(names_of(harness, Role::Row).front() == (second ? "b" : "a"));
    harness.click(header("Name"));
    settings.save();
  }
}

}  // namespace
}  // namespace zui::test
