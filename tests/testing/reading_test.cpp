#include "says.hpp"
// The matchers come after Catch2.
#include <zui/testing/catch_matchers.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "support/process.hpp"

namespace zui::test {
namespace {

using testing::Harness;

struct Snapshots {
  ScratchFolder scratch;
  testing::References checking{scratch.path("kept"), scratch.path("failed"), false};
  testing::References updating{checking.folder, checking.failure_folder, true};
  bool visible = false;
  Harness harness{[this](Ui& ui) {
    button(ui, "Save");
    checkbox(ui, "Visible", visible);
    button(ui, "Undo", {.disabled = true});
  }};
};

TEST_CASE_METHOD(Snapshots, "a text snapshot fails while it is missing, and shows what changed") {
  CHECK_THROWS_WITH(harness.expect_tree(checking, "form"), says("form.txt is missing"));
  CHECK(scratch.files() == Words{"failed/form.actual.txt"});
  harness.expect_tree(updating, "form");
  CHECK(scratch.files() == Words{"kept/form.txt"});
  CHECK(read_text(scratch.path("kept/form.txt")) ==
        "window\n  button \"Save\"\n  checkbox \"Visible\" = \"false\"\n  button \"Undo\" "
        "disabled\n");
  harness.expect_tree(checking, "form");

  visible = true;
  harness.settle();
  CHECK_THROWS_WITH(harness.expect_tree(checking, "form"),
                    says("form.txt:3: the text differs (- expected, + actual)\n"
                         "-   checkbox \"Visible\" = \"false\"\n"
                         "+   checkbox \"Visible\" = \"true\" checked\nactual: "));
}

TEST_CASE_METHOD(Snapshots, "a reference may be saved by any editor, but only within its folder") {
  const testing::References here{scratch.path(), scratch.path("failed"), false};
  scratch.write("lines.txt", "\xEF\xBB\xBFone\r\ntwo");
  CHECK(testing::match_text("one\ntwo\n", here, "lines"));
  CHECK_FALSE(testing::match_text("one\ntwo\ntwo\n", here, "lines"));
  CHECK_FALSE(testing::match_text("one\n", here, "lines"));
  CHECK(testing::match_text("x", updating, "a/b"));
  for (const std::string& name : {std::string(), std::string("../out"), scratch.path("out")}) {
    CHECK_FALSE(testing::match_text("x", updating, name));
  }
  const testing::References blocked{scratch.path("lines.txt"), scratch.path("failed"), true};
  CHECK_THAT(testing::match_text("x", blocked, "a").error().message, says("cannot write"));
}

TEST_CASE_METHOD(Snapshots, "each matcher tells right from wrong, and says what it found") {
  harness.click("Visible");
  harness.expect_tree(updating, "form");
  CHECK_THAT(harness, testing::shows("Save") && !testing::shows("Load"));
  CHECK_THAT(harness, testing::has_value("Visible", "true") && !testing::has_value("Visible", ""));
  CHECK_THAT(harness, testing::has_focus_on("Visible") && !testing::has_focus_on("Save"));
  CHECK_THAT(harness, testing::has_disabled("Undo") && !testing::has_disabled("Save"));
  CHECK_THAT(harness, matches_tree(checking, "form") && !matches_tree(checking, "other"));
  CHECK_THAT((std::vector{testing::Finding{.message = "faint"}}), !testing::has_no_findings());
  CHECK_THAT(testing::MonkeyReport{"boom"}, !testing::has_no_fault());

  const testing::HarnessMatcher misspelt = testing::shows("Sav");
  CHECK_FALSE(misspelt.match(harness));
  CHECK_THAT(misspelt.describe(), says("the nearest names are \"Save\""));
}

TEST_CASE("a widget's draw list holds its own painting, and none of its neighbours'") {
  constexpr Color red = rgb(0xFF0000);
  const auto dot = [](Painter& painter) { painter.circle(painter.rect().center(), 4, rgb(0xFF)); };
  const auto form = [&](Ui& ui) {
    box(ui, {.width = 10, .height = 10}, [&] { paint(ui, dot); });
    retained(ui, {}, 0, [&] {
      box(ui, {.width = 60, .height = 20, .look = {red}}, [&] {
        semantics(ui, {Role::Image, "Badge"});
        paint(ui, dot);
        label(ui, "Hi");
      });
    });
    button(ui, "Other");
  };
  Harness harness(form, {.scale = 2});
  harness.hover("Other");

  const DrawList list = harness.draw_list("Badge");
  REQUIRE(list.quads.size() == 4);
  CHECK(list.quads[0] == Quad{0, 20, 120, 40, red, Quad::box(0, 0)});
  CHECK(list.quads[1].data == Quad::shape(0));
  REQUIRE(list.shapes.size() == 1);
  CHECK(list.shapes[0].a == std::array<float, 4>{52, 32, 68, 48});
  CHECK(list.quads[3].kind() == Quad::Kind::Glyph);
  CHECK(list.batches == std::vector{Batch{0, 4}});
  REQUIRE(harness.texts("Badge").size() == 1);
  CHECK(harness.texts("Badge")[0].shown == "Hi");

  const DrawList painted = harness.output().frame.ui;
  CHECK(harness.draw_list(Role::Window) == painted);
  CHECK(harness.frame().frame.ui == painted);
}

struct TwoLists {
  void list(Ui& ui, const std::string& name, RowIndex count) {
    std::string text;
    const ListResponse response = list_box(ui, name, count, {.height = 250}, [&](RowIndex row) {
      return ListItem{text = name + ' ' + std::to_string(row)};
    });
    if (response.action != SelectAction::None) chosen = name + ' ' + std::to_string(response.to);
  }

  std::string chosen;
  Harness harness{[this](Ui& ui) {
    list(ui, "Short", 50);
    list(ui, "Long", 1000000);
  }};
};

TEST_CASE_METHOD(TwoLists, "a row that a virtual list has not built is scrolled into view") {
  for (const char* name : {"Short 49", "Short 20", "Long 900", "Long 3"}) {
    const auto other_rows = harness.find_all(testing::Query().within(harness.find("Short")));
    REQUIRE_FALSE(harness.exists(name));
    harness.click(name);
    CHECK(chosen == name);
    if (chosen.starts_with("Long")) CHECK(harness.rect(other_rows[0]) == other_rows[0].rect);
  }
  harness.play("click \"Long/Long 500\"");
  CHECK(chosen == "Long 500");
}

TEST_CASE_METHOD(TwoLists, "a search goes only as far as it is told, and leaves a list as it was") {
  CHECK_THROWS_WITH(harness.click("Long 5000"), says("nothing matches \"Long 5000\""));
  CHECK(harness.rect("Long 0").y == 250);
  CHECK_FALSE(harness.scroll_to("Long 5000", 1000).visible.empty());
}

}  // namespace
}  // namespace zui::test
