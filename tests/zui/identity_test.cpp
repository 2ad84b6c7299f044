// Input and state stay with their own item in loops that have no keys.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <zui/ui/state.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "fixture.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;
using testing::Query;

enum class Shape { InButton, LabelBefore, LabelAfter, FlatBefore, FlatAfter, Nested };

/// Returns whether the item's button was clicked.
bool kill_row(Ui& ui, Shape shape, const std::string& name) {
  bool clicked = false;
  const auto before = [&] {
    label(ui, name);
    clicked = button(ui, "Kill").clicked;
  };
  const auto after = [&] {
    clicked = button(ui, "Kill").clicked;
    label(ui, name);
  };
  switch (shape) {
    case Shape::InButton: return button(ui, "Kill " + name).clicked;
    case Shape::LabelBefore: row(ui, {}, before); break;
    case Shape::LabelAfter: row(ui, {}, after); break;
    case Shape::FlatBefore: before(); break;
    case Shape::FlatAfter: after(); break;
    case Shape::Nested: box(ui, {}, [&] { box(ui, {}, [&] { row(ui, {}, before); }); }); break;
  }
  return clicked;
}

SemanticNode nth(const Harness& h, Role role, std::size_t index) {
  return h.find_all(Query(role)).at(index);
}

Vec2d middle(const SemanticNode& node) { return node.rect.center().as<double>(); }

bool is_open(const Harness& h, const std::string& title) {
  return h.find(Query(Role::Section, title)).expanded.value();
}

}  // namespace

TEST_CASE("a click or a key follows its item or is cancelled, however the rows change") {
  struct Change {
    Names before;
    Names after;
  };
  const std::vector<Change> changes{{{"a", "b", "c"}, {"x", "a", "b", "c"}},
                                    {{"a", "b", "c"}, {"b", "c"}},
                                    {{"a", "b", "c"}, {"b", "c", "x"}},
                                    {{"a", "b", "c"}, {"b", "a", "c"}},
                                    {{"a", "b", "c"}, {"a", "c"}},
                                    {{"a", "b", "c"}, {"a", "x", "c"}},
                                    {{"a", "b", "c"}, {"a", "b", "c", "x"}},
                                    {{"b"}, {"a", "b"}},
                                    {{"b", "c"}, {"c"}},
                                    {{"a", "b"}, {"b"}}};
  enum class Way { ReleaseAtOnce, ReleaseLater, WholeClick, Enter, ScreenReader };
  for (const Shape shape : {Shape::InButton, Shape::LabelBefore, Shape::LabelAfter,
                            Shape::FlatBefore, Shape::FlatAfter, Shape::Nested}) {
    for (const Change& change : changes) {
      for (const Way way : {Way::ReleaseAtOnce, Way::ReleaseLater, Way::WholeClick, Way::Enter,
                            Way::ScreenReader}) {
        CAPTURE(shape, change.before, change.after, way);
        Names names = change.before;
        Names killed;
        Harness h([&](Ui& ui) {
          for (const std::string& name : names) {
            if (kill_row(ui, shape, name)) killed.push_back(name);
          }
        });
        const auto place = [&] { return std::ranges::find(names, "b") - names.begin(); };
        const auto was = place();
        const SemanticNode target = nth(h, Role::Button, static_cast<std::size_t>(was));
        h.move(middle(target));
        if (way == Way::Enter) h.click(middle(target));
        if (way == Way::ReleaseAtOnce || way == Way::ReleaseLater) h.press();
        killed.clear();

        names = change.after;
        if (way == Way::ReleaseLater) h.settle();
        if (way == Way::WholeClick) h.push(ButtonEvent{PointerButton::Left, true});
        if (way == Way::Enter) {
          h.key("enter");
        } else if (way == Way::ScreenReader) {
          h.push(ActionEvent{.target = target.id, .action = ActionEvent::Action::Click});
        } else {
          h.push(ButtonEvent{PointerButton::Left, false});
        }
        h.settle();

        const bool exists = place() < std::ssize(names);
        const bool pointer_has_left = way == Way::ReleaseLater || way == Way::WholeClick;
        const bool lands = exists && (place() == was || !pointer_has_left);
        CHECK(killed == (lands ? Names{"b"} : Names{}));
      }
    }
  }
}

TEST_CASE("items from one helper keep their input when a call under an if appears") {
  bool first = false;
  Names killed;
  Harness h([&](Ui& ui) {
    const auto item = [&](const std::string& name) {
      if (kill_row(ui, Shape::LabelBefore, name)) killed.push_back(name);
    };
    if (first) item("a");
    item("b");
    item("c");
  });
  h.move(middle(nth(h, Role::Button, 0)));
  h.press();
  first = true;
  h.release();
  CHECK(killed == Names{"b"});
}

TEST_CASE("an item in two loops is found when both change") {
  std::vector<std::pair<std::string, Names>> hosts{{"north", {"a", "b"}}, {"south", {"a", "b"}}};
  Names killed;
  Harness h([&](Ui& ui) {
    for (const auto& [host, names] : hosts) {
      section(ui, host, {}, [&] {
        for (const std::string& name : names) {
          if (kill_row(ui, Shape::LabelAfter, name)) killed.push_back((host + ' ').append(name));
        }
      });
    }
  });
  h.click(middle(nth(h, Role::Button, 3)));
  hosts = {{"south", {"b", "x", "a"}}, {"north", {"a", "b"}}};
  h.key("enter");
  CHECK(killed == Names{"south b", "south b"});
}

TEST_CASE("a lone button clicks when its text changes, but not when its row names another item") {
  std::string text = "Start";
  std::string name = "a";
  int percent = 0;
  int clicks = 0;
  Harness h([&](Ui& ui) {
    row(ui, {}, [&] {
      label(ui, name + ' ' + std::to_string(percent) + '%', {.width = 80});
      clicks += button(ui, text, {.width = 80}).clicked ? 1 : 0;
    });
  });
  h.hover("Start");
  h.press();
  text = "Stop";
  ++percent;
  h.release();
  CHECK(clicks == 1);
  h.press();
  name = "b";
  h.release();
  CHECK(clicks == 1);
  h.click("Stop");
  CHECK(clicks == 2);
}

TEST_CASE("rows with live labels still click, and follow their names") {
  const int style = GENERATE(0, 1, 2, 3);
  std::vector<int> workers{1, 2, 3};
  int tick = 0;
  std::vector<int> killed;
  Harness h([&](Ui& ui) {
    for (const int worker : workers) {
      row(ui, {}, [&] {
        const std::string name = "Worker " + std::to_string(worker);
        const std::string load = std::to_string(tick + worker);
        if (style == 0) label(ui, "CPU " + load + '%', {.width = 80});
        label(ui, style == 1 ? (name + ": ").append(load).append(" jobs") : name, {.width = 150});
        if (style == 2) label(ui, (tick + worker) % 2 == 0 ? "Idle" : "Busy", {.width = 80});
        if (style == 3) label(ui, "Frame " + load, {.width = 80});
        if (button(ui, "Kill")) killed.push_back(worker);
      });
    }
  });
  h.move(middle(nth(h, Role::Button, 1)));
  h.press();
  for (; tick < 3; ++tick) h.frame();
  h.release();
  workers = {4, 3, 1, 2};
  ++tick;
  h.key("enter");
  CHECK(killed == std::vector{2, 2});
}

TEST_CASE("a drag in an unkeyed loop takes one pass a frame, and follows its variable") {
  const int style = GENERATE(0, 1, 2);
  std::vector<std::pair<std::string, double>> items{{"a", 1}, {"b", 2}, {"c", 3}};
  Harness h([&](Ui& ui) {
    for (auto& [name, value] : items) {
      row(ui, {}, [&] {
        if (style == 0) label(ui, name + " weighs " + std::to_string(int(value)), {.width = 150});
        number_field(ui, "Weight", value, {.width = 100, .step = 1});
        if (style == 1) label(ui, name);
      });
    }
  });
  Vec2d at = middle(nth(h, Role::NumberField, 1));
  const auto step = [&] {
    at.x += 10;
    h.push(PointerMoveEvent{at});
    return h.frame().passes;
  };
  h.move(at);
  h.press();
  step();
  for (int frame = 0; frame < 4; ++frame) CHECK(step() == 1);
  items.insert(items.begin(), {"x", 0});
  step();
  CHECK(step() == 1);
  h.release();
  CHECK(items[2].second == 2 + 7 * 10);
  CHECK((items[0].second == 0 && items[1].second == 1 && items[3].second == 3));
}

TEST_CASE("a widget of the user's own never writes to the item that took its place") {
  const bool named_first = GENERATE(false, true);
  std::vector<std::pair<std::string, double>> items{{"a", 0}, {"b", 0}};
  Harness h([&](Ui& ui) {
    for (auto& [name, value] : items) {
      box(ui, {.width = 50, .height = 50}, [&] {
        if (named_first) semantics(ui, {.role = Role::Slider, .name = name});
        const Response response = interact(ui);
        const PointerInput pointer = pointer_input(ui);
        if (response.held) value = pointer.position.x - pointer.press_position.x;
        semantics(ui, {.role = Role::Slider, .name = name});
      });
    }
  });
  h.hover("b");
  h.press();
  h.move_by({10, 0});
  std::swap(items[0], items[1]);
  h.move_by({10, 0});
  items.insert(items.begin(), {"x", 0});
  h.settle();
  h.release();
  CHECK(items == decltype(items){{"x", 0}, {"b", 20}, {"a", 0}});
}

TEST_CASE("typing a name keeps its row, its section and its focus, even in a sorted list") {
  const bool sorted = GENERATE(false, true);
  Names names{"b", "c", "d"};
  Harness h([&](Ui& ui) {
    if (sorted) std::ranges::sort(names);
    for (std::string& name : names) {
      section(ui, name, {.starts_open = false}, [&] { text_field(ui, "Name", name); });
    }
  });
  h.click(Query(Role::Section, "b"));
  h.click("Name");
  h.key("ctrl+a");
  h.type("e and f");
  h.key("ctrl+a");
  h.key("backspace");
  h.type("zed");
  CHECK(names == (sorted ? Names{"c", "d", "zed"} : Names{"zed", "c", "d"}));
  CHECK((is_open(h, "zed") && !is_open(h, "c") && !is_open(h, "d")));
}

TEST_CASE("a section stays closed while a field elsewhere renames it, or its count changes") {
  Names names{"Cube", "Lamp"};
  int count = 1;
  Harness h([&](Ui& ui) {
    text_field(ui, "Name", names[0]);
    for (const std::string& name : names) {
      section(ui, name + " (" + std::to_string(count) + ')', {}, [&] { label(ui, "Body"); });
    }
  });
  h.click(Query(Role::Section, "Cube (1)"));
  count = 2;
  h.click("Name");
  h.key("ctrl+a");
  h.type("Box");
  CHECK((!is_open(h, "Box (2)") && is_open(h, "Lamp (2)")));
}

TEST_CASE("sections and state stay with their items when a handler removes one in mid-loop") {
  Names names{"a", "b", "c", "d"};
  std::map<std::string, std::string> owners;
  Harness h([&](Ui& ui) {
    for (std::size_t at = 0; at < names.size(); ++at) {
      const std::string name = names[at];
      section(ui, name, {}, [&] {
        auto& owner = state<std::string>(ui);
        if (owner.empty()) owner = name;
        owners[name] = owner;
        if (button(ui, "Remove " + name)) std::erase(names, name);
      });
    }
  });
  h.click(Query(Role::Section, "b"));
  h.click("Remove a");
  CHECK((!is_open(h, "b") && is_open(h, "c") && is_open(h, "d")));
  names = {"c", "x", "d"};
  h.settle();
  CHECK((is_open(h, "c") && is_open(h, "x") && is_open(h, "d")));
  for (const std::string& name : names) CHECK(owners[name] == name);
}

TEST_CASE("all state under a closed section is kept, and follows items that move meanwhile") {
  Names names{"a", "b", "c"};
  int seen = 0;
  Harness h([&](Ui& ui) {
    section(ui, "Outer", {}, [&] {
      int& clicks = state<int>(ui);
      if (button(ui, "Count")) ++clicks;
      seen = clicks;
      for (const std::string& name : names) section(ui, name, {}, [] {});
    });
  });
  const Query outer(Role::Section, "Outer");
  h.click("Count");
  h.click(Query(Role::Section, "b"));
  h.click(outer);
  h.click(outer);
  CHECK((seen == 1 && !is_open(h, "b")));
  h.click(outer);
  names = {"b", "c", "a"};
  h.click(outer);
  CHECK((!is_open(h, "b") && is_open(h, "c") && is_open(h, "a")));
}

TEST_CASE("an open combo or context menu acts on its own item after the rows move") {
  std::vector<std::pair<std::string, std::size_t>> items{{"a", 0}, {"b", 0}};
  Names killed;
  Harness h([&](Ui& ui) {
    for (auto& [name, mode] : items) {
      context_menu(ui, button(ui, name), [&] {
        if (menu_item(ui, "Kill")) killed.push_back(name);
      });
      combo(ui, "Mode", mode, {"Off", "On"}, {.width = 100});
    }
  });
  h.click("b", PointerButton::Right);
  h.hover("Kill");
  std::swap(items[0], items[1]);
  h.key("enter");
  CHECK(killed == Names{"b"});

  h.click(middle(nth(h, Role::Combo, 0)));
  items.insert(items.begin(), {"x", 0});
  h.settle();
  h.click("On");
  CHECK(items == decltype(items){{"x", 0}, {"b", 1}, {"a", 0}});
}

TEST_CASE("two panes from one helper keep their state when their titles change") {
  std::string title = "Cube";
  int seen = 0;
  Harness h([&](Ui& ui) {
    const auto pane = [&](std::string_view name, FunctionRef<void()> body) {
      column(ui, {}, [&] {
        heading(ui, name);
        body();
      });
    };
    pane("Outliner", [&] { label(ui, "Rows"); });
    pane(title, [&] {
      int& clicks = state<int>(ui);
      if (button(ui, "Count")) ++clicks;
      seen = clicks;
    });
  });
  h.click("Count");
  title = "Lamp";
  h.key("enter");
  CHECK(seen == 2);
}

TEST_CASE("the rows of a virtual list without keys are followed too, and scrolling moves nothing") {
  Names names;
  for (int at = 0; at < 100; ++at) names.push_back("job" + std::to_string(at));
  Names killed;
  std::map<std::string, std::string> owners;
  Harness h([&](Ui& ui) {
    virtual_list(ui, "Jobs", std::ssize(names), {.height = 120}, [&](RowIndex index) {
      const std::string& name = names[static_cast<std::size_t>(index)];
      auto& owner = state<std::string>(ui);
      if (owner.empty()) owner = name;
      owners[name] = owner;
      if (kill_row(ui, Shape::FlatAfter, name)) killed.push_back(name);
    });
  });
  h.move(middle(nth(h, Role::Button, 1)));
  h.press();
  names.insert(names.begin(), "new");
  h.release();
  CHECK(killed == Names{"job1"});
  for (const double notches : {-1, -3, 2, 2}) h.wheel({0, notches});
  for (const auto& [name, owner] : owners) CHECK(name == owner);
}

TEST_CASE("the state of a tab's page stays with its title when tabs without keys come and go") {
  Names titles{"a", "b", "c"};
  std::size_t active = 1;
  int seen = 0;
  Harness h([&](Ui& ui) {
    const auto body = [&] {
      int& clicks = state<int>(ui);
      if (button(ui, "Count")) ++clicks;
      seen = clicks;
    };
    std::vector<Tab> pages;
    pages.reserve(titles.size());
    for (const std::string& title : titles) pages.push_back({title, body});
    tabs(ui, "Tabs", active, {}, pages);
  });
  h.click("Count");
  titles = {"b", "c"};
  h.settle();
  CHECK(seen == 0);
  h.click(Query(Role::Tab, "b"));
  CHECK(seen == 1);
}

TEST_CASE("a loop in a retained region, and a region in a loop, keep input with its item") {
  Names names{"a", "b"};
  std::uint64_t version = 0;
  Names killed;
  Harness h([&](Ui& ui) {
    retained(ui, {}, version, [&] {
      for (const std::string& name : names) {
        retained(ui, {}, BoxKey(name).hash(), [&] {
          if (kill_row(ui, Shape::FlatAfter, name)) killed.push_back(name);
        });
      }
    });
  });
  h.click(middle(nth(h, Role::Button, 1)));
  names = {"b", "x", "a"};
  ++version;
  h.key("enter");
  h.key("enter");
  CHECK(killed == Names{"b", "b", "b"});
}

TEST_CASE("live rows with state and the focus take one pass a frame, and allocate nothing") {
  double load = 0;
  bool on = false;
  Harness h([&](Ui& ui) {
    for (const char* name : {"a", "b", "c"}) {
      row(ui, {}, [&] {
        label(ui, name);
        number_field(ui, "Load", load, {.width = 80});
        toggle(ui, "On", on);
      });
    }
  });
  h.click(middle(nth(h, Role::Toggle, 1)));
  const auto run = [&] {
    int passes = 0;
    for (int frame = 0; frame < 10; ++frame) {
      load = frame;
      passes += h.frame().passes;
    }
    return passes;
  };
  run();
  const std::size_t before = allocation_count();
  const int passes = run();
  CHECK(allocation_count() - before == 0);
  CHECK(passes == 10);
}

TEST_CASE("two uses of a general state type give a diagnostic, and keys give two variables") {
  struct Own {
    int value = 0;
  };
  bool twice = false;
  Harness h(
      [&](Ui& ui) {
        state<float>(ui, "x") = 1;
        state<float>(ui, "y") = 2;
        state<float>(ui) = 3;
        state<Own>(ui).value = 4;
        CHECK((state<float>(ui, "x") == 1 && state<Own>(ui).value == 4));
        if (twice) CHECK(state<float>(ui) == 3);
      },
      {.collect_diagnostics = true});
  CHECK(h.take_diagnostics().empty());
  twice = true;
  h.frame();
  CHECK(contains(h.take_diagnostics().at(0).message, "identity_test.cpp"));
}

TEST_CASE("each call of transition in a box has its own, and the arms of an if share one") {
  bool on = false;
  float first = 0;
  float second = 0;
  float shared = 0;
  Harness h([&](Ui& ui) {
    box(ui, {}, [&] {
      if (on) first = transition(ui, 50);
      second = transition(ui, on ? 1 : 0);
    });
    box(ui, {}, [&] { shared = on ? transition(ui, 1) : transition(ui, 0); });
  });
  on = true;
  h.frame();
  h.frame();
  CHECK(first == 50);
  CHECK((second > 0 && second < 1 && shared == second));
  h.settle();
  CHECK((first == 50 && second == 1));
}

}  // namespace zui::test
