#include <cmath>
#include <vector>

#include <zui/ui/edits.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/format.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/undo.hpp>

#include "support.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

struct Lamp {
  std::string name = "Desk";
  int power = 40;
  bool lit = false;
  bool untracked = false;

  bool operator==(const Lamp&) const = default;
};

struct LampTool {
  void show(Ui& ui) {
    replaced += undo_commands(ui, stack) ? 1 : 0;
    Lamp& lamp = stack.value;
    menu_bar(ui, [&] { menu(ui, "Edit", {}, [&] { command_item(ui, "Undo"); }); });
    command_button(ui, "Redo");
    if (has_slider) stack.track(slider(ui, "Power", lamp.power, {.min = 0, .max = 100}));
    stack.track(text_field(ui, "Name", lamp.name));
    stack.track(checkbox(ui, "Lit", lamp.lit));
    checkbox(ui, "Untracked", lamp.untracked);
    if (take_lost_edit(ui)) stack.commit();
  }

  UndoStack<Lamp> stack;
  bool has_slider = true;
  int replaced = 0;
  Harness h{[this](Ui& ui) { show(ui); }};
};

}  // namespace

TEST_CASE_METHOD(LampTool, "a drag, a typed name and a click are one undo step each") {
  h.drag_by("Power", {200, 0});
  const int dragged = stack.value.power;
  h.click("Name");
  h.key("end");
  h.type(" lamp");
  h.click("Lit");
  REQUIRE(dragged != 40);
  CHECK(stack.undo_count() == 3);

  for (const Lamp& expected : {Lamp{"Desk lamp", dragged}, Lamp{"Desk", dragged}, Lamp{}, Lamp{}}) {
    h.key("ctrl+z");
    CHECK(stack.value == expected);
  }
  CHECK(replaced == 3);
  h.key("ctrl+shift+z");
  h.key("ctrl+y");
  h.click("Redo");
  CHECK(stack.value == Lamp{"Desk lamp", dragged, true});
  CHECK(h.find("Redo").disabled);
}

TEST_CASE_METHOD(LampTool, "an edit that is cancelled or changes nothing keeps the redo steps") {
  h.click("Lit");
  h.key("ctrl+z");
  h.drag_by("Power", {200, 0}, {.release = false});
  h.key("escape");
  h.release();
  h.click("Name");
  h.type("x");
  h.key("backspace");
  h.key("enter");
  CHECK(stack.value == Lamp{});
  CHECK(stack.undo_count() == 0);
  CHECK(stack.redo_count() == 1);
}

TEST_CASE_METHOD(LampTool, "Undo in the menu takes back the typing that is under way") {
  h.click("Lit");
  h.click("Name");
  h.type("x");
  h.click("Edit");
  h.click("Undo");
  CHECK(stack.value == Lamp{.lit = true});
  h.expect("Name", "Desk");
}

TEST_CASE_METHOD(LampTool, "a change that nothing tracked is undone, and not lost") {
  h.click("Lit");
  h.click("Untracked");
  h.key("ctrl+z");
  CHECK(stack.value == Lamp{.lit = true});
  h.key("ctrl+y");
  CHECK(stack.value == Lamp{.lit = true, .untracked = true});

  h.key("ctrl+z");
  h.key("ctrl+z");
  stack.value.name = "Set by the program";
  h.key("ctrl+y");
  CHECK(stack.value.name == "Set by the program");
  h.key("ctrl+z");
  CHECK(stack.value == Lamp{});
}

TEST_CASE_METHOD(LampTool, "a drag that loses its widget is a step") {
  h.drag_by("Power", {200, 0}, {.release = false});
  has_slider = false;
  h.settle();
  h.release();
  CHECK(stack.undo_count() == 1);
  h.key("ctrl+z");
  CHECK(stack.value == Lamp{});
}

TEST_CASE("Ctrl+Z leaves the document alone during a drag of the program's own") {
  UndoStack<int> stack;
  Harness h([&](Ui& ui) {
    undo_commands(ui, stack);
    box(ui, {.width = 100, .height = 100}, [&] { interact(ui); });
  });
  stack.value = 1;
  stack.commit();
  h.drag({10, 10}, {50, 50}, {.release = false});
  h.key("ctrl+z");
  CHECK(stack.value == 1);
  h.release();
  h.key("ctrl+z");
  CHECK(stack.value == 0);
}

TEST_CASE("an undo stack forgets its oldest steps, and knows the saved one") {
  UndoStack<int> stack(0, 3);
  CHECK_FALSE(stack.modified());
  stack.value = 1;
  CHECK(stack.modified());
  stack.mark_saved();
  for (const int next : {2, 3, 4}) {
    stack.value = next;
    stack.commit();
  }
  std::vector<std::pair<int, bool>> seen;
  while (stack.undo()) seen.emplace_back(stack.value, stack.modified());
  CHECK(seen == std::vector<std::pair<int, bool>>{{3, true}, {2, true}, {1, false}});

  stack.redo();
  stack.mark_saved();
  stack.undo();
  stack.value = 7;
  stack.commit();
  CHECK(stack.modified());
  CHECK_FALSE(stack.redo());
}

TEST_CASE("a document that holds a NaN can be undone to its start") {
  UndoStack<std::vector<double>> stack({NAN, 0});
  for (const double next : {1, 2}) {
    stack.value[1] = next;
    stack.track(EditPhases{.committed = true});
  }
  stack.track(EditPhases{.cancelled = true});
  CHECK((stack.undo() && stack.undo() && !stack.undo()));
  CHECK(stack.value[1] == 0);
  CHECK_FALSE(stack.modified());
}

TEST_CASE("a formatted label shows its values as text, and allocates nothing") {
  const std::string name = "{} and %s, a name longer than a short string";
  int frames = 1000;
  Harness h([&](Ui& ui) {
    label(ui, "{}: {:.2f} {{ms}}", name, 2.0 / 3);
    label(ui, {.width = 300}, "{:>6}", frames);
    label(ui, name);
    label(ui, "{}", LabelOptions{});
  });
  CHECK(h.exists(Query(Role::Label, name + ": 0.67 {ms}")));
  CHECK(h.rect(Query(Role::Label, "  1000")).width == 300);
  CHECK(h.exists(Query(Role::Label, name)));
  CHECK(h.exists(Query(Role::Label, "{}")));

  const Id id = h.find(Query(Role::Label, "  1000")).id;
  frames = 1001;
  h.settle();
  CHECK(h.find(Query(Role::Label, "  1001")).id == id);
  for (int frame = 0; frame < 4; ++frame) h.frame();
  const std::size_t before = allocation_count();
  h.frame();
  CHECK(allocation_count() == before);
}

}  // namespace zui::test
