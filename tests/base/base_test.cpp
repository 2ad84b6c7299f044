#include <cmath>

#include <zui/base/camera.hpp>
#include <zui/base/color.hpp>
#include <zui/base/function_ref.hpp>
#include <zui/base/trs.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

bool near(const glm::dvec3& a, const glm::dvec3& b) { return glm::distance(a, b) < 1e-12; }

TEST_CASE("a rectangle holds its left and top edges only") {
  const PixelRect rect{10, 20, 30, 40};
  CHECK(rect.contains({10, 20}));
  CHECK_FALSE(rect.contains({40, 30}));
  CHECK_FALSE(rect.contains({20, 60}));
  CHECK(rect.intersect({30, 0, 100, 25}) == PixelRect{30, 20, 10, 5});
  CHECK(rect.intersect({40, 20, 5, 5}).empty());
  CHECK(rect.inset(-2) == PixelRect{8, 18, 34, 44});
  CHECK(Rect{0, 0, NAN, 1}.empty());
}

TEST_CASE("colours mix by stored channel, and reach both ends exactly") {
  CHECK(rgb(0x123456) == Color{0x12, 0x34, 0x56, 255});
  CHECK(mix(rgb(0x000000), rgb(0xC86414), 0.5F) == rgb(0x64320A));
  CHECK(mix(rgb(0x010203), rgb(0xFDFEFF), 7) == rgb(0xFDFEFF));
  CHECK(Color{9, 8, 7, 200}.faded(0.25F) == Color{9, 8, 7, 50});
}

TEST_CASE("a point projects to the pixel whose ray passes through it") {
  // From 10 away with a half height of 0.5, a unit is 20 of the view's 200 pixels.
  const Rectd viewport{100, 50, 400, 200};
  Camera camera;
  CHECK(pixel_size(camera, viewport, 10) == Approx(0.05));
  const Vec2d seen = project(camera, viewport, {2, 1, 0}).value();
  CHECK(seen.x == Approx(340));
  CHECK(seen.y == Approx(130));
  CHECK(near(screen_ray(camera, viewport, {340, 130}).direction,
             glm::dvec3(2, 1, -10) / std::sqrt(105.0)));
  CHECK_FALSE(project(camera, viewport, {0, 0, 11}));

  camera.projection = Projection::Orthographic;
  camera.half_height = 5;
  CHECK(project(camera, viewport, {2, 1, 50}).value().x == Approx(340));
  const ScreenRay ray = screen_ray(camera, viewport, {340, 130});
  CHECK(near(ray.origin, {2, 1, 10}));
  CHECK(ray.two_sided);
}

TEST_CASE("a transform scales, then turns, then moves, and bounds follow it") {
  const double half = std::sqrt(0.5);
  const glm::dmat4 matrix = to_matrix({{10, 0, 0}, {half, 0, 0, half}, {2, 1, -1}});
  CHECK(near(matrix * glm::dvec4(1, 0, 3, 1), {10, 2, -3}));
  const Bounds bounds = transform_bounds(matrix, {{0, 0, 0}, {1, 3, 5}});
  CHECK(near(bounds.min, {7, 0, -5}));
  CHECK(near(bounds.max, {10, 2, 0}));
  CHECK(transform_bounds(matrix, {}).empty());
}

TEST_CASE("a FunctionRef calls the original and not a copy") {
  auto count = [total = 0](int step) mutable { return total += step; };
  const FunctionRef<int(int)> borrowed = count;
  CHECK(borrowed(2) == 2);
  CHECK(count(3) == 5);
}

}  // namespace
}  // namespace zui
