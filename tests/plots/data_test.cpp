// What a plot draws for its data.

#include <cmath>
#include <deque>
#include <map>
#include <random>

#include <zui/testing/audit.hpp>

#include "plots/support.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

using Values = std::vector<double>;

Values values_of(const Samples& samples) {
  Values buffer(samples.size());
  const std::span<const double> all = samples.read(0, buffer);
  for (std::size_t at = 0; at < all.size(); ++at) CHECK(samples[at] == all[at]);
  return {all.begin(), all.end()};
}

TEST_CASE("samples come from any number type, a member, a stride, a getter or a ring") {
  struct Item {
    char tag;
    std::int16_t level;
    double twice() const { return 2.0 * level; }
  };
  const std::vector<Item> items{{'a', -3}, {'b', 7}};
  const std::array<std::uint8_t, 9> bytes{255, 1, 2, 3, 4, 5, 6, 7, 8};
  CHECK(values_of(bytes) == Values{255, 1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(values_of(std::vector<std::int64_t>{1767225600123456, -1}) == Values{1767225600123456, -1});
  CHECK(values_of(std::array{~std::uint64_t{0}}) == Values{0x1p64});
  CHECK(values_of(std::deque{1.5F, 2.5F}) == Values{1.5, 2.5});
  CHECK(values_of(std::vector{true, false}) == Values{1, 0});
  CHECK(values_of(std::array{0.25L}) == Values{0.25});
  CHECK(values_of({items, &Item::level}) == Values{-3, 7});
  CHECK(values_of({items, &Item::twice}) == Values{-6, 14});
  CHECK(values_of({std::deque<Item>{{'c', 4}}, &Item::level}) == Values{4});
  CHECK(values_of({&bytes[1], 3, 3}) == Values{1, 4, 7});
  CHECK(values_of({3, [](std::size_t at) { return at * at; }}) == Values{0, 1, 4});
  CHECK(values_of(Samples(Values{1, 2, 3, 4}).rotated(3)) == Values{4, 1, 2, 3});
  CHECK(values_of(Samples::evenly(3, 10, -2)) == Values{10, 8, 6});
}

/// A plot of only its data, in which a pixel is one unit: (0, 0) is at the bottom left.
struct Sheet {
  static constexpr int width = 400;
  static constexpr int height = 200;

  AxisView x{{.min = 0, .max = width}};
  AxisView y{{.min = 0, .max = height}};
  std::function<void(Plot&)> body = [](Plot&) {};
  Harness h{[this](Ui& ui) {
    plot(ui, "Plot",
         {.width = width, .height = height + 2, .x_view = &x, .y_view = &y, .bare = true}, body);
  }};

  void show(std::function<void(Plot&)> series) {
    body = std::move(series);
    h.frame();
  }

  /// Whether the first series' colour comes within `reach` pixels of a place.
  bool inked(Vec2d at, double reach = 1.5, Color color = series_color({}, 0)) const {
    const Vec2d pixel{at.x, height + 1 - at.y};
    return std::ranges::any_of(h.output().frame.ui.quads, [&](const Quad& quad) {
      const Rectd rect =
          BasicRect<std::uint16_t>{quad.x, quad.y, quad.width, quad.height}.as<double>();
      if (quad.color != color || !rect.inset(-reach).contains(pixel)) return false;
      if (quad.kind() != Quad::Kind::Shape) return true;
      const Shape& shape = h.output().frame.ui.shapes[quad.data - Quad::shape(0)];
      if (shape.kind != Shape::Kind::Segment) return true;
      const Vec2d way{shape.a[2] - shape.a[0], shape.a[3] - shape.a[1]};
      const Vec2d from = pixel - Vec2d{shape.a[0], shape.a[1]};
      const double part = (from.x * way.x + from.y * way.y) / (way.x * way.x + way.y * way.y);
      const Vec2d away = from - way * std::clamp(part, 0.0, 1.0);
      return std::hypot(away.x, away.y) <= reach;
    });
  }
};

TEST_CASE("at any density, a line reaches the extremes of every pixel column, and no further") {
  const std::size_t count = GENERATE(50U, 700U, 1500U, 30'000U, 300'000U);
  const int kind = GENERATE(0, 1, 2, 3);
  CAPTURE(count, kind);
  std::mt19937 random(static_cast<unsigned>(count));
  std::uniform_real_distribution<double> part(0, 1);
  Values xs(count);
  Values ys(count);
  for (double& x : xs) x = std::round(part(random) * 500 * 64) / 64 - 50;
  std::ranges::sort(xs);
  for (double& y : ys)
    y = random() % (count / 20) == 0 ? 10 + 180 * part(random) : 95 + 10 * part(random);
  if (kind == 2) {
    std::ranges::reverse(xs);
    std::ranges::reverse(ys);
  }
  Sheet s;
  s.show([&](Plot& p) {
    if (kind == 3) return p.steps("", {xs, [](double x) { return x; }}, ys);
    p.line("", xs, ys, {.version = kind == 1 ? std::optional<std::uint64_t>(1) : std::nullopt});
  });
  std::map<int, AxisRange> columns;
  for (std::size_t at = 0; at < count; ++at)
    columns[static_cast<int>(std::floor(xs[at]))].add(ys[at]);
  for (const auto& [column, range] : columns) {
    if (column < 0 || column >= Sheet::width) continue;
    CAPTURE(column);
    REQUIRE((s.inked({column + 0.5, range.low}) && s.inked({column + 0.5, range.high})));
    if (count < 30'000) continue;
    AxisRange around;
    for (int near = column - 3; near <= column + 3; ++near) around.add(columns.at(near));
    REQUIRE_FALSE(
        (s.inked({column + 0.5, around.high + 3}) || s.inked({column + 0.5, around.low - 3})));
  }
}

TEST_CASE("a smooth line is a few strokes that pass through every sample") {
  const auto wave = [](std::size_t at) {
    return 100 + 80 * std::sin(static_cast<double>(at) / 150);
  };
  Sheet s;
  s.show([&](Plot& p) { p.line("", Samples::evenly(1600, 0, 0.25), {1600, wave}); });
  CHECK(shapes_of(s.h, Shape::Kind::Segment).size() < 100);
  for (std::size_t at = 0; at < 1600; ++at)
    REQUIRE(s.inked({static_cast<double>(at) / 4, wave(at)}, 0.3));
}

TEST_CASE("a missing X or Y is a gap, and a lone sample is a dot") {
  const Values xs{10, 100, missing, 200, 250, 300, 350, 390};
  const Values ys{50, 50, 50, 50, missing, 50, infinite, 50};
  Sheet s;
  s.show([&](Plot& p) { p.line("", xs, ys); });
  for (const double x : {50, 200, 300, 390}) CHECK(s.inked({x, 50}));
  for (const double x : {150, 225, 275, 330, 370}) CHECK_FALSE(s.inked({x, 50}));

  Values dense(400'000, 50);
  std::fill_n(dense.begin() + 100'000, 10'000, missing);
  s.show([&](Plot& p) { p.line("", Samples::evenly(dense.size(), 0, 0.001), dense); });
  CHECK((s.inked({99, 50}) && !s.inked({105, 50}) && s.inked({111, 50})));
}

TEST_CASE("a line between samples far outside the view crosses it in the right place") {
  Sheet s;
  s.show([](Plot& p) { p.line("", Values{-4e12, 4e12}, Values{-1e12 + 50, 1e12 + 50}); });
  CHECK((s.inked({0, 50}, 0.3) && s.inked({399, 149.75}, 0.3)));
  s.show([](Plot& p) { p.line("", Values{100, 200, 300}, Values{50, 1e300, 50}); });
  CHECK((s.inked({100, 190}) && s.inked({300, 190}) && !s.inked({200, 190})));
}

TEST_CASE("samples a microsecond apart keep their places a billion seconds from zero") {
  Sheet s;
  s.x.show({1e9, 1e9 + 8e-6});
  s.show([](Plot& p) {
    p.line("", Values{1e9, 1000000000.000004, 1000000000.000008}, Values{0, 150, 0});
  });
  s.h.move({195, 100});
  CHECK(s.h.value("Plot") == "1000000000.000004: 150");
  CHECK(s.inked({200, 150}, 6));
}

TEST_CASE("on a Log axis, a value that is not above zero is a gap") {
  Sheet s;
  s.y.options = {.scale = AxisScale::Log};
  s.show([](Plot& p) { p.line("", Values{0, 100, 200, 300, 400}, Values{1, 100, -5, 10, 0}); });
  CHECK(s.y.range() == AxisRange{1, 100});
  CHECK((s.inked({50, 100}) && s.inked({300, 100}) && !s.inked({150, 100}, 40)));
}

TEST_CASE("steps hold their value, bars stand side by side, and a band fills between its lines") {
  Sheet s;
  s.show([](Plot& p) {
    p.steps("", Values{0, 100, 200}, Values{20, 80, 40});
    p.mark_x("", 300);
  });
  CHECK((s.inked({90, 20}) && s.inked({100, 50}) && s.inked({190, 80}) && s.inked({290, 40})));
  CHECK_FALSE((s.inked({50, 50}) || s.inked({350, 40})));

  s.show([](Plot& p) {
    p.bars("", Values{100, 200}, Values{50, 120});
    p.bars("", Values{100, 200}, Values{80, 10});
  });
  CHECK((s.inked({180, 118}, 0) && !s.inked({180, 123}, 0) && !s.inked({220, 5}, 0)));
  CHECK(s.inked({120, 78}, 0, series_color({}, 1)));

  s.show([](Plot& p) { p.band("", Values{0, 400}, Values{0, 100}, Values{100, 1000}); });
  const Color shade = series_color({}, 0).faded(0.2F);
  CHECK((s.inked({200, 55}, 0, shade) && s.inked({200, 198}, 0, shade)));
  CHECK_FALSE((s.inked({200, 45}, 0, shade) || s.inked({10, 130}, 0, shade)));
}

TEST_CASE("a crowd of points or a tangled line costs no more than its pixels, and keeps a stray") {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> part(0, 150);
  std::vector<Vec2> points(200'000);
  for (Vec2& point : points) point = {part(random), part(random)};
  points[777] = {350, 180};
  Sheet s;
  s.show([&](Plot& p) { p.points("", {points, &Vec2::x}, {points, &Vec2::y}); });
  CHECK(ink_of(s.h).size() <= 151 * 151 + 1);
  CHECK((s.inked({350, 180}) && !s.inked({300, 100})));
  s.h.move({345, 25});
  CHECK(s.h.value("Plot") == "350: 180");

  s.h.move({600, 400});
  s.show([&](Plot& p) { p.line("", {points, &Vec2::x}, {points, &Vec2::y}); });
  CHECK(ink_of(s.h).size() < 2000);
  CHECK((s.inked({75, 75}, 0) && s.inked({350, 180}, 2) && !s.inked({300, 20})));
}

TEST_CASE("a heat map colours its cells, reads them out, and keeps a spike among a million") {
  const HeatMapOptions options{
      .x = {0, 400}, .y = {0, 200}, .colors = ColorMap::Gray, .unit = " K"};
  Sheet s;
  s.show([&](Plot& p) { p.heat_map("", Values{0, 10, missing, 2}, 2, options); });
  CHECK((s.inked({100, 50}, 0, rgb(0)) && s.inked({300, 50}, 0, rgb(0xFFFFFF))));
  CHECK((s.inked({300, 150}, 0, rgb(0x333333)) && !s.inked({100, 150}, 0, rgb(0))));
  s.h.move({250, 20});
  CHECK(s.h.value("Plot") == "300, 150: 2 K");

  std::vector<std::uint8_t> cells(2000 * 1000);
  cells[702 * 2000 + 1203] = 9;
  s.show([&](Plot& p) { p.heat_map("", cells, 2000, options); });
  const auto& updates = s.h.output().frame.texture_updates;
  const auto sent = std::ranges::find(
      updates, PixelVec{400, 200}, [](const TextureUpdate& update) { return update.image.size; });
  REQUIRE(sent != updates.end());
  CHECK(sent->image.pixels[4 * ((199 - 702 / 5) * 400 + 1203 / 5)] == 255);
  CHECK(std::ranges::count(sent->image.pixels, 255) == 400 * 200 + 3);
  CHECK(s.h.frame().frame.texture_updates.empty());
}

TEST_CASE("with no version, a change to any sample shows in the next frame") {
  Values xs(100'000);
  Values ys(xs.size(), 1);
  for (std::size_t at = 0; at < xs.size(); ++at) xs[at] = static_cast<double>(at);
  AxisRange shown;
  Harness h([&](Ui& ui) { shown = line_plot(ui, "Plot", xs, ys).x; });
  ys[54'321] = 7;
  CHECK(h.frame().passes == 1);
  CHECK(h.value("Plot") == "1 to 7");
  xs[777] = -5;
  h.frame();
  CHECK(shown.low == -5);
}

TEST_CASE("while the view moves over a million samples, Y is fresh, and X's order is at rest") {
  Values xs(1'000'000);
  Values ys(xs.size(), 1);
  for (std::size_t at = 0; at < xs.size(); ++at) xs[at] = static_cast<double>(at);
  AxisView view;
  Harness h([&](Ui& ui) { line_plot(ui, "Plot", xs, ys, {.x_view = &view}); });
  ys[540'321] = 7;
  view.show({400'000, 600'000});
  h.frame();
  CHECK(h.value("Plot") == "1 to 7");

  SECTION("a stray X that is not drawn") {
    xs[100] = -5;
    view.pan(0.01);
    CHECK(h.frame().next_frame);
    h.frame();
    CHECK(view.data().low == -5);
  }
  SECTION("one that is drawn counts at once") {
    xs[540'321] = -5;
    view.pan(0.01);
    h.frame();
    CHECK(view.data().low == -5);
  }
  SECTION("so do many that are missing") {
    std::fill(xs.begin() + 450'000, xs.begin() + 550'000, missing);
    ys[560'000] = 3;
    ys[540'321] = 1;
    view.pan(0.01);
    h.frame();
    CHECK(h.value("Plot") == "1 to 3");
  }
  h.settle();
  CHECK_FALSE(h.output().next_frame);
}

TEST_CASE("appended samples are read once, and a window that slides is read anew") {
  std::deque<double> ys(200'000, 1);
  std::size_t reads = 0;
  AxisRange shown;
  Harness h([&](Ui& ui) {
    const auto read = [&](std::size_t at) { return ++reads, ys[at]; };
    shown = plot(ui, "Plot", {.x = {.follow = 100}}, [&](Plot& p) {
              p.line("", {ys.size(), read}, {.append_only = true});
            }).x;
  });
  reads = 0;
  ys.push_back(4);
  CHECK(h.frame().passes == 1);
  CHECK(reads < 1000);
  CHECK(shown == AxisRange{199'900, 200'000});
  CHECK(h.value("Plot") == "1 to 4");
  ys.pop_front();
  ys.push_back(6);
  h.frame();
  CHECK(h.value("Plot") == "1 to 6");
}

TEST_CASE("live series in locals take one pass a frame, and allocate nothing") {
  int frame = 0;
  Harness h([&](Ui& ui) {
    plot(ui, "Plot", [&](Plot& p) {
      for (const double level : {0, 5}) {
        std::array<double, 5000> ys{};
        for (std::size_t at = 0; at < ys.size(); ++at) ys[at] = level + static_cast<double>(at % 3);
        p.line(level > 0 ? "High" : "Low", Samples::evenly(ys.size(), frame), ys, {.fill = true});
      }
      p.heat_map("", {64, [](std::size_t at) { return at; }}, 8, {.x = {100, 900}});
    });
  });
  for (; frame < 10; ++frame) CHECK(h.frame().passes == 1);
  const std::size_t before = allocation_count();
  h.frame();
  CHECK(allocation_count() == before);
}

TEST_CASE("data that differs in every pass does not keep a frame going") {
  std::mt19937 random(1);
  AxisView view;
  Harness h([&](Ui& ui) {
    for (const char* name : {"A", "B"}) {
      Values ys(9000 + random() % 1000);
      for (double& y : ys) y = static_cast<double>(random() % 100);
      line_plot(ui, name, {{.values = ys}}, {.key = name, .x_view = &view});
    }
  });
  h.hover("A");
  CHECK(h.frame().passes <= 6);
}

TEST_CASE("mismatched data and options that would be ignored give a diagnostic") {
  AxisView view;
  Harness h(
      [&](Ui& ui) {
        line_plot(ui, "Short", Values{1, 2, 3}, Values{4, 5});
        plot(ui, "Ragged", [](Plot& p) { p.heat_map("", Values{1, 2, 3}, 2); });
        plot(ui, "Twice", {.x = {.scale = AxisScale::Log}, .x_view = &view}, [](Plot&) {});
      },
      {.collect_diagnostics = true});
  std::string messages;
  for (const Diagnostic& diagnostic : h.take_diagnostics()) messages += diagnostic.message;
  for (const char* part : {"differ in number", "whole number of rows", "set its options there"}) {
    CHECK(contains(messages, part));
  }
  CHECK(h.value("Short") == "4 to 5");
}

TEST_CASE("the series' colours stand out from each theme and from each other") {
  for (const Theme& theme : {dark_theme(), light_theme(), high_contrast_theme()}) {
    for (std::size_t at = 0; at < 8; ++at) {
      const Color color = series_color(theme, at);
      CHECK(testing::contrast_ratio(color, theme.tab_strip) >= 3);
      for (std::size_t before = 0; before < at; ++before) {
        const Color other = series_color(theme, before);
        CAPTURE(at, before);
        CHECK(std::hypot(color.r - other.r, color.g - other.g, color.b - other.b) > 70);
      }
    }
  }
}

}  // namespace
}  // namespace zui::test
