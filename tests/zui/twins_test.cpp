// Items of an unkeyed loop that look the same. The tests know them by numbers that are not shown.

#include <list>
#include <string>
#include <vector>

#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

using Numbers = std::vector<int>;
using testing::Query;

std::vector<bool> open_sections(const Harness& h) {
  std::vector<bool> open;
  for (const SemanticNode& node : h.find_all(Query(Role::Section))) {
    open.push_back(node.expanded.value());
  }
  return open;
}

}  // namespace

TEST_CASE("one of several like rows clicks, unless rows come or go during the press") {
  const bool live = GENERATE(false, true);
  const bool frame_between = GENERATE(false, true);
  const Numbers before{1, 2, 3};
  const Numbers after = GENERATE(Numbers{1, 2, 3}, Numbers{0, 1, 2, 3}, Numbers{2, 3},
                                 Numbers{1, 3}, Numbers{7, 8, 1, 2, 3});
  Numbers items = before;
  Numbers clicked;
  int tick = 0;
  Harness h([&](Ui& ui) {
    for (const int item : items) {
      row(ui, [&] {
        if (button(ui, "Remove")) clicked.push_back(item);
        if (live) label(ui, "CPU " + std::to_string(tick + 10 * item) + '%');
      });
    }
  });
  h.hover(Query(Role::Button).nth(1));
  h.press();
  ++tick;
  h.frame();
  ++tick;
  items = after;
  if (frame_between) h.settle();
  h.release();
  CHECK(clicked == (after == before ? Numbers{2} : Numbers{}));

  h.click(Query(Role::Button).nth(0));
  CHECK(clicked.back() == after.front());
}

TEST_CASE("what is typed in one of several like fields never lands in another") {
  const bool inserts = GENERATE(false, true);
  const bool frame_between = GENERATE(false, true);
  std::list<int> values(3, 0);
  const int* const edited = &*std::next(values.begin());
  Harness h([&](Ui& ui) {
    for (int& value : values) number_field(ui, "Weight", value);
  });
  h.click(Query(Role::NumberField).nth(1));
  h.type("42");
  inserts ? values.push_front(0) : values.pop_front();
  if (frame_between) h.settle();
  h.key("enter");
  for (const int& value : values) CHECK((value == 0 || &value == edited));
}

TEST_CASE("a like row that adds another keeps the focus") {
  int rows = 2;
  Numbers clicked;
  Harness h([&](Ui& ui) {
    const int count = rows;
    for (int at = 0; at < count; ++at) {
      if (button(ui, "Duplicate")) clicked.push_back(at), ++rows;
    }
  });
  h.key("tab");
  h.key("tab");
  h.key("space");
  h.key("space");
  CHECK(clicked == Numbers{1, 1});
}

TEST_CASE("a closed section never closes a like one") {
  Numbers items{1, 2, 3, 4};
  Harness h([&](Ui& ui) {
    int removed = 0;
    for (const int item : items) {
      section(ui, "Light", {}, [&] { removed = button(ui, "Remove") ? item : removed; });
    }
    std::erase(items, removed);
  });
  h.click(Query(Role::Section).nth(1));
  h.click(Query(Role::Section).nth(3));
  REQUIRE(open_sections(h) == std::vector{true, false, true, false});

  SECTION("when one is added at the end") {
    items.push_back(5);
    h.settle();
    CHECK(open_sections(h) == std::vector{true, false, true, false, true});
  }
  SECTION("when one removes itself") {
    h.click(Query(Role::Button, "Remove").nth(0));
    CHECK(open_sections(h) == std::vector{false, true, false});
  }
  SECTION("when the program removes one") {
    std::erase(items, 2);
    h.settle();
    const std::vector<bool> open = open_sections(h);
    CHECK((open.at(0) && open.at(1)));
  }
}

}  // namespace zui::test
