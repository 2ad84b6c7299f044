// The walk-through of docs/testing.md, which the last test holds to this file.

#include "support/catch.hpp"
// The matchers come after Catch2.
#include <zui/testing/catch_matchers.hpp>
#include <zui/ui/box.hpp>

#include "support/process.hpp"

namespace {

/// Five stars. A click or the arrow keys set how many are lit.
void rating(zui::Ui& ui, std::string_view name, int& stars) {
  constexpr float side = 20;
  row(ui, {}, [&] {
    if (interact(ui, {.focusable = true}).pressed) {
      stars = 1 + static_cast<int>((pointer_input(ui).position.x - measured(ui).rect.x) / side);
    }
    if (take_key(ui, "left") && stars > 1) --stars;
    if (take_key(ui, "right") && stars < 5) ++stars;
    semantics(ui, {.role = zui::Role::Slider, .name = name, .value = std::to_string(stars)});
    for (int star = 1; star <= 5; ++star) {
      const zui::Color color = star <= stars ? ui.theme().warning : ui.theme().muted_text;
      box(ui, {.width = side}, [&] { set_text(ui, star <= stars ? "★" : "☆", {.color = color}); });
    }
  });
}

TEST_CASE("a rating follows the pointer and the keys") {
  using namespace zui::testing;
  int stars = 1;
  Harness harness([&](zui::Ui& ui) { rating(ui, "Quality", stars); });

  harness.click("Quality");  // In its middle.
  CHECK(stars == 3);
  harness.key("right");
  CHECK_THAT(harness, has_value("Quality", "4") && has_focus_on("Quality"));
  CHECK(harness.texts("Quality").at(4).shown == "☆");
  CHECK_THAT(audit(harness), has_no_findings());
}

TEST_CASE("a rating stays in range under random input") {
  using namespace zui::testing;
  const auto make = [] {
    auto stars = std::make_shared<int>(1);
    return MonkeySubject{.ui = [stars](zui::Ui& ui) { rating(ui, "Quality", *stars); },
                         .check = [stars](Harness&) -> zui::Result<> {
                           if (*stars >= 1 && *stars <= 5) return {};
                           return zui::fail("there are " + std::to_string(*stars) + " stars");
                         }};
  };
  CHECK_THAT(run_monkey(make, {.seed = 7}), has_no_fault());
}

TEST_CASE("the walk-through in the docs is the code that runs here") {
  const std::string docs = zui::test::read_text(ZUI_SOURCE_DIR "/docs/testing.md");
  const std::string code = zui::test::read_text(ZUI_SOURCE_DIR "/tests/testing/rating_test.cpp");
  for (const char* opening :
       {"/// Five stars", "TEST_CASE(\"a rating f", "TEST_CASE(\"a rating s"}) {
    const std::size_t start = docs.find(opening);
    REQUIRE(start != std::string::npos);
    CHECK(zui::test::contains(code, docs.substr(start, docs.find("```", start) - start)));
  }
}

}  // namespace
