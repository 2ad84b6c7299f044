#include <numbers>
#include <random>

#include "fixture.hpp"

namespace zui::test {
namespace {

constexpr Color red = rgb(0xFF0000);
constexpr Color green = rgb(0x00FF00);
constexpr Color blue = rgb(0x0000FF);
constexpr Color grey = rgb(0x808080);
constexpr float pi = std::numbers::pi_v<float>;

// The area of white on black, in pixels.
double ink(const Image& image) {
  double sum = 0;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) sum += image.pixels[at] / 255.0;
  return sum;
}

double ink_of(Gpu& gpu, const Shape& shape) {
  Canvas canvas;
  canvas.shape(shape);
  return ink(gpu.shoot(canvas.frame));
}

TEST_CASE("boxes fill whole pixels, blend in order, and take corners and borders") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  Canvas canvas;
  canvas.frame.ui.background = rgb(0x102030);
  canvas.quad({2, 2, 10, 10}, red, Quad::box(0, 0));
  canvas.quad({8, 2, 10, 10}, {0, 0, 255, 128}, Quad::box(0, 0));
  canvas.quad({20, 20, 20, 20}, white, Quad::box(8 * 4, 0));
  canvas.quad({44, 20, 12, 12}, green, Quad::box(0, 2 * 4));
  const Image image = gpu.shoot(canvas.frame);

  CHECK(pixel(image, 1, 2) == rgb(0x102030));
  CHECK(pixel(image, 2, 2) == red);
  CHECK(pixel(image, 2, 12) == rgb(0x102030));
  CHECK_COLOR(pixel(image, 9, 5), rgb(0x7F0080));
  CHECK(pixel(image, 21, 21) == rgb(0x102030));
  CHECK(pixel(image, 30, 20) == white);
  CHECK(pixel(image, 45, 25) == green);
  CHECK(pixel(image, 46, 25) == rgb(0x102030));
}

TEST_CASE("each shape covers the area that geometry gives it") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  using Kind = Shape::Kind;
  const auto about = [](double area) { return Approx(area).epsilon(0.01); };
  CHECK(ink_of(gpu, {.a = {10.25F, 10, 40.75F, 30}}) == about(30.5 * 20));
  CHECK(ink_of(gpu, {.a = {8, 8, 56, 56}, .b = {20, 0, 0, 0}}) == about(48 * 48 - (4 - pi) * 100));
  CHECK(ink_of(gpu, {.a = {8, 8, 48, 48}, .b = {99, 99, 99, 99}, .stroke = 3}) ==
        about(pi * (20 * 20 - 17 * 17)));
  CHECK(ink_of(gpu, {.a = {10, 10, 40, 50}, .kind = Kind::Segment, .stroke = 4}) ==
        about(50 * 4 + pi * 4));
  CHECK(ink_of(gpu, {.a = {32, 32, 20}, .b = {1, pi / 2}, .kind = Kind::Arc, .stroke = 4}) ==
        about(pi * 10 * 4 + pi * 4));
  CHECK(ink_of(gpu, {.a = {32, 32, 20}, .b = {1, -1.5F * pi}, .kind = Kind::Arc}) ==
        about(0.75 * pi * 400));
  CHECK(ink_of(gpu, {.a = {32, 32, 20}, .b = {0, 2 * pi}, .kind = Kind::Arc}) == about(pi * 400));
  CHECK(ink_of(gpu, {.a = {5, 5, 55, 10}, .b = {15, 45}, .kind = Kind::Triangle}) == about(975));
}

TEST_CASE("corners, arcs, dashes, gradients and blurs lie where they are described") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  const auto draw = [&](const Shape& shape) {
    Canvas canvas;
    canvas.shape(shape);
    return gpu.shoot(canvas.frame);
  };
  const Image corner = draw({.a = {0, 0, 64, 64}, .b = {0, 16, 0, 0}});
  CHECK(pixel(corner, 62, 1) == black);
  for (const auto& [x, y] : {std::pair{1, 1}, {62, 62}, {1, 62}})
    CHECK(pixel(corner, x, y) == white);

  const Image sector = draw({.a = {32, 32, 20}, .b = {0, pi / 2}, .kind = Shape::Kind::Arc});
  CHECK(pixel(sector, 40, 40) == white);
  CHECK(pixel(sector, 40, 24) == black);

  const Image dashes =
      draw({.a = {4, 8, 60, 8}, .b = {6, 4}, .kind = Shape::Kind::Segment, .stroke = 2});
  for (int x = 4; x < 60; ++x) CHECK(pixel(dashes, x, 8) == ((x - 4) % 10 < 6 ? white : black));

  const Image ramp =
      draw({.a = {0, 0, 64, 64}, .gradient = {10.5F, 0, 50.5F, 0}, .end_color = red});
  CHECK(pixel(ramp, 3, 9) == white);
  CHECK_COLOR(pixel(ramp, 30, 9), rgb(0xFF8080));
  CHECK(pixel(ramp, 60, 9) == red);

  const Image shadow = draw({.a = {16.5F, 0, 64, 64}, .blur = 8});
  CHECK(pixel(shadow, 8, 32) == black);
  CHECK_COLOR(pixel(shadow, 16, 32), grey);
  CHECK(pixel(shadow, 24, 32) == white);
}

TEST_CASE("triangles that share a hard edge cover each pixel once") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  // The diagonal passes through pixel centres, and the two triangles run along it in opposite ways.
  Canvas canvas;
  const Color half{255, 255, 255, 128};
  canvas.shape({.a = {0, 0, 64, 64}, .b = {0, 64}, .kind = Shape::Kind::Triangle, .flags = 7},
               half);
  canvas.shape({.a = {64, 64, 0, 0}, .b = {64, 0}, .kind = Shape::Kind::Triangle, .flags = 7},
               half);
  CHECK(gpu.shoot(canvas.frame).pixels == solid({64, 64}, grey).pixels);
}

TEST_CASE("glyphs copy atlas texels one to a pixel, after the frame's patches") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  Canvas canvas;
  canvas.frame.ui.background = white;
  canvas.frame.texture_updates = {
      {.texture = TextureId::GlyphAtlas,
       .image = {{8, 8}, PixelFormat::Alpha8, std::vector<std::uint8_t>(64)}},
      {TextureId::GlyphAtlas,
       TextureUpdate::Kind::Patch,
       {3, 5},
       {{3, 1}, PixelFormat::Alpha8, {255, 0, 127}}},
      {.texture = TextureId::ColorGlyphAtlas, .image = image_of({2, 1}, {red, {0, 0, 255, 128}})}};
  canvas.quad({10, 20, 3, 1}, black, Quad::glyph(3, 5, false));
  canvas.quad({30, 20, 2, 1}, green, Quad::glyph(0, 0, true));
  const Image image = gpu.shoot(canvas.frame);
  CHECK(pixel(image, 10, 20) == black);
  CHECK(pixel(image, 11, 20) == white);
  CHECK_COLOR(pixel(image, 12, 20), grey);
  CHECK(pixel(image, 30, 20) == red);
  CHECK_COLOR(pixel(image, 31, 20), rgb(0x7F7FFF));
}

TEST_CASE("on hardware a batch is one draw call, whatever it mixes") {
  Gpu gpu(Guise::Hardware);
  if (!gpu) return;
  Canvas canvas;
  canvas.frame.texture_updates = {{.texture = texture_a, .image = solid({1, 1}, blue)}};
  canvas.quad({0, 0, 64, 64}, red, Quad::box(0, 0));
  canvas.shape({.a = {32, 32, 8}, .b = {0, 2 * pi}, .kind = Shape::Kind::Arc});
  canvas.quad({0, 60, 2, 2}, green, Quad::box(0, 0));
  canvas.image({0, 0, 8, 8}, texture_a);
  const Image image = gpu.shoot(canvas.frame);
  CHECK(pixel(image, 4, 4) == blue);
  CHECK(pixel(image, 32, 32) == white);
  CHECK(gpu.stats().draw_calls == 2);
}

TEST_CASE("quads of every kind lie over one another in the order given, in few draw calls") {
  Gpu gpu;
  if (!gpu) return;
  Gpu in_order(Guise::Hardware);
  Canvas canvas({250, 250});
  canvas.frame.texture_updates = {{.texture = texture_a, .image = solid({32, 32}, white)}};
  canvas.frame.ui.glyph_atlas = texture_a;
  std::mt19937 random(3);
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  for (std::uint32_t index = 0; index < 600; ++index) {
    const PixelRect rect{below(260), below(260), 1 + below(24), 1 + below(24)};
    const Rect box = rect.as<float>();
    const std::array data{Quad::box(0, 0), Quad::box(0, 8), Quad::glyph(0, 0, false),
                          Quad::shape(index)};
    canvas.quad(rect, rgb(static_cast<std::uint32_t>(below(1U << 24U))), data[random() % 4]);
    canvas.frame.ui.shapes.push_back(
        {.a = {box.x, box.y, box.right(), box.bottom()}, .blur = static_cast<float>(below(2))});
  }
  const Image image = gpu.shoot(canvas.frame);
  const Image expected = in_order.shoot(canvas.frame);
  CHECK(gpu.stats().draw_calls <= 4);
  int wrong = 0;
  for (int y = 0; y < 250; ++y) {
    for (int x = 0; x < 250; ++x) wrong += near(pixel(image, x, y), pixel(expected, x, y)) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("5,000 thumbnails come and go, and a freed one draws the placeholder") {
  Gpu gpu;
  if (!gpu) return;
  constexpr int per_frame = 500;
  const auto id_of = [](int number) { return static_cast<TextureId>(100 + number); };
  const auto color_of = [](int number) { return rgb(static_cast<std::uint32_t>(number) * 3001); };
  // The pool keeps the screenshot's image, so the baseline has one too.
  gpu.shoot(Canvas({per_frame, 2}).frame);
  const std::uint64_t memory_before = gpu.stats().memory_used;

  // Each frame frees what the one before drew, without waiting for it.
  for (int first = 0; first <= 5000; first += per_frame) {
    Canvas canvas({per_frame, 2});
    for (int number = first; number < first + per_frame; ++number) {
      if (first < 5000) {
        canvas.frame.texture_updates.push_back(
            {.texture = id_of(number), .image = solid({2, 2}, color_of(number))});
        canvas.image({number - first, 0, 1, 1}, id_of(number));
      }
      canvas.frame.texture_updates.push_back(
          {id_of(number - per_frame), TextureUpdate::Kind::Free});
    }
    canvas.image({0, 1, 64, 1}, id_of(first - 1));
    canvas.frame.screenshots = {static_cast<RequestId>(first)};
    REQUIRE(gpu.presenter().draw(canvas.frame));
  }
  const std::vector<Screenshot> shots = gpu.run({}).screenshots;
  REQUIRE(shots.size() == 11);
  for (const Screenshot& shot : std::vector(shots.begin(), shots.end() - 1)) {
    CHECK(pixel(shot.image, 499, 0) == color_of(static_cast<int>(shot.id) + 499));
    CHECK_COLOR(pixel(shot.image, 4, 1), rgb(0x606060), 16);
  }
  gpu.run({});
  CHECK(gpu.stats().memory_used == memory_before);
}

TEST_CASE("what cannot be drawn is named, and the rest of the frame still is") {
  Gpu gpu;
  if (!gpu) return;
  Canvas canvas;
  canvas.frame.texture_updates = {
      {.texture = texture_a, .image = solid({2, 2}, blue)},
      {texture_a, TextureUpdate::Kind::Patch, {1, 1}, solid({2, 2}, red)},
      {.texture = texture_b, .image = {.size = {4, 4}, .pixels = {1, 2, 3}}},
      {.texture = texture_b, .image = solid({70'000, 1}, red)}};
  canvas.frame.views = {{.texture = TextureId{7}, .size = {70'000, 10}},
                        {.texture = TextureId{8}, .size = {0, -3}},
                        {.texture = TextureId{9}, .size = {4, 4}, .scale = 0}};
  canvas.image({0, 0, 2, 2}, texture_a);
  canvas.frame.ui.batches.push_back({.first_quad = 5, .quad_count = 1000});
  CHECK(pixel(gpu.shoot(canvas.frame), 1, 1) == blue);

  const std::vector<std::string> warnings = gpu.recorder().take_warnings();
  REQUIRE(warnings.size() == 5);
  CHECK(contains(warnings[0], "lies outside"));
  CHECK(contains(warnings[1], "3 bytes, not 64"));
  CHECK(contains(warnings[2], "70000 x 1 pixels"));
  CHECK(contains(warnings[3], "scene view of 70000 x 10"));
  CHECK(contains(warnings[4], "its scale"));
  CHECK(gpu.shoot(Frame{}).pixels.empty());
}

}  // namespace
}  // namespace zui::test
