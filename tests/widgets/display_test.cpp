#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/plots.hpp>

#include "support/allocations.hpp"
#include "widgets/support.hpp"

namespace zui::test {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

std::vector<Shape> shapes_of(const Harness& h, Shape::Kind kind) {
  std::vector<Shape> shapes = h.output().frame.ui.shapes;
  std::erase_if(shapes, [&](const Shape& shape) { return shape.kind != kind; });
  return shapes;
}

TEST_CASE("a progress bar says 100% only when it is done, and sleeps while its part is known") {
  double fraction = 0;
  Harness h([&](Ui& ui) { progress_bar(ui, "Baking", fraction); });
  for (const auto& [part, text] :
       {std::pair{0.29, "29%"}, {0.999, "99%"}, {7, "100%"}, {-1, "0%"}, {missing, ""}}) {
    fraction = part;
    h.settle();
    CHECK(h.value("Baking") == text);
    CHECK(h.output().next_frame.has_value() == std::isnan(part));
  }
}

TEST_CASE("a spinner turns inside a retained region, and is still under reduced motion") {
  Harness h([&](Ui& ui) { retained(ui, {}, 0, [&] { spinner(ui, "Loading"); }); });
  CHECK_FALSE(h.output().unsettled);
  const auto before = shapes_of(h, Shape::Kind::Arc);
  h.advance(Seconds(0.25));
  CHECK(shapes_of(h, Shape::Kind::Arc) != before);
  h.context().set_theme({.reduced_motion = true});
  h.settle();
  CHECK_FALSE(h.output().next_frame);
}

TEST_CASE("an image keeps its proportions") {
  ImageOptions options;
  Harness h([&](Ui& ui) { image(ui, "Photo", TextureId::FirstFree, {200, 100}, options); });
  const auto shown = [&](const ImageOptions& wanted) {
    options = wanted;
    h.settle();
    return shapes_of(h, Shape::Kind::Image).at(0);
  };
  using Edges = std::array<float, 4>;
  CHECK(shown({}).a == Edges{0, 0, 200, 100});
  CHECK(shown({.width = grow()}).a == Edges{0, 0, 800, 400});
  CHECK(shown({.height = 20}).a == Edges{0, 0, 40, 20});
  CHECK(shown({.width = 80, .height = 80}).a == Edges{0, 20, 80, 60});
  CHECK(shown({.width = 80, .height = 80, .fit = ImageFit::Cover}).b == Edges{0.25, 0, 0.75, 1});
}

TEST_CASE("a link is clicked by mouse and by Enter") {
  int clicks = 0;
  Harness h([&](Ui& ui) { clicks += link(ui, "Manual").clicked ? 1 : 0; });
  h.click("Manual");
  CHECK(h.output().cursor == Cursor::Hand);
  h.key("enter");
  CHECK(clicks == 2);
}

TEST_CASE("toasts wait their turn, count repeats, stay under the pointer, and end in sleep") {
  Toasts messages;
  Harness h([&](Ui& ui) { toasts(ui, messages); });
  for (const char* text : {"A", "B", "C", "D", "E", "F", "A"}) messages.add(text);
  h.settle();
  CHECK(h.find_all(Role::Alert).size() == 5);
  CHECK(h.value("A") == "\u00D72");
  h.advance(Seconds(4.5));
  CHECK(h.find(Role::Alert).name == "F");
  h.hover("F");
  h.advance(Seconds(60));
  h.move({10, 10});
  CHECK(h.exists("F"));
  h.advance(Seconds(2.5));
  CHECK(messages.empty());
  CHECK_FALSE(h.output().next_frame);

  messages.add("Failed", {.kind = ToastKind::Error});
  h.advance(Seconds(6));
  h.click("Failed/Dismiss");
  CHECK(messages.empty());
}

TEST_CASE("a toast over a modal is dismissed without disturbing it") {
  Toasts messages;
  messages.add("Saved");
  bool open = true;
  Harness h([&](Ui& ui) {
    modal(ui, "Question", open, {}, [&] { link(ui, "Answer"); });
    toasts(ui, messages);
  });
  h.click(point_in(h.rect("Dismiss"), 0.5, 0.5));
  CHECK(messages.empty());
  CHECK(open);
  CHECK(h.focused().name == "Answer");
}

struct EveryWidget {
  bool on = false;
  int choice = 0;
  Color color = rgb(0x336699);
  std::vector<double> values{1, 3, 2, 5};

  void show(Ui& ui) {
    property_grid(ui, "Grid", {}, [&] {
      toolbar(ui, "Tools", {}, [&] { toggle(ui, "Toggle", on); });
      radio_group(ui, "Radio", choice, {"One", "Two"});
      segmented(ui, "Segments", choice, {"One", "Two"});
      combo(ui, "Combo", choice, {"One", "Two"}, {.search_from = 0});
      color_field(ui, "Colour", color, {.alpha = true});
    });
    progress_bar(ui, "Progress", 0.5);
    link(ui, "Link");
    line_plot(ui, "Line", {{"A series with a long name", values}}, {.height = 120});
    histogram(ui, "Histogram", values, {.height = 120});
  }
};

TEST_CASE("a steady frame allocates nothing, with or without a popup or a readout") {
  EveryWidget widgets;
  Toasts messages;
  messages.add("A message that is too long for a small string");
  Harness h([&](Ui& ui) {
    widgets.show(ui);
    toasts(ui, messages);
  });
  for (const char* target : {"Toggle", "Line", "Combo", "Colour"}) {
    CAPTURE(target);
    h.click(target);
    for (int frame = 0; frame < 3; ++frame) h.frame();
    const std::size_t before = allocation_count();
    h.frame();
    CHECK(allocation_count() == before);
    h.key("escape");
  }
}

TEST_CASE("widgets draw the same inside a retained region as outside") {
  EveryWidget plain;
  EveryWidget kept;
  Harness a([&](Ui& ui) { box(ui, {.width = grow()}, [&] { plain.show(ui); }); });
  Harness b([&](Ui& ui) { retained(ui, {.width = grow()}, 0, [&] { kept.show(ui); }); });
  const auto on_both = [&](auto act) {
    for (Harness* h : {&a, &b}) {
      act(*h);
      h->frame();
    }
    CHECK(a.dump() == b.dump());
    CHECK((a.output().frame.ui == b.output().frame.ui));
  };
  for (const char* target : {"Toggle", "Radio/Two", "Segments/One", "Line", "Colour", "Hue"}) {
    CAPTURE(target);
    on_both([&](Harness& h) { h.click(target); });
  }
  on_both([](Harness& h) { h.key("escape"); });
  on_both([](Harness& h) { h.move({400, 590}); });
  on_both([](Harness& h) { h.resize({500, 600}); });
}

}  // namespace
}  // namespace zui::test
