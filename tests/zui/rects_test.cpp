#include <cmath>
#include <limits>
#include <random>

#include "fixture.hpp"

namespace zui::test {
namespace {

constexpr Color red = rgb(0xFF0000);
constexpr Rect window{0, 0, 400, 300};

struct Drawing {
  std::vector<ColoredRect> rects;
  Rect clip = window;
  Vec2 offset{};
  float scale = 1;
  bool disabled = false;

  Rect moved(const Rect& rect) const {
    return {rect.x + offset.x, rect.y + offset.y, rect.width, rect.height};
  }
};

using Draw = void (*)(Painter&, const Drawing&);

void in_bulk(Painter& painter, const Drawing& drawing) {
  painter.fill_rects(drawing.rects, drawing.offset);
}

void in_the_first_color(Painter& painter, const Drawing& drawing) {
  std::vector<Rect> rects;
  rects.reserve(drawing.rects.size());
  for (const ColoredRect& item : drawing.rects) rects.push_back(item.rect);
  painter.fill_rects(rects, drawing.rects.front().color, drawing.offset);
}

void one_by_one(Painter& painter, const Drawing& drawing) {
  for (const auto& [rect, color] : drawing.rects) painter.fill(drawing.moved(rect), color);
}

void with_no_radius(Painter& painter, const Drawing& drawing) {
  for (const auto& [rect, color] : drawing.rects) painter.fill(drawing.moved(rect), color, 0);
}

/// The quads of a first frame, whose list grows, and of a third, which reuses it. They must agree.
std::vector<Quad> quads_of(const Drawing& drawing, Draw draw) {
  const auto body = [&](Ui& ui) {
    box(ui, {.width = grow(), .height = grow(), .disabled = drawing.disabled}, [&] {
      paint(
          ui,
          [](Painter& painter, const auto& job) {
            painter.clip(job.first.clip, [&] { job.second(painter, job.first); });
          },
          std::pair(drawing, draw));
    });
  };
  Context context;
  const FrameInput input{.size = (window.size() * drawing.scale).as<int>(), .scale = drawing.scale};
  std::vector<Quad> first = context.run_frame(input, body).frame.ui.quads;
  context.run_frame(input, body);
  CHECK((context.run_frame(input, body).frame.ui.quads == first));
  return first;
}

/// Each edge goes to the nearest pixel, and then into the clip.
std::vector<Quad> expected_quads(const Drawing& drawing) {
  const auto edges = [&](const Rect& rect) {
    std::array<double, 4> snapped{};
    std::ranges::transform(
        std::array{rect.x, rect.y, rect.right(), rect.bottom()}, snapped.begin(), [&](float edge) {
          return std::isnan(edge) ? -1e9 : std::floor(edge * drawing.scale + 0.5F);
        });
    return snapped;
  };
  std::vector<Quad> quads;
  for (auto [rect, color] : drawing.rects) {
    auto [left, top, right, bottom] = edges(drawing.moved(rect));
    for (const auto& limit : {edges(window), edges(drawing.clip)}) {
      left = std::max(left, limit[0]);
      top = std::max(top, limit[1]);
      right = std::min(right, limit[2]);
      bottom = std::min(bottom, limit[3]);
    }
    if (color.a == 0 || right <= left || bottom <= top) continue;
    if (drawing.disabled) color.a = static_cast<std::uint8_t>(color.a * 108 / 256);
    const auto [x, y, width, height] =
        Rectd{left, top, right - left, bottom - top}.as<std::uint16_t>();
    quads.push_back({x, y, width, height, color, Quad::box(0, 0)});
  }
  return quads;
}

Drawing random_drawing(unsigned seed) {
  std::mt19937 random(seed);
  // In eighths, so that many edges fall halfway between two pixels.
  const auto between = [&](int low, int high) {
    return static_cast<float>(std::uniform_int_distribution(8 * low, 8 * high)(random)) / 8;
  };
  const auto or_odd = [&](float usual) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr std::array odd{
        0.0F,  0.1F,    7e4F,     -7e4F,     3e9F,
        -3e9F, 0.4999F, infinity, -infinity, std::numeric_limits<float>::quiet_NaN()};
    return random() % 20 == 0 ? odd[random() % odd.size()] : usual;
  };
  Drawing drawing{
      .rects = std::vector<ColoredRect>(1 + random() % 2500),
      .clip = {between(-50, 200), between(-50, 150), between(-20, 500), between(-20, 400)},
      .offset = {between(-40, 40), between(-40, 40)},
      .scale = std::array{1.0F, 1.25F, 1.5F, 2.0F, 0.75F}[seed % 5],
      .disabled = seed % 3 == 0};
  for (auto& [rect, color] : drawing.rects) {
    rect = {or_odd(between(-50, 450)), or_odd(between(-50, 350)), or_odd(between(-3, 40)),
            or_odd(between(-3, 40))};
    color = rgb(static_cast<std::uint32_t>(random() & 0xFFFFFFU));
    color.a = std::array<std::uint8_t, 5>{0, 1, 128, 255, 255}[random() % 5];
  }
  return drawing;
}

}  // namespace

TEST_CASE("rectangles snap to the nearest pixels and are cut at the clip") {
  const Draw draw = GENERATE(as<Draw>(), in_bulk, in_the_first_color, one_by_one, with_no_radius);
  const Drawing drawing{.rects = {{{0.2F, 0.25F, 10, 10}, red},
                                  {{-20, 30, 25, 100}, red},
                                  {{60, 0, 5, 5}, red},
                                  {{9, 9, -4, -4}, red}},
                        .clip = {0, 0, 50, 50},
                        .offset = {1, 2},
                        .scale = 2};
  CHECK((quads_of(drawing, draw) ==
         std::vector<Quad>{{2, 5, 20, 20, red, 0}, {0, 64, 12, 36, red, 0}}));
}

TEST_CASE("rectangles give the same quads in bulk and one by one") {
  std::size_t drawn = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Drawing drawing = random_drawing(seed);
    const std::vector<Quad> expected = expected_quads(drawing);
    drawn += expected.size();
    for (const Draw draw : {in_bulk, one_by_one, with_no_radius}) {
      CHECK((quads_of(drawing, draw) == expected));
    }
    for (ColoredRect& item : drawing.rects) item.color = drawing.rects.front().color;
    CHECK((quads_of(drawing, in_the_first_color) == expected_quads(drawing)));
  }
  CHECK(drawn > 5000);
}

TEST_CASE("rectangles in bulk keep their place among other drawing") {
  const Draw draw = [](Painter& painter, const Drawing& drawing) {
    painter.circle({5, 5}, 3, red);
    painter.fill_rects({});
    in_bulk(painter, drawing);
    painter.text({0, 0}, "A");
  };
  const std::vector<Quad> quads =
      quads_of({.rects = {{{0, 0, 4, 4}, red}, {{-9, 0, 4, 4}, red}}}, draw);
  REQUIRE(quads.size() == 3);
  CHECK(quads[0].kind() == Quad::Kind::Shape);
  CHECK(quads[1].kind() == Quad::Kind::Box);
  CHECK(quads[2].kind() == Quad::Kind::Glyph);
}

TEST_CASE("rectangles out of view take no room in the draw list") {
  const auto rects = std::make_shared<const std::vector<Rect>>(100'000, Rect{-9, 0, 4, 4});
  const Harness h([&](Ui& ui) {
    box(ui, {.width = 9, .height = 9}, [&] {
      paint(ui, [](Painter& painter, const auto& all) { painter.fill_rects(*all, red); }, rects);
    });
  });
  CHECK(h.output().frame.ui.quads.empty());
  CHECK(h.output().frame.ui.quads.capacity() < 5000);
}

}  // namespace zui::test
