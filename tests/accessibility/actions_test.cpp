#include <cmath>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

using Action = ActionEvent::Action;

class Assisted : public testing::Harness {
 public:
  explicit Assisted(UiFunction ui) : Harness(std::move(ui)) {
    context().set_assisted(true);
    settle();
  }

  void act(const testing::Query& query, ActionEvent action) {
    action.target = find(query).id;
    push(std::move(action));
    settle();
  }
  void set(const testing::Query& query, double value) {
    act(query, {.action = Action::SetValue, .value = value});
  }
};

void log_phases(std::string& log, char who, const Response& response) {
  if (response.began) log += {who, '('};
  if (response.committed) log += {who, ')'};
}

TEST_CASE("a slider gives its range, and takes a value as one edit within its limits") {
  float speed = 0.1F;
  std::string log;
  Assisted app([&](Ui& ui) {
    log_phases(log, 's', slider(ui, "Speed", speed, {.min = -2, .max = 10, .step = 0.5}));
  });
  CHECK(app.find("Speed").details.range == NumberRange{0.1, -2, 10, 0.5});
  app.set("Speed", 7);
  CHECK(speed == 7);
  CHECK(log == "s(s)");
  app.set("Speed", NAN);
  CHECK(speed == 7);
  app.set("Speed", INFINITY);
  CHECK(speed == 10);
}

TEST_CASE("a number field takes text as if it were typed, and refuses what is no number") {
  double length = 1;
  Assisted app([&](Ui& ui) { number_field(ui, "Length", length, {.unit = Unit::Metres}); });
  app.act("Length", {.action = Action::SetText, .text = "25 cm"});
  CHECK(length == 0.25);
  app.act("Length", {.action = Action::SetText, .text = "long"});
  CHECK(length == 0.25);
  CHECK(app.exists(Role::Alert));
}

TEST_CASE("an action waits for a field to commit, and is ignored in a drag or when disabled") {
  std::string name = "Cube";
  float speed = 0;
  float locked = 0;
  std::string log;
  Assisted app([&](Ui& ui) {
    log_phases(log, 's', slider(ui, "Speed", speed));
    log_phases(log, 'n', text_field(ui, "Name", name));
    slider(ui, "Locked", locked, {.disabled = true});
  });
  app.click("Name");
  app.type("x");
  app.set("Speed", 1);
  CHECK(log == "n(n)s(s)");
  app.set("Locked", 1);
  CHECK(locked == 0);
  app.hover("Speed");
  app.press();
  app.set("Speed", 0);
  CHECK(speed == 0.5F);
}

TEST_CASE("a text field gives its selection, and takes edits at any offset") {
  std::string name = "na\u00EFve";
  std::string log;
  Assisted app([&](Ui& ui) { log_phases(log, 'n', text_field(ui, "Name", name)); });
  app.act("Name", {.action = Action::Select, .selection = {4, 1}});
  CHECK(app.find("Name").details.selection == TextSelection{4, 1});
  // Offset 3 lies inside a character.
  app.act("Name", {.action = Action::ReplaceText, .text = "p\n", .selection = {3, SIZE_MAX}});
  CHECK(name == "nap");
  CHECK(log == "n(");
  app.act("Name", {.action = Action::SetText, .text = ""});
  CHECK(name.empty());
  CHECK(log == "n(n)");
}

TEST_CASE("a password's offsets count its bullets, so they tell nothing of its bytes") {
  std::string password = "a\u732Bb";
  Assisted app([&](Ui& ui) { text_field(ui, "Password", password, {.password = true}); });
  app.act("Password", {.action = Action::ReplaceText, .text = "\u00E9", .selection = {3, 6}});
  CHECK(password == "a\u00E9b");
  CHECK(app.find("Password").details.selection == TextSelection{6, 6});
  CHECK(app.find("Password").secret);
}

TEST_CASE("a password that a custom widget puts in its semantics is covered all the same") {
  Assisted app([](Ui& ui) {
    box(ui, {.width = 100, .height = 20}, [&] {
      interact(ui, {.focusable = true, .secret = true});
      semantics(ui, {.role = Role::TextField, .name = "PIN", .value = "1234"});
    });
  });
  app.hover("PIN");
  app.key("f12");
  CHECK(app.value("PIN") == "\u2022\u2022\u2022\u2022");
  CHECK(app.value("Value") == "\"\u2022\u2022\u2022\u2022\"");
}

TEST_CASE("details and actions work within a replayed region") {
  int runs = 0;
  std::string before = "a";
  float speed = 0.25F;
  Assisted app([&](Ui& ui) {
    label(ui, before);
    retained(ui, {.width = grow()}, 0, [&] {
      ++runs;
      slider(ui, "Speed", speed, {.step = 0.125});
      progress_bar(ui, "Done", 0.5);
      button(ui, "Plain");
    });
  });
  const int settled = runs;
  before = "a longer text, which moves the region's bytes";
  app.settle();
  REQUIRE(runs == settled);
  CHECK(app.find("Speed").details.range == NumberRange{0.25, 0, 1, 0.125});
  CHECK(app.find("Done").details.range == NumberRange{0.5, 0, 1, 0});
  CHECK_FALSE(app.find("Plain").details.range);
  app.set("Speed", 1);
  CHECK(speed == 1);
}

TEST_CASE("a scroll bar and a divider take a value") {
  float length = 200;
  Assisted app([&](Ui& ui) {
    const auto list = [&] {
      scroll_area(ui, "Long", {}, [&] { label(ui, "Tall", {.height = 1000}); });
    };
    split(ui, "Divider", length, {}, list, [] {});
  });
  app.set("Vertical scroll bar", 0.5);
  CHECK(app.rect("Tall").y == -200);
  app.set("Divider", 5);
  CHECK(length == 120);
}

}  // namespace
}  // namespace zui
