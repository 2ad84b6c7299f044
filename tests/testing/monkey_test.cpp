#include <algorithm>

#include <zui/testing/monkey.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "says.hpp"

namespace zui::test {
namespace {

using testing::MonkeyReport;
using testing::MonkeySubject;

struct Form {
  std::string name = "Cube";
  bool armed = false;
  bool fired = false;
  bool asking = false;
};

/// A form whose "Fire" does nothing until "Armed" is on. `fault` runs in every pass.
auto form_with(const std::function<void(Ui&, Form&)>& fault) {
  return [fault] {
    return MonkeySubject{[fault, form = Form()](Ui& ui) mutable {
      text_field(ui, "Name", form.name);
      checkbox(ui, "Armed", form.armed);
      for (const char* name : {"One", "Two", "Three"}) button(ui, name);
      if (button(ui, "Fire") && form.armed) form.fired = true;
      fault(ui, form);
    }};
  };
}

std::ptrdiff_t line_count(const std::string& script) { return std::ranges::count(script, '\n'); }

TEST_CASE("a sound UI survives the monkey, and a seed always gives the same input") {
  const auto input_of = [](std::uint64_t seed) {
    std::string lines;
    const auto log = [&](std::string_view line) { (lines += line) += '\n'; };
    const MonkeyReport report =
        testing::run_monkey(form_with([](Ui&, Form&) {}), {.seed = seed, .log = log});
    CHECK(to_string(report).empty());
    CHECK(std::cmp_equal(report.lines_played, line_count(lines)));
    return lines;
  };
  const std::string first = input_of(1);
  CHECK(first == input_of(1));
  CHECK(first != input_of(2));
  for (const char* kind : {"\nmove to", "\npress right", "\nwheel", "\nkey ", "\ntype", "\nblur",
                           "\nresize", "\nscale", "\nwait"}) {
    CHECK(contains(first, kind));
  }
}

TEST_CASE(
    "the monkey finds a fault behind two controls, and shrinks it to a script that repeats it") {
  const auto make = form_with([](Ui& ui, Form& form) {
    if (form.fired) ui.diagnose("misfire");
  });
  std::size_t played = 0;
  for (const std::uint64_t seed : {1U, 2U, 3U, 4U}) {
    const MonkeyReport report = testing::run_monkey(make, {.seed = seed});
    INFO(to_string(report));
    CHECK_THAT(report.cause, says("misfire"));
    // Two moves, two presses and two releases always do it.
    CHECK(line_count(report.script) <= 6);
    CHECK_THROWS_WITH(testing::Harness(make().ui).play(report.script), says("misfire"));
    played += report.lines_played;
  }
  // There was something to shrink.
  CHECK(played > 100);
}

TEST_CASE("the monkey catches each kind of fault") {
  const auto cause_of = [](const std::function<void(Ui&, Form&)>& when_armed) {
    const MonkeyReport report = testing::run_monkey(form_with([&](Ui& ui, Form& form) {
      if (form.armed) when_armed(ui, form);
    }));
    CHECK(line_count(report.script) <= 3);
    return report.cause;
  };
  CHECK_THAT(cause_of([](Ui& ui, Form&) { ui.request_frame(); }), says("does not settle"));
  CHECK_THAT(cause_of([](Ui&, Form&) { throw std::logic_error("boom"); }), says("exception: boom"));
  CHECK_THAT(cause_of([](Ui& ui, Form&) {
               for (const char* name : {"A", "B"}) button(ui, name, {.key = "same"});
             }),
             says("diagnostic"));
}

TEST_CASE("the monkey catches a retained region that misses a change") {
  const auto stale = [](Ui& ui, Form& form) {
    retained(ui, {}, 0, [&] { label(ui, form.armed ? "Armed now" : "Safe now"); });
  };
  CHECK_THAT(testing::run_monkey(form_with(stale)).cause, says("retained"));
}

TEST_CASE("the monkey catches a capture that outlives its button") {
  // The core ends every capture on a release, so the fault is planted between it and the driver.
  const auto make = [] {
    MonkeySubject subject = form_with([](Ui&, Form&) {})();
    subject.prepare = [](testing::Harness& harness) {
      const auto press_unseen = [](testing::ScriptCall& call) {
        call.driver().context().push_event({call.driver().now(), ButtonEvent{.down = true}});
        return Result<>();
      };
      harness.add_command({"click", "", 0, 0, press_unseen});
    };
    return subject;
  };
  const MonkeyReport report = testing::run_monkey(make);
  CHECK(report.cause == "the capture is held while no button is down");
  CHECK(line_count(report.script) == 2);
}

TEST_CASE("the monkey checks a subject's own invariant, from the first frame on") {
  const auto insisting_on = [](std::string_view name) {
    return [name] {
      MonkeySubject subject = form_with([](Ui&, Form&) {})();
      subject.check = [name](testing::Harness& harness) {
        return harness.value("Name") == name ? Result<>() : fail("renamed");
      };
      return subject;
    };
  };
  CHECK(to_string(testing::run_monkey(insisting_on("Ball"))) == "renamed\n\nThe script:\n");
  const MonkeyReport report = testing::run_monkey(insisting_on("Cube"));
  CHECK(report.cause == "renamed");
  CHECK(line_count(report.script) > 0);
}

TEST_CASE("the monkey stays out of a named dialog, in its replays too") {
  int opened = 0;
  int erased = 0;
  const auto make = form_with([&](Ui& ui, Form& form) {
    if (button(ui, "Files")) {
      form.asking = true;
      ++opened;
    }
    modal(ui, "Danger", form.asking, {}, [&] { erased += button(ui, "Erase") ? 1 : 0; });
    if (form.fired && form.name != "Cube" && opened > 3) ui.diagnose("late fault");
  });
  CHECK_THAT(testing::run_monkey(make, {.keep_out = {{Role::Dialog, "Danger"}}}).cause,
             says("late fault"));
  CHECK(opened > 3);
  CHECK(erased == 0);
  testing::run_monkey(make);
  CHECK(erased > 0);
  CHECK_THAT(testing::run_monkey(make, {.keep_out = {"Fire"}}).cause,
             says("Escape does not close"));
}

}  // namespace
}  // namespace zui::test
