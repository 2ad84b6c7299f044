#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <set>

#include <zui/render/presenter.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr Color veil{255, 255, 255, 128};

using Drawing = std::function<void(Painter&)>;

Frame frame_with(const Drawing& drawing, Vec2d size = {200, 200}, float scale = 1) {
  const auto body = [&](Ui& u) {
    paint(u, [](Painter& painter, const Drawing& draw) { draw(painter); }, drawing);
  };
  const Harness ui(body, {.size = size, .scale = scale, .context = {.theme = {.window = rgb(0)}}});
  return {.ui = ui.output().frame.ui};
}

/// What the GPU makes of a drawing in `veil` on black. One layer of it reads as 128.
struct Easel {
  Easel() {
    const char* name = std::getenv("ZUI_TEST_GPU");
    auto made = render::Device::create({.gpu = name != nullptr ? name : "lavapipe"});
    if (made) {
      device.emplace(std::move(*made));
    } else {
      skip(made.error().message);
    }
  }

  void draw(const Drawing& drawing, float scale = 1) {
    Frame frame = frame_with(drawing, {200, 200}, scale);
    frame.screenshots = {RequestId{1}};
    auto presenter = render::Presenter::create(device.value()).value();
    REQUIRE(presenter.draw(frame).and_then([&] { return presenter.finish(); }));
    image = presenter.take_results().screenshots.at(0).image;
  }
  int at(int x, int y) const {
    return image.pixels.at(static_cast<std::size_t>(y * image.size.x + x) * 4);
  }
  double area() const {
    double sum = 0;
    for (std::size_t n = 0; n < image.pixels.size(); n += 4) sum += image.pixels[n] / 128.0;
    return sum;
  }
  /// The worst difference from a stroke of that width, given each point's distance from its middle.
  double error(float width, const std::function<float(Vec2)>& distance) const {
    double worst = 0;
    for (int n = 0; n < 200 * 200; ++n) {
      const Vec2 centre = PixelVec{n % 200, n / 200}.as<float>() + Vec2{0.5F, 0.5F};
      const float expected = 128 * std::clamp(0.5F + width / 2 - distance(centre), 0.0F, 1.0F);
      worst =
          std::max<double>(worst, std::abs(expected - static_cast<float>(at(n % 200, n / 200))));
    }
    return worst;
  }

  std::optional<render::Device> device;
  Image image;
};

float distance_to(std::span<const Vec2> line, Vec2 point) {
  float nearest = std::numeric_limits<float>::infinity();
  for (std::size_t n = 1; n < line.size(); ++n) {
    const Vec2 run = line[n] - line[n - 1];
    const Vec2 to = point - line[n - 1];
    const float t = (to.x * run.x + to.y * run.y) / (run.x * run.x + run.y * run.y);
    const Vec2 off = to - run * std::clamp(t, 0.0F, 1.0F);
    nearest = std::min(nearest, std::hypot(off.x, off.y));
  }
  return nearest;
}

}  // namespace

TEST_CASE_METHOD(Easel, "a translucent stroke is blended once, with no gap at a joint") {
  if (!device) return;
  const std::vector<Vec2> zigzag{{10.5F, 180.5F},  {40.5F, 20.5F},  {60.5F, 150.5F},
                                 {100.5F, 150.5F}, {100.5F, 60.5F}, {130.2F, 40.7F},
                                 {190, 170}};
  for (const float width : {1.0F, 3.0F, 12.0F}) {
    draw([&](Painter& p) { p.polyline(zigzag, {veil, width}); });
    CHECK(error(width, [&](Vec2 point) { return distance_to(zigzag, point); }) <= 1.5);
  }

  // A tenth of a pixel from the true curve is 13 levels.
  draw([](Painter& p) {
    p.stroke(Path().arc({100, 100}, 70, 0, 2 * half_turn).close(), {veil, 9});
  });
  CHECK(error(9, [](Vec2 v) { return std::abs(std::hypot(v.x - 100, v.y - 100) - 70); }) <= 14);

  std::vector<Vec2> wire;
  for (int n = 0; n <= 100; ++n) {
    const float t = static_cast<float>(n) / 100;
    wire.push_back(
        {20 + 360 * t - 600 * t * t + 400 * t * t * t, 30 + 420 * t * t - 280 * t * t * t});
  }
  draw([](Painter& p) { p.curve({20, 30}, {140, 30}, {60, 170}, {180, 170}, {veil, 4}); });
  CHECK(error(4, [&](Vec2 point) { return distance_to(wire, point); }) <= 14);
}

TEST_CASE_METHOD(Easel, "dashes run on through a joint, and a point that is no number is a gap") {
  if (!device) return;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  draw([&](Painter& p) {
    p.polyline(std::vector<Vec2>{{10, 20}, {25, 20}, {100, 20}}, {veil, 2, 10});
    p.polyline(std::vector<Vec2>{{10, 50}, {30, 50}, {nan, 50}, {60, 50}, {60, 50}, {90, 50}},
               {veil, 2});
  });
  CHECK(std::vector{at(15, 20), at(27, 20), at(32, 20), at(45, 20)} == std::vector{128, 0, 128, 0});
  CHECK(std::vector{at(20, 50), at(45, 50), at(60, 50), at(75, 50)} ==
        std::vector{128, 0, 128, 128});
}

TEST_CASE_METHOD(Easel, "a filled path has its true area, its holes and no seams") {
  if (!device) return;
  Path ring;
  ring.arc({}, 80, 0, 2 * half_turn).close().arc({}, 30, 0, 2 * half_turn).close();
  draw([&](Painter& p) { p.fill(ring, veil, {{100, 100}}); }, 1.5F);
  CHECK(area() == Approx(half_turn * (80 * 80 - 30 * 30) * 2.25).epsilon(0.002));
  CHECK(at(150, 150) == 0);
  draw([&](Painter& p) { p.fill(ring, veil, {{100, 100}, 0.5F}, FillRule::NonZero); });
  CHECK(area() == Approx(half_turn * 40 * 40).epsilon(0.004));

  // An arrowhead: a triangle 160 wide and high, less one 60 high.
  const Path arrow =
      Path().move_to({100, 20}).line_to({180, 180}).line_to({100, 120}).line_to({20, 180});
  draw([&](Painter& p) { p.fill(arrow, veil); });
  CHECK(area() == Approx(80 * 160 - 80 * 60).epsilon(0.001));
  std::set<int> inside;
  for (int n = 0; n < 40 * 40; ++n) inside.insert(at(80 + n % 40, 75 + n / 40));
  CHECK(inside == std::set{128});
  // Its side runs through this pixel from a corner to the middle of the bottom edge.
  CHECK(at(110, 40) == 32);

  draw([&](Painter& p) { p.clip({100, 0, 50, 100}, [&] { p.fill(arrow, veil); }); });
  CHECK(area() == Approx(40 * 80 / 2).epsilon(0.001));
}

TEST_CASE("the work of a line or a fill follows its outline, however far it reaches") {
  const auto covered = [](const Drawing& drawing) {
    const Frame frame = frame_with(drawing, {2000, 2000});
    int pixels = 0;
    for (const Quad& quad : frame.ui.quads) pixels += quad.width * quad.height;
    return std::pair(pixels, frame.ui.quads.size());
  };
  for (const float end : {2000.0F, 1e6F}) {
    const auto [pixels, quads] =
        covered([&](Painter& p) { p.line({-end, -end}, {end, end}, {veil}); });
    CHECK(pixels > 2000);
    CHECK(pixels < 2000 * 40);
    CHECK(quads < 100);
  }
  const Path huge = Path().move_to({-1e30F, -1e30F}).line_to({1e30F, -1e30F}).line_to({0, 1e30F});
  CHECK(covered([&](Painter& p) { p.fill(huge, veil); }) ==
        std::pair(4'000'000, std::size_t{2000}));
}

}  // namespace zui::test
