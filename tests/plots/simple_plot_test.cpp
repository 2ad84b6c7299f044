#include <cmath>

#include "plots/support.hpp"

namespace zui::test {
namespace {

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

TEST_CASE("a million samples cost a few quads a pixel, keep their spike, and follow the version") {
  std::vector<float> values(1'000'000);
  for (std::size_t at = 0; at < values.size(); ++at) values[at] = static_cast<float>(at % 2);
  values[500'001] = 10;
  std::uint64_t version = 1;
  Harness h([&](Ui& ui) { line_plot(ui, "Plot", {{.values = values}}, {.version = version}); });
  const std::vector<Quad> ink = ink_of(h);
  CHECK(ink.size() <= 2 * 800);
  const Quad top = std::ranges::min(ink, {}, &Quad::y);
  h.move({top.x + 2.0, top.y + 5.0});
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

TEST_CASE("a label names only its own X value") {
  Harness h([](Ui& ui) {
    plot(ui, "Plot", [](Plot& p) {
      p.line("", std::array{0.0, 1.4, 2.7}, std::array{1, 2, 3});
      p.labels({"A", "B", "C"});
    });
  });
  h.key("tab");
  for (const char* text : {"A: 1", "1.4: 2", "2.7: 3"}) {
    h.key("right");
    CHECK(h.value("Plot") == text);
  }
}

TEST_CASE("the lowest bar on a Log axis has a height") {
  Harness h([](Ui& ui) {
    bar_plot(ui, "Plot", std::array{1, 0, 100}, {}, {.y = {.scale = AxisScale::Log}});
  });
  REQUIRE(ink_of(h).size() >= 2);
  for (const Quad& quad : ink_of(h)) CHECK(quad.height > 20);
}

}  // namespace
}  // namespace zui::test
