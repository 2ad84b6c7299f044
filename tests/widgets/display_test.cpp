#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/plots.hpp>

#include "support/allocations.hpp"
#include "widgets/plots/plot_math.hpp"
#include "widgets/support.hpp"

namespace zui::test {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr double infinite = std::numeric_limits<double>::infinity();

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

std::string labels_of(const detail::Axis& axis) {
  std::string text;
  for (int at = 0; at < axis.tick_count(); ++at) text.append(axis.label(at).view()).append(" ");
  return text;
}

TEST_CASE("ticks are round numbers, with the digits that tell them apart") {
  CHECK(detail::round_step(0.13) == Approx(0.2));
  CHECK(detail::round_step(5) == Approx(5));
  CHECK(detail::round_step(510) == Approx(1000));
  CHECK(labels_of({-0.1, 0.3, 0.1}) == "-0.1 0 0.1 0.2 0.3 ");
  CHECK(labels_of({3, 47, 20}) == "20 40 ");
  CHECK(labels_of({0, 1.5e6, 5e5}) == "0 500k 1M 1.5M ");
  CHECK(labels_of({1e9, 1e9 + 2, 1}) == "1000000000 1000000001 1000000002 ");
  CHECK(labels_of({0, 4e-9, 2e-9}) == "0 2e-09 4e-09 ");
}

TEST_CASE("a line plot reads out by pointer and by keys, and breaks at missing values") {
  const std::vector<double> cpu{1, 2, missing, 4, 5.5};
  const std::vector<float> gpu{7, 8};
  PlotResponse last;
  Harness h([&](Ui& ui) {
    last = line_plot(ui, "Time", {{"CPU", cpu}, {"GPU", gpu}}, {.x_step = 0.5, .unit = " ms"});
  });
  CHECK(h.value("Time") == "1 ms to 8 ms");
  CHECK(shapes_of(h, Shape::Kind::Segment).size() == 3);
  h.move(point_in(h.rect("Time"), 0.28, 0.5));
  CHECK(h.value("Time") == "0.5: CPU 2 ms, GPU 8 ms");
  h.key("tab");
  h.key("end");
  CHECK(h.value("Time") == "2.0: CPU 5.5 ms, GPU \u2014");
  h.key("left");
  CHECK(last.index == 3U);
  CHECK_FALSE(h.output().next_frame);
}

TEST_CASE("plots of empty, missing, constant or extreme data stay within their box") {
  using Values = std::vector<double>;
  const Values values = GENERATE(Values{}, Values{missing, infinite}, Values{3}, Values{0, 0, 0},
                                 Values{-5, -5}, Values{1e308, -1e308}, Values{1e-320, 2e-320},
                                 Values{1e17, 1e17 + 16}, Values{1, 1 + 1e-11});
  const int kind = GENERATE(0, 1, 2);
  CAPTURE(values, kind);
  Harness h([&](Ui& ui) {
    if (kind == 0) line_plot(ui, "Plot", {{.values = values}});
    if (kind == 1) bar_plot(ui, "Plot", values);
    if (kind == 2) histogram(ui, "Plot", values);
  });
  CHECK((h.value("Plot") == "No data") == (values.empty() || std::isnan(values[0])));
  h.click("Plot");
  h.key("end");
  CHECK_FALSE(contains(h.value("Plot"), "nan"));
  for (const Shape& shape : shapes_of(h, Shape::Kind::Segment)) {
    CHECK(h.rect("Plot").contains({shape.a[0], shape.a[1]}));
    CHECK(h.rect("Plot").contains({shape.a[2], shape.a[3]}));
  }
  h.resize({20, 20});
}

TEST_CASE("a million samples cost two segments a pixel, keep their spike, and follow the version") {
  std::vector<float> values(1'000'000);
  for (std::size_t at = 0; at < values.size(); ++at) values[at] = static_cast<float>(at % 2);
  values[500'001] = 10;
  std::uint64_t version = 1;
  Harness h([&](Ui& ui) { line_plot(ui, "Plot", {{.values = values}}, {.version = version}); });
  const auto segments = shapes_of(h, Shape::Kind::Segment);
  CHECK(segments.size() <= 2 * 800);
  const Shape top = std::ranges::min(segments, {}, [](const Shape& shape) { return shape.a[1]; });
  h.move({top.a[0] + 2, top.a[1] + 5});
  CHECK(h.value("Plot") == "500001: 10");

  values[7] = -3;
  h.move({5, 500});
  CHECK(h.value("Plot") == "0 to 10");
  ++version;
  h.settle();
  CHECK(h.value("Plot") == "-3 to 10");
}

TEST_CASE("a bar is named by its label, and a bin holds its lower edge") {
  const std::vector<double> values{0.1, 0.15, 0.3, 0.3, missing, 0.39, 0.6};
  PlotResponse clicked;
  Harness h([&](Ui& ui) {
    const auto bars = bar_plot(ui, "Bars", std::array{4.0, -2.0}, {"Up", "Down"});
    if (bars.clicked) clicked = bars;
    histogram(ui, "Bins", values, {.bins = 5});
  });
  h.click(point_in(h.rect("Bars"), 0.8, 0.5));
  CHECK(h.value("Bars") == "Down: -2");
  CHECK(clicked.index == 1U);
  h.key("tab");
  for (const char* bin : {"0.1 to 0.2: 2", "0.2 to 0.3: 0", "0.3 to 0.4: 3"}) {
    h.key("right");
    CHECK(h.value("Bins") == bin);
  }
  h.key("end");
  CHECK(h.value("Bins") == "0.6 to 0.7: 1");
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
