#include <random>

#include "fixture.hpp"

namespace zui::test {

TEST_CASE("a row shares what fixed and percent children leave by weight") {
  const Harness h([](Ui& ui) {
    row(ui, {.width = 450, .height = 40, .gap = 10, .padding = 10}, [&] {
      named(ui, "fixed", {.width = 60, .height = 10});
      named(ui, "part", {.width = percent(25), .height = grow()});
      named(ui, "one", {.width = grow(), .height = 10});
      named(ui, "two", {.width = grow(2), .height = 10});
    });
  });
  CHECK(h.rect("fixed") == Rect{10, 15, 60, 10});
  CHECK(h.rect("part") == Rect{80, 10, 100, 20});
  CHECK(h.rect("one") == Rect{190, 15, 80, 10});
  CHECK(h.rect("two") == Rect{280, 15, 160, 10});
}

TEST_CASE("a growing child that meets a limit leaves the rest to the others") {
  const Harness h([](Ui& ui) {
    row(ui, {.width = 300}, [&] {
      named(ui, "capped", {.width = grow().at_most(20), .height = 1});
      named(ui, "floored", {.width = grow().at_least(110), .height = 1});
      named(ui, "free", {.width = grow(), .height = 1});
    });
  });
  CHECK(h.rect("capped").width == 20);
  CHECK(h.rect("floored").width == 140);
  CHECK(h.rect("free").width == 140);
}

TEST_CASE("a box fits its children, and aligns them") {
  const Harness h([](Ui& ui) {
    named(ui, "outer", {.align_x = Align::End, .gap = 4, .padding = {1, 2, 3, 4}}, [&] {
      named(ui, "wide", {.width = 50, .height = 10});
      named(ui, "narrow", {.width = 20, .height = 6});
    });
  });
  CHECK(h.rect("outer") == Rect{0, 0, 54, 26});
  CHECK(h.rect("narrow") == Rect{31, 16, 20, 6});
}

TEST_CASE("text gives way to fixed siblings") {
  const Harness h([](Ui& ui) {
    row(ui, {.width = 100}, [&] {
      label(ui, "A label far too long for its row");
      named(ui, "fixed", {.width = 30, .height = 10});
    });
  });
  CHECK(h.rect("fixed").x == Approx(70));
}

TEST_CASE("labelled fields in a column that fits them have a usable width, which gives way") {
  std::string text;
  float number = 0;
  Harness h([&](Ui& ui) {
    column(ui, {}, [&] {
      text_field(ui, "Name", text);
      slider(ui, "Speed", number);
    });
  });
  CHECK(h.rect("Name").right() == 240);
  CHECK(h.rect("Speed").right() == 240);
  h.resize({200, 100});
  CHECK(h.rect("Speed").right() == 200);
}

TEST_CASE("a grid has equal cells, and rows as high as their highest") {
  const Harness h([](Ui& ui) {
    named(ui, "grid", {.width = 210, .flow = Flow::Grid, .columns = 2, .gap = 10}, [&] {
      named(ui, "a", {.width = grow(), .height = 10});
      named(ui, "b", {.width = grow(), .height = 30});
      named(ui, "c", {.width = 40, .height = 5});
    });
  });
  CHECK(h.rect("a") == Rect{0, 10, 100, 10});
  CHECK(h.rect("b") == Rect{110, 0, 100, 30});
  CHECK(h.rect("c") == Rect{0, 40, 40, 5});
  CHECK(h.rect("grid").height == 45);
}

TEST_CASE("chips wrap and their parent grows in the same frame") {
  float width = 340;
  Harness h([&](Ui& ui) {
    named(ui, "panel", {.width = width}, [&] {
      box(ui, {.width = grow(), .flow = Flow::Wrap, .gap = 10}, [&] {
        for (const char* name : {"a", "b", "c"}) named(ui, name, {.width = 100, .height = 20});
      });
    });
    named(ui, "below", {.width = 1, .height = 1});
  });
  CHECK(h.rect("panel").height == 20);
  width = 210;
  CHECK(h.frame().passes == 1);
  CHECK(h.rect("c") == Rect{0, 30, 100, 20});
  CHECK(h.rect("below").y == 50);
}

TEST_CASE("wrapped text takes a line for each that it needs") {
  const Harness h([](Ui& ui) {
    label(ui, "word");
    label(ui, "word word word", {.width = 45, .overflow = Overflow::Wrap});
    label(ui, "one\ntwo", {.overflow = Overflow::Wrap});
  });
  CHECK(h.rect("word word word").height == 3 * h.rect("word").height);
  CHECK(h.rect("one\ntwo").height == 2 * h.rect("word").height);
}

TEST_CASE("a floating box takes no room, and a popup flips to stay in the window") {
  const Harness h([](Ui& ui) {
    box(ui, {.height = 570});
    named(ui, "anchor", {.width = 50, .height = 20}, [&] {
      named(ui, "popup", {.width = 900, .height = 100},
            [&] { set_floating(ui, {.layer = Layer::Popup, .anchor = {0, 1}, .offset = {0, 2}}); });
    });
    named(ui, "after", {.width = 1, .height = 1});
  });
  CHECK(h.rect("popup") == Rect{0, 468, 800, 100});
  CHECK(h.rect("after").y == 590);
}

namespace {

void form(Ui& ui) {
  float side = 200;
  float value = 1;
  split(
      ui, "Divider", side, {},
      [&] { label(ui, "Some text that wraps in the pane", {.overflow = Overflow::Wrap}); },
      [&] {
        slider(ui, "Value", value);
        button(ui, "Apply");
      });
}

}  // namespace

TEST_CASE("the layout returns exactly after a change of scale or size") {
  Harness h(form, {.size = {1280, 720}});
  const std::string before = h.dump();
  const DrawList drawn = h.output().frame.ui;
  h.set_scale(1.5F);
  CHECK(h.output().frame.ui.size == PixelVec{1920, 1080});
  CHECK(h.rect("Apply").height == 24);
  h.set_scale(1);
  h.resize({160, 120});
  CHECK(h.dump() != before);
  h.resize({1280, 720});
  CHECK(h.dump() == before);
  CHECK(h.output().frame.ui == drawn);
}

namespace {

struct Plan {
  BoxOptions options;
  std::vector<Plan> children;
};

Plan random_plan(std::mt19937& random, int depth) {
  const auto upto = [&](unsigned limit) { return static_cast<float>(random() % limit); };
  const auto size = [&] {
    const std::array rules{fit(), Size(upto(200)), grow(1 + upto(3)), percent(upto(60))};
    Size chosen = rules[random() % rules.size()];
    if (random() % 4 == 0) chosen.min = upto(80);
    if (random() % 4 == 0) chosen.max = chosen.min + upto(200);
    return chosen;
  };
  Plan plan{{.width = size(),
             .height = size(),
             .flow = static_cast<Flow>(random() % 5),
             .align_x = static_cast<Align>(random() % 4),
             .align_y = static_cast<Align>(random() % 4),
             .columns = static_cast<std::uint8_t>(1 + random() % 3),
             .gap = upto(8),
             .padding = {upto(6), upto(6), upto(6), upto(6)}},
            {}};
  for (auto count = depth > 0 ? random() % 5 : 0; count > 0; --count) {
    plan.children.push_back(random_plan(random, depth - 1));
  }
  return plan;
}

void declare(Ui& ui, const Plan& plan) {
  named(ui, "box", plan.options, [&] {
    for (const Plan& child : plan.children) declare(ui, child);
  });
}

constexpr float tolerance = 0.02F;

bool obeys(const Size& size, float length) {
  if (size.rule == Size::Rule::Fixed) return length == std::clamp(size.value, size.min, size.max);
  return length >= size.min - tolerance && length <= size.max + tolerance;
}

void check_sequence(const Plan& plan, const SemanticNode& node) {
  const bool in_row = plan.options.flow == Flow::Row;
  const auto start = [&](const Rect& r) { return in_row ? r.x : r.y; };
  const auto end = [&](const Rect& r) { return in_row ? r.right() : r.bottom(); };
  bool can_grow = false;
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    const Rect& rect = node.children[at].rect;
    const Size& size = in_row ? plan.children[at].options.width : plan.children[at].options.height;
    can_grow =
        can_grow || (size.rule == Size::Rule::Grow && end(rect) - start(rect) < size.max - 1);
    if (at == 0) continue;
    REQUIRE(start(rect) ==
            Approx(end(node.children[at - 1].rect) + plan.options.gap).margin(tolerance));
  }
  const float padding = in_row ? plan.options.padding.right : plan.options.padding.bottom;
  if (can_grow) REQUIRE(end(node.children.back().rect) >= end(node.rect) - padding - tolerance);
}

void check(const Plan& plan, const SemanticNode& node) {
  REQUIRE(
      (obeys(plan.options.width, node.rect.width) && obeys(plan.options.height, node.rect.height)));
  if (plan.options.flow == Flow::Row || plan.options.flow == Flow::Column)
    check_sequence(plan, node);
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    const Rect& rect = node.children[at].rect;
    REQUIRE(rect.x >= node.rect.x + plan.options.padding.left - tolerance);
    REQUIRE(rect.y >= node.rect.y + plan.options.padding.top - tolerance);
    if (plan.options.flow == Flow::Wrap && at > 0) {
      REQUIRE(rect.inset(tolerance).intersect(node.children[at - 1].rect).empty());
    }
    check(plan.children[at], node.children[at]);
  }
}

}  // namespace

TEST_CASE("random trees keep their limits, order and gaps, and growing children leave no room") {
  Plan plan;
  Harness h([&](Ui& ui) { declare(ui, plan); });
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    plan = random_plan(random, 3);
    h.frame();
    const std::string first = h.dump();
    check(plan, h.tree().children.front());
    h.frame();
    REQUIRE(h.dump() == first);
  }
}

}  // namespace zui::test
