// Every editing widget, under everything that can hide it.

#include <array>
#include <functional>
#include <string>

#include <zui/testing/monkey.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tabs.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "../zui/fixture.hpp"

namespace zui::test {
namespace {

struct Phases {
  int began = 0;
  int committed = 0;
  int cancelled = 0;

  void count(const EditPhases& phases) {
    began += static_cast<int>(phases.began);
    committed += static_cast<int>(phases.committed);
    cancelled += static_cast<int>(phases.cancelled);
  }
  std::array<int, 3> all() const { return {began, committed, cancelled}; }
};

constexpr std::array one_commit{1, 1, 0};
constexpr std::array one_cancel{1, 0, 1};

/// Its phases do not pass through its box.
EditPhases knob(Ui& ui, float& value) {
  EditPhases phases;
  named(ui, "Knob", {.width = 48, .height = 24}, [&] {
    const Response response = interact(ui);
    const PointerInput pointer = pointer_input(ui);
    float& at_press = state<float>(ui);
    if (response.pressed) at_press = value;
    if (response.held) value = at_press + static_cast<float>(pointer.position.x);
    if (response.interrupted) value = at_press;
    phases = {response.pressed, response.held, response.released, response.interrupted};
  });
  return phases;
}

struct Values {
  int number = 1;
  float level = 0.25F;
  std::array<float, 3> position{1, 2, 3};
  std::string name = "old";
  std::string notes{};
  Color color{200, 100, 50, 255};
  float length = 150;
  float gain = 0;

  friend bool operator==(const Values&, const Values&) = default;
};

void all_widgets(Ui& ui, Values& values, Phases& phases) {
  column(ui, {.width = 400}, [&] {
    phases.count(number_field(ui, "Number", values.number));
    phases.count(slider(ui, "Level", values.level));
    phases.count(vector_field(ui, "Position", values.position));
    phases.count(text_field(ui, "Name", values.name));
    phases.count(text_area(ui, "Notes", values.notes, {.height = 48}));
    phases.count(color_field(ui, "Tint", values.color));
    box(ui, {.width = 400, .height = 24},
        [&] { phases.count(split(ui, "Divider", values.length, {}, [] {}, [] {})); });
    phases.count(knob(ui, values.gain));
  });
}

/// One branch with one leaf.
struct SmallTree final : TreeModel {
  static constexpr TreeKey branch{1};
  static constexpr TreeKey leaf{2};

  std::uint64_t revision() const override { return 0; }
  RowIndex child_count(TreeKey parent) const override { return parent == leaf ? 0 : 1; }
  TreeKey child(TreeKey parent, RowIndex) const override {
    return parent == branch ? leaf : branch;
  }
  std::optional<TreePlace> place(TreeKey node) const override {
    return TreePlace{node == leaf ? branch : TreeKey::Root, 0};
  }
  ListItem item(TreeKey node) const override { return {.text = node == leaf ? "Leaf" : "Branch"}; }
};

using Body = FunctionRef<void()>;

struct Hider {
  const char* name;
  std::function<void(Ui&, bool, Body)> show;
};

void in_dock(Ui& ui, bool shown, Body body, bool closes) {
  auto& layout = state<DockLayout>(ui);
  if (!shown && closes) {
    close_panel(layout, "Fields");
  } else if (!shown) {
    dock_panel(layout, "Other", DockSide::Center, "Fields");
  }
  if (!shown) show_panel(layout, "Other");
  if (shown) show_panel(layout, "Fields");
  dock_space(ui, layout, {{"Fields", [&] { body(); }}, {"Other", [] {}}});
}

const std::array<Hider, 9> hiders{{
    {"a tab",
     [](Ui& ui, bool shown, Body body) {
       std::size_t active = shown ? 1 : 0;
       tabs(ui, "Tabs", active, {}, {{"First", [] {}}, {"Second", [&] { body(); }}});
     }},
    {"a covered panel", [](Ui& ui, bool shown, Body body) { in_dock(ui, shown, body, false); }},
    {"a closed panel", [](Ui& ui, bool shown, Body body) { in_dock(ui, shown, body, true); }},
    {"a popup", [](Ui& ui, bool shown,
                   Body body) { box(ui, {}, [&] { popup(ui, "Popup", shown, {}, body); }); }},
    {"a modal", [](Ui& ui, bool shown, Body body) { modal(ui, "Modal", shown, {}, body); }},
    {"a modal in a tab",
     [](Ui& ui, bool shown, Body body) {
       std::size_t active = shown ? 0 : 1;
       bool open = true;
       tabs(ui, "Tabs", active, {},
            {{"First", [&] { modal(ui, "Modal", open, {}, body); }}, {"Second", [] {}}});
     }},
    {"a disabled box", [](Ui& ui, bool shown, Body body) { box(ui, {.disabled = !shown}, body); }},
    {"end_edits by key",
     [](Ui& ui, bool shown, Body body) {
       if (shown || end_edits(ui, "part")) box(ui, {.key = "part"}, body);
     }},
    {"end_edits in a box",
     [](Ui& ui, bool shown, Body body) {
       box(ui, {}, [&] {
         if (shown || end_edits(ui)) body();
       });
     }},
}};

struct Scene {
  explicit Scene(const Hider& hider)
      : harness([this, &hider](Ui& ui) {
          hider.show(ui, shown, [&] { all_widgets(ui, values, phases); });
        }) {}

  void hide() {
    shown = false;
    harness.frame();
  }
  /// Nothing more may happen when the widgets return.
  void check_return() {
    const Values before = values;
    const auto counted = phases.all();
    shown = true;
    harness.settle();
    harness.release();
    CHECK(values == before);
    CHECK(phases.all() == counted);
  }

  bool shown = true;
  Values values;
  Phases phases;
  Harness harness;
};

std::string failure_of(FunctionRef<void()> action) {
  try {
    action();
  } catch (const testing::Failure& failure) {
    return failure.what();
  }
  return {};
}

void type_into(Harness& harness, const testing::Query& field, std::string_view text) {
  harness.click(field);
  harness.key("ctrl+a");
  harness.type(text);
}

}  // namespace

TEST_CASE("hiding a field commits its text in that frame") {
  const std::array<std::pair<const char*, Values>, 4> fields{{{"Number", {.number = 42}},
                                                              {"Y", {.position = {1, 42, 3}}},
                                                              {"Name", {.name = "42"}},
                                                              {"Notes", {.notes = "42"}}}};
  for (const Hider& hider : hiders) {
    for (const auto& [field, expected] : fields) {
      INFO(hider.name << ": " << field);
      Scene scene(hider);
      type_into(scene.harness, field, "42");
      scene.hide();
      CHECK(scene.values == expected);
      CHECK(scene.phases.all() == one_commit);
      scene.check_return();
    }
  }
}

TEST_CASE("hiding a dragged widget restores its value in that frame") {
  for (const Hider& hider : hiders) {
    for (const std::string_view widget : {"Number", "Level", "Z", "Hue", "Divider", "Knob"}) {
      INFO(hider.name << ": " << widget);
      Scene scene(hider);
      if (widget == "Hue") scene.harness.click("Tint");
      scene.harness.drag_by(widget, {40, 0}, {.steps = 1, .release = false});
      REQUIRE_FALSE(scene.values == Values{});
      scene.hide();
      CHECK(scene.values == Values{});
      CHECK(scene.phases.all() == one_cancel);
      CHECK_FALSE(scene.harness.captured());
      scene.check_return();
    }
  }
}

TEST_CASE("a key that arrives as the program hides its field is part of the edit") {
  Scene scene(hiders[0]);
  type_into(scene.harness, "Number", "4");
  scene.harness.push(TextEvent{"2"});
  scene.hide();
  CHECK(scene.values.number == 42);
  CHECK(scene.phases.all() == one_commit);
}

TEST_CASE("a context ends its edit when the host asks") {
  Scene scene(hiders[0]);
  CHECK_FALSE(scene.harness.context().end_edits());
  type_into(scene.harness, "Number", "42");
  CHECK(scene.harness.context().end_edits());
  scene.harness.frame();
  CHECK(scene.values.number == 42);
  CHECK_FALSE(scene.harness.context().end_edits());
}

TEST_CASE("end_edits after the widget has run ends its edit in the next pass") {
  int number = 1;
  bool ends = false;
  Harness harness([&](Ui& ui) {
    number_field(ui, "Number", number);
    if (std::exchange(ends, false)) CHECK(end_edits(ui));
  });
  type_into(harness, "Number", "42");
  ends = true;
  harness.frame();
  CHECK(number == 42);
}

TEST_CASE("collapsing a tree node or hiding a column commits the field in it") {
  int number = 1;
  const SmallTree model;
  ExpandedNodes expanded;
  expanded.set(SmallTree::branch, true);
  Harness in_tree([&](Ui& ui) {
    tree(ui, "Tree", model, expanded, {}, [&](const TreeRow& row) {
      if (row.node == SmallTree::leaf) number_field(ui, "Number", number);
    });
  });
  type_into(in_tree, "Number", "42");
  expanded.set(SmallTree::branch, false);
  in_tree.frame();
  CHECK(number == 42);
  CHECK_FALSE(in_tree.exists("Number"));

  TableLayout layout;
  const std::array<TableColumn, 2> columns{{{.name = "A"}, {.name = "B", .width = 300}}};
  Harness in_table([&](Ui& ui) {
    const auto cell = [&](const TableCell& at) {
      if (at.column == 1) number_field(ui, "Number", number);
    };
    table(ui, "Table", 1, columns, layout, {}, {[](RowIndex) { return ListItem{}; }, cell});
  });
  type_into(in_table, "Number", "7");
  layout.columns[1].hidden = true;
  in_table.frame();
  CHECK(number == 7);
  CHECK_FALSE(in_table.exists("Number"));
}

TEST_CASE("a closed dialog does not run again unless an edit is under way") {
  bool open = true;
  std::string name;
  Harness harness([&](Ui& ui) {
    const bool was_open = open;
    modal(ui, "Rename", open, {}, [&] {
      CHECK(was_open);
      if (text_field(ui, "Name", name).clicked) open = false;
      if (button(ui, "Done").pressed) open = false;
    });
  });
  harness.type("a");
  harness.key("enter");
  CHECK_FALSE(open);
  open = true;
  harness.settle();
  harness.type("b");
  harness.click("Done");
  CHECK_FALSE(open);
}

TEST_CASE("the closed dialogs of a loop leave the open one's edit alone") {
  std::array<bool, 3> open{false, true, false};
  std::array<int, 3> numbers{1, 1, 1};
  Harness harness([&](Ui& ui) {
    for (std::size_t at = 0; at < open.size(); ++at) {
      modal(ui, "Edit", open[at], {}, [&] { number_field(ui, "Number", numbers[at]); });
    }
  });
  type_into(harness, "Number", "42");
  harness.key("enter");
  CHECK(numbers == std::array{1, 42, 1});
}

TEST_CASE("an edit that the program's own condition cuts off is reported") {
  bool shown = true;
  bool takes = false;
  int taken = 0;
  float level = 0;
  Harness harness([&](Ui& ui) {
    if (takes && take_lost_edit(ui)) ++taken;
    if (shown) slider(ui, "Level", level);
  });
  harness.drag_by("Level", {40, 0}, {.release = false});
  shown = false;
  SECTION("by a diagnostic, which fails the test") {
    CHECK(contains(failure_of([&] { harness.settle(); }), "began and never ended"));
  }
  SECTION("or to the program, once") {
    takes = true;
    harness.settle();
    CHECK(taken == 1);
  }
}

TEST_CASE("a number that the program's own condition drops is reported") {
  bool shown = true;
  int number = 1;
  Harness harness([&](Ui& ui) {
    if (shown) number_field(ui, "Number", number);
  });
  type_into(harness, "Number", "42");
  shown = false;
  const auto diagnostics = harness.take_diagnostics([&] { harness.settle(); });
  REQUIRE(diagnostics.size() == 1);
  CHECK(contains(diagnostics[0].message, "typed text was dropped"));
  CHECK(contains(diagnostics[0].site.file, "edit_life_test"));
  shown = true;
  harness.settle();
  CHECK(number == 1);
}

TEST_CASE("a section that a screen reader closes commits the field in it") {
  int number = 1;
  Harness harness(
      [&](Ui& ui) { section(ui, "Physics", {}, [&] { number_field(ui, "Number", number); }); });
  type_into(harness, "Number", "42");
  harness.push(ActionEvent{.target = harness.find(Role::Section).id});
  harness.settle();
  CHECK_FALSE(harness.exists("Number"));
  CHECK(number == 42);
}

TEST_CASE("hiding a slider just after a click, or a field that writes on commit, commits it") {
  float level = 0;
  std::string name = "old";
  bool shown = true;
  Phases phases;
  Harness harness([&](Ui& ui) {
    hiders[0].show(ui, shown, [&] {
      phases.count(slider(ui, "Level", level));
      phases.count(text_field(ui, "Name", name, {.write_on_commit = true}));
    });
  });
  SECTION("slider") {
    harness.hover("Level");
    harness.press();
    harness.push(ButtonEvent{PointerButton::Left, false});
    if (GENERATE(false, true)) harness.frame();
    shown = false;
    harness.frame();
    CHECK(level == Approx(0.5).margin(0.01));
  }
  SECTION("field") {
    type_into(harness, "Name", "new");
    shown = false;
    harness.frame();
    CHECK(name == "new");
  }
  CHECK(phases.all() == one_commit);
}

TEST_CASE("the edit of an item that is removed is lost, and no other item hears of it") {
  std::vector<std::pair<std::string, float>> items{{"a", 0}, {"b", 0}, {"c", 0}};
  Phases phases;
  int lost = 0;
  const bool takes = GENERATE(false, true);
  Harness harness([&](Ui& ui) {
    if (takes && take_lost_edit(ui)) ++lost;
    for (auto& [name, level] : items) phases.count(slider(ui, name, level, {.key = name}));
  });
  harness.drag_by("b", {40, 0}, {.release = false});
  items.erase(items.begin() + 1);
  harness.release();
  CHECK(lost == static_cast<int>(takes));
  CHECK(phases.all() == std::array{1, 0, 0});
}

TEST_CASE("a menu that the pointer closes commits the field in it") {
  int number = 1;
  Harness harness([&](Ui& ui) {
    menu_bar(ui, [&] {
      menu(ui, "View", {}, [&] { number_field(ui, "Zoom", number); });
      menu(ui, "Help", {}, [&] { menu_item(ui, "About"); });
    });
  });
  harness.click("View");
  type_into(harness, "Zoom", "42");
  harness.hover("Help");
  CHECK(harness.exists("About"));
  CHECK(number == 42);
}

TEST_CASE("a field whose key changes reports the old edit as cancelled") {
  std::array<std::string, 2> names{"a", "b"};
  std::size_t selected = 0;
  Phases phases;
  Harness harness([&](Ui& ui) {
    box(ui, {.key = selected}, [&] { phases.count(text_field(ui, "Name", names[selected])); });
  });
  type_into(harness, "Name", "typed");
  selected = 1;
  harness.frame();
  CHECK(phases.all() == one_cancel);
  CHECK(names[1] == "b");
}

TEST_CASE("text does not land when a field returns from a hidden box") {
  bool shown = true;
  int number = 1;
  Harness harness([&](Ui& ui) {
    if (!shown) return hidden_box(ui, "part");
    box(ui, {.key = "part"}, [&] { number_field(ui, "Number", number); });
  });
  type_into(harness, "Number", "42");
  shown = false;
  CHECK(contains(failure_of([&] { harness.settle(); }), "typed text was dropped"));
  shown = true;
  harness.settle();
  CHECK(number == 1);
}

TEST_CASE("the harness and the monkey fail a widget whose phases do not pair up") {
  const auto widget = [](bool begins, bool commits, bool cancels) {
    return [=](Ui& ui) {
      box(ui, {.width = grow(), .height = grow()}, [&] {
        Response response = interact(ui, {.focusable = true});
        semantics(ui, {.role = Role::Slider, .name = "Knob"});
        response.began = begins && response.pressed;
        response.committed = commits && response.released;
        response.cancelled = cancels && response.interrupted;
        return response;
      });
    };
  };
  CHECK(contains(failure_of([&] { Harness(widget(true, false, true)).click("Knob"); }),
                 "without `committed` or `cancelled`"));
  CHECK(contains(failure_of([&] { Harness(widget(false, true, true)).click("Knob"); }),
                 "had not begun"));
  const auto fuzz = [&](bool cancels) {
    return testing::run_monkey(
        [&] { return testing::MonkeySubject{.ui = widget(true, true, cancels)}; },
        {.gestures = 150, .max_replays = 0});
  };
  CHECK(fuzz(true).cause.empty());
  CHECK(contains(fuzz(false).cause, "without `committed` or `cancelled`"));
}

TEST_CASE("a slider that is clicked, and then hidden as a digit is typed, makes one edit") {
  float level = 0.25F;
  bool shown = true;
  Phases phases;
  Harness ui([&](Ui& in) {
    if (!shown && !end_edits(in, "part")) return;
    box(in, {.key = "part", .width = 400}, [&] { phases.count(slider(in, "Level", level)); });
  });
  ui.move(ui.rect("Level").center().as<double>());
  ui.press();
  ui.release();
  shown = false;
  ui.type("1");
  CHECK(phases.all() == one_commit);
  CHECK(level == 1);
}

TEST_CASE("random input and random hiding leave no edit open") {
  for (const Hider& hider : hiders) {
    INFO(hider.name);
    const auto make = [&] {
      const auto values = std::make_shared<std::pair<Values, Phases>>();
      return testing::MonkeySubject{.ui = [values, &hider](Ui& ui) {
        const bool shown = static_cast<int>(ui.now().count() * 20) % 7 != 6;
        hider.show(ui, shown, [&] { all_widgets(ui, values->first, values->second); });
      }};
    };
    const std::string report =
        to_string(testing::run_monkey(make, {.gestures = 150, .max_replays = 0}));
    INFO(report);
    CHECK(report.empty());
  }
}

}  // namespace zui::test
