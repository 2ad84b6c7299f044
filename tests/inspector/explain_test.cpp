#include <zui/testing/harness.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

using testing::Harness;

void subject(Ui& ui, const BoxOptions& options, FunctionRef<void()> body = [] {}) {
  box(ui, options, [&] {
    semantics(ui, {.name = "Subject"});
    body();
  });
}

/// Selects the subject as a user must when it has no area: by walking the tree.
class Inspected : public Harness {
 public:
  explicit Inspected(UiFunction ui) : Harness(std::move(ui), {.size = {1000, 900}}) {
    key("shift+f12");
    for (int step = 0; step < 20 && value("Selected") != "group \"Subject\""; ++step) {
      const std::string before = value("ID");
      key("right");
      if (value("ID") == before) key("down");
    }
    REQUIRE(value("Selected") == "group \"Subject\"");
  }

  std::string why_width() const { return value("Why this width"); }
  std::string why_height() const { return value("Why this height"); }
};

TEST_CASE("a box that grows in a parent that fits is told that there is no room to spare") {
  const Inspected app([](Ui& ui) {
    row(ui, {}, [&] {
      box(ui, {.width = 50, .height = 10});
      subject(ui, {.width = grow()});
    });
  });
  CHECK(app.why_width() ==
        "It grows into the room that is left, and there is none: the parent fits its content, so "
        "it has no room to spare. Give the parent a width, or grow().");
}

TEST_CASE("a box that grows is told how much its siblings take") {
  const auto among = [](float sibling) {
    return [=](Ui& ui) {
      row(ui, {.width = 220, .gap = 5, .padding = 10}, [&] {
        box(ui, {.width = sibling});
        subject(ui, {.width = grow()});
        box(ui, {.width = 40});
      });
    };
  };
  CHECK(Inspected(among(150)).why_width() ==
        "It grows into the room that is left, and there is none: the parent has 200, and 2 other "
        "boxes take 200 with the gaps.");
  CHECK(Inspected(among(100)).why_width() ==
        "It grows into the room that is left: the parent has 200, and 2 other boxes take 150 with "
        "the gaps.");
}

TEST_CASE("no width is traced through the parents to where it begins") {
  Inspected app([](Ui& ui) {
    box(ui, {.width = grow().at_most(0)}, [&] {
      semantics(ui, {.role = Role::Panel, .name = "Culprit"});
      box(ui, {.width = grow()}, [&] { subject(ui, {.width = percent(50), .height = 10}); });
    });
  });
  CHECK(app.why_width() == "It takes 50% of the parent, but the parent is 0 wide.");
  CHECK(app.value("Why there") == "at_most(0) keeps it from being any larger.");
  app.click("It begins at");
  CHECK(app.value("Selected") == "panel \"Culprit\"");
}

TEST_CASE("padding that leaves nothing is named") {
  const Inspected app([](Ui& ui) {
    box(ui, {.width = 30, .height = 100, .padding = {16, 10}},
        [&] { subject(ui, {.width = grow(), .height = percent(25)}); });
  });
  CHECK(app.why_width() == "It fills the parent, but the parent's padding takes all of its 30.");
  CHECK(app.why_height() == "It takes 25% of the parent, which is 80 high inside its padding.");
}

TEST_CASE("a box that fits is told why its content takes no room") {
  const auto why = [](void (*content)(Ui&)) {
    return Inspected([=](Ui& ui) { subject(ui, {}, [&] { content(ui); }); }).why_width();
  };
  CHECK(why([](Ui&) {}) == "It fits its content, and it has none. Give it a width, or grow().");
  CHECK(why([](Ui& ui) { set_text(ui, ""); }) == "It fits its content, and its text is empty.");
  CHECK(why([](Ui& ui) { paint(ui, [](Painter&) {}); }) ==
        "It fits its content, and painting takes no room. Give it a width, or grow().");
  CHECK(why([](Ui& ui) { box(ui, {.width = 40}, [&] { set_floating(ui, {}); }); }) ==
        "It fits its content, and the boxes in it all float, so they take no room. Give it a "
        "width, or grow().");
  CHECK(why([](Ui& ui) { spacer(ui); }) ==
        "It fits its content, and the boxes in it ask for no room: grow() and percent() only "
        "share out what it has. Give it a width, or grow().");
}

TEST_CASE("a length that a number decides is put down to that number") {
  const auto why = [](Size width) {
    return Inspected([=](Ui& ui) { subject(ui, {.width = width}); }).why_width();
  };
  CHECK(why(0) == "Its width is fixed at 0.");
  CHECK(why(12.5F) == "Its width is fixed at 12.5.");
  CHECK(why(-4) == "Its width is given as -4, which counts as 0.");
  CHECK(why(fit().at_least(48)) == "at_least(48) keeps it from being any smaller.");
  CHECK(why(percent(0)) == "percent(0) asks for nothing.");
  CHECK(why(grow()) == "It fills the parent, which is 1000 wide.");
}

TEST_CASE("a box that gives way is told what it asked for") {
  const Inspected app([](Ui& ui) {
    row(ui, {.width = 100}, [&] {
      box(ui, {.width = 100});
      subject(ui, {.clip = true}, [&] { box(ui, {.width = 60, .height = 10}); });
    });
  });
  CHECK(
      app.why_width() ==
      "Its content asks for 60, but it gives way: the parent has 100, and 1 other box takes 100.");
}

TEST_CASE("a box that is out of sight is told what hides it") {
  int line = 0;
  const Inspected app([&](Ui& ui) {
    const CallSite site = CallSite::current();
    line = static_cast<int>(site.line);
    const auto content = [&] {
      box(ui, {.height = 300});
      subject(ui, {.width = 10, .height = 10});
    };
    scroll_area(ui, "Long", {.height = 100}, content, site);
  });
  CHECK(app.value("Why out of sight") ==
        "It is scrolled out of scroll-area \"Long\" at explain_test.cpp:" + std::to_string(line) +
            '.');
}

}  // namespace
}  // namespace zui
