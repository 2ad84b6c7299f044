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

TEST_CASE("the rows between like ones tell on which side of a change each lies") {
  struct Part {
    std::string kind;
    int number = 0;
  };
  std::vector<Part> parts{{"Light", 1}, {"Mesh", 2}, {"Light", 3}, {"Light", 4}, {"Camera", 5}};
  Numbers clicked;
  Harness h([&](Ui& ui) {
    for (const Part& part : parts) {
      section(ui, part.kind, [&] {
        if (button(ui, "Reset")) clicked.push_back(part.number);
      });
    }
  });
  h.click(Query(Role::Section).nth(2));
  h.hover(Query(Role::Button).nth(2));
  h.press();

  SECTION("when one is added at the end") {
    parts.push_back({"Light", 6});
    h.release();
    CHECK(clicked == Numbers{4});
    CHECK(open_sections(h) == std::vector{true, true, false, true, true, true});
  }
  SECTION("when one is added at the start") {
    parts.insert(parts.begin(), {"Light", 6});
    h.release();
    CHECK((clicked.empty() || clicked == Numbers{4}));
    CHECK(open_sections(h) == std::vector{true, true, true, false, true, true});
  }
  SECTION("when the first is removed") {
    parts.erase(parts.begin());
    h.release();
    CHECK((clicked.empty() || clicked == Numbers{4}));
    CHECK(open_sections(h) == std::vector{true, false, true, true});
  }
}

TEST_CASE("a box with no text is known by its shape while others are added") {
  const bool at_end = GENERATE(false, true);
  const bool by_width = GENERATE(false, true);
  Numbers bars{50, 90, 70};
  Numbers clicked;
  Harness h([&](Ui& ui) {
    for (const int bar : bars) {
      box(ui, {.width = by_width ? static_cast<float>(bar) : 40, .height = 20}, [&] {
        const Response response = interact(ui);
        const auto red = static_cast<std::uint8_t>(by_width ? 0 : bar);
        set_look(ui, {response.hovered ? rgb(0xFFFFFF) : Color{red, 0, 0, 255}});
        if (response.clicked) clicked.push_back(bar);
      });
    }
  });
  h.move({10, 30});
  h.press();
  for (const int bar : {60, 80}) {
    bars.insert(at_end ? bars.end() : bars.begin(), bar);
    h.frame();
  }
  h.release();
  CHECK(clicked == (at_end ? Numbers{90} : Numbers{}));
}

TEST_CASE("the values after a field keep what is typed in it while rows are added") {
  const bool at_end = GENERATE(false, true);
  std::list<int> values{10, 30, 20, 70};
  const int* const edited = &*std::next(values.begin());
  Harness h([&](Ui& ui) {
    for (int& value : values) number_field(ui, "Weight", value);
  });
  h.click(Query(Role::NumberField).nth(1));
  h.type("42");
  values.insert(at_end ? values.end() : std::next(values.begin()), 50);
  h.settle();
  h.key("enter");
  if (at_end) CHECK(*edited == 42);
  for (const int& value : values) CHECK((value != 42 || &value == edited));
}

TEST_CASE("filling in a blank row keeps its edit, though that adds another blank one") {
  const bool tidies_first = GENERATE(false, true);
  const bool one_frame = GENERATE(false, true);
  std::vector<std::string> tags{""};
  const auto tidy = [&] {
    while (!tags.empty() && tags.back().empty()) tags.pop_back();
    tags.emplace_back();
  };
  Harness h([&](Ui& ui) {
    if (tidies_first) tidy();
    for (std::string& tag : tags) text_field(ui, "Tag", tag);
    if (!tidies_first) tidy();
  });
  for (const std::string_view word : {"ab", "ab", "cd"}) {
    h.key("tab");
    for (const char letter : word) {
      h.push(TextEvent{{letter}});
      if (!one_frame) h.settle();
    }
    h.settle();
  }
  CHECK(tags == std::vector<std::string>{"ab", "ab", "cd", ""});
  h.key("backspace");
  h.key("backspace");
  h.type("e");
  CHECK(tags == std::vector<std::string>{"ab", "ab", "e", ""});
}

TEST_CASE("a slider keeps its drag when leaving zero adds another at zero") {
  std::vector<float> weights{0};
  Harness h([&](Ui& ui) {
    if (weights.back() != 0) weights.push_back(0);
    for (float& weight : weights) slider(ui, "Weight", weight);
  });
  h.drag_by(Query(Role::Slider), {600, 0});
  CHECK(weights == std::vector<float>{1, 0});
}

}  // namespace zui::test
