#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "render_data/rasteriser.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace zui::test {
namespace {

using Kind = Shape::Kind;
constexpr Color white = rgb(0xFFFFFF);
constexpr TextureId photo = TextureId::FirstFree;
constexpr double level = 1.0 / 255;

double distance_to_segment(Vec2d p, Vec2d from, Vec2d to) {
  const Vec2d run = to - from;
  p = p - from;
  const double t =
      std::clamp((p.x * run.x + p.y * run.y) / (run.x * run.x + run.y * run.y), 0.0, 1.0);
  return std::hypot(p.x - run.x * t, p.y - run.y * t);
}

double saturate(double x) { return std::clamp(x, 0.0, 1.0); }

Image alpha_image(PixelVec size, std::vector<std::uint8_t> pixels) {
  return {size, PixelFormat::Alpha8, std::move(pixels)};
}

struct Sheet {
  Frame frame{.ui = {.size = {48, 40}}};
  Tessellator tessellator;
  Rasteriser picture;

  void quad(const PixelRect& rect, Color color, std::uint32_t data, TextureId image = {}) {
    DrawList& ui = frame.ui;
    ui.batches.push_back({static_cast<std::uint32_t>(ui.quads.size()), 1, image});
    const auto [x, y, width, height] = rect.as<std::uint16_t>();
    ui.quads.push_back({x, y, width, height, color, data});
  }
  void shape(const Shape& shape, Color color = white, TextureId image = {}) {
    quad({0, 0, frame.ui.size.x, frame.ui.size.y}, color,
         Quad::shape(static_cast<std::uint32_t>(frame.ui.shapes.size())), image);
    frame.ui.shapes.push_back(shape);
  }
  void image(TextureId texture, float radius = 0) {
    shape({.a = {0, 0, 40, 40}, .b = {0, 0, 1, 1}, .kind = Kind::Image, .stroke = radius}, white,
          texture);
  }
  void clear() { frame.ui = {.size = frame.ui.size}; }

  const TriangleFrame& tessellate() {
    const TriangleFrame& triangles = tessellator.tessellate(frame);
    frame.texture_updates.clear();
    return triangles;
  }
  const TriangleFrame& draw() {
    const TriangleFrame& triangles = tessellate();
    picture.draw(triangles);
    return triangles;
  }
  /// Draws, and returns the largest difference from the alpha that each pixel's centre should have.
  template <class Expected>
  double error(Expected expected) {
    draw();
    double largest = 0;
    for (int y = 0; y < frame.ui.size.y; ++y) {
      for (int x = 0; x < frame.ui.size.x; ++x) {
        largest =
            std::max(largest, std::abs(picture.alpha(x, y) - expected(Vec2d{x + 0.5, y + 0.5})));
      }
    }
    return largest;
  }
};

class Dice {
 public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() % 100000) / 100000;
  }
  float whole(float low, float high) { return std::floor(between(low, high + 1)); }

 private:
  std::mt19937 engine_{7};
};

TEST_CASE_METHOD(Sheet, "a plain box is two triangles, and boxes and text share one draw call") {
  quad({2, 3, 10, 20}, rgb(0x336699), Quad::box(0, 0));
  const TriangleList list = draw().lists[0];
  REQUIRE(list.vertices.size() == 4);
  CHECK(list.indices.size() == 6);
  CHECK(list.vertices[0].position == Vec2{2, 3});
  CHECK(list.vertices[2].position == Vec2{12, 23});
  CHECK(list.vertices[0].color == rgb(0x336699));
  CHECK(list.commands[0].scissor == PixelRect{0, 0, 48, 40});

  frame.texture_updates = {{.texture = TextureId::GlyphAtlas, .image = alpha_image({1, 1}, {255})}};
  quad({20, 3, 20, 20}, white, Quad::box(16, 4));
  quad({20, 30, 1, 1}, white, Quad::glyph(0, 0, false));
  shape({.a = {1, 1, 30, 9}, .kind = Kind::Segment, .stroke = 1});
  CHECK(draw().lists[0].commands.size() == 1);
}

TEST_CASE_METHOD(Sheet, "rounded boxes, borders and shadows follow their distance from the edge") {
  Dice dice;
  for (int round = 0; round < 60; ++round) {
    const float shift = round % 4 == 0 ? dice.between(0, 1) : 0;
    const Rect box{dice.whole(-8, 12) + shift, dice.whole(-8, 12), dice.whole(1, 50),
                   dice.whole(1, 40)};
    const float radius = std::min({dice.between(0, 14), box.width / 2, box.height / 2});
    const float stroke = round % 3 == 0 ? dice.between(0.5F, 6) : 0;
    const float blur = round % 5 == 0 ? dice.between(0.5F, 9) : 0;
    clear();
    shape({.a = {box.x, box.y, box.right(), box.bottom()},
           .b = {radius, radius, radius, radius},
           .stroke = stroke,
           .blur = blur});
    const auto edge = [&](double depth) {
      if (blur == 0) return saturate(0.5 + depth);
      const double t = saturate(0.5 + depth / blur / 2);
      return t * t * (3 - 2 * t);
    };
    const Rectd core = box.inset(radius).as<double>();
    CAPTURE(round);
    CHECK(error([&](Vec2d p) {
            const double x = std::max(core.x - p.x, p.x - core.right());
            const double y = std::max(core.y - p.y, p.y - core.bottom());
            const double depth = radius - (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y));
            return edge(depth) - (stroke > 0 ? edge(depth - stroke) : 0);
          }) < level);
  }
}

TEST_CASE_METHOD(Sheet,
                 "a line of any width has round caps and smooth sides, and needs no upload") {
  Dice dice;
  draw();
  for (int round = 0; round < 40; ++round) {
    const Vec2 from{dice.between(-10, 58), dice.between(-10, 50)};
    const Vec2 to =
        round % 8 == 0 ? Vec2{3e6F, -1e6F} : Vec2{dice.between(0, 48), dice.between(0, 40)};
    const float width = dice.between(0.2F, round % 2 == 0 ? 2.0F : 20.0F);
    clear();
    shape({.a = {from.x, from.y, to.x, to.y}, .kind = Kind::Segment, .stroke = width});
    CAPTURE(round);
    CHECK(tessellate().textures.empty());
    CHECK(error([&](Vec2d p) {
            const double distance = distance_to_segment(p, from.as<double>(), to.as<double>());
            return std::min<double>(saturate(0.5 + width / 2 - distance), width);
          }) < 3.5 * level);
  }
}

TEST_CASE_METHOD(Sheet, "a circle between pixels is round, and needs no upload") {
  draw();
  for (const float radius : {0.6F, 3.0F, 27.3F}) {
    clear();
    shape({.a = {20.3F - radius, 18.9F - radius, 20.3F + radius, 18.9F + radius},
           .b = {radius, radius, radius, radius}});
    CHECK(tessellate().textures.empty());
    CHECK(error([&](Vec2d p) {
            return saturate(0.5 + radius - std::hypot(p.x - 20.3, p.y - 18.9));
          }) < 2 * level);
  }
}

TEST_CASE_METHOD(Sheet, "dashes end where their offset says") {
  shape({.a = {4, 8, 44, 8}, .b = {6, 4, 2.5F}, .kind = Kind::Segment, .stroke = 2});
  draw();
  const std::array<double, 12> expected{1, 1, 1, 0.5, 0, 0, 0, 0.5, 1, 1, 1, 1};
  for (std::size_t at = 0; at < 36; ++at) {
    CHECK(picture.alpha(4 + static_cast<int>(at), 7) == Approx(expected[at % 10]).margin(level));
  }
}

TEST_CASE_METHOD(Sheet, "no pixel at a joint is drawn twice or left out, however sharp the turn") {
  Dice dice;
  frame.ui.size = {64, 16};
  const auto unit = [](Vec2 v) { return v * (1 / std::hypot(v.x, v.y)); };
  int faults = 0;
  for (int round = 0; round < 400; ++round) {
    // A spike, whose cut runs through many pixels, or an ordinary turn.
    const Vec2 joint{dice.between(56, 60), dice.between(6, 10)};
    const float spread = round % 4 == 0 ? 60 : 1.5F;
    const Vec2 from{dice.between(3, 20), joint.y + dice.between(0.1F, spread)};
    const Vec2 to{dice.between(3, 20), joint.y - dice.between(0.1F, spread)};
    const Vec2 cut = unit(unit(joint - from) + unit(to - joint));
    clear();
    shape({.a = {from.x, from.y, joint.x, joint.y},
           .b = {0, 0, cut.x, cut.y},
           .kind = Kind::Segment,
           .stroke = 3,
           .flags = 2},
          white.faded(0.5F));
    shape({.a = {joint.x, joint.y, to.x, to.y},
           .b = {cut.x, cut.y},
           .kind = Kind::Segment,
           .stroke = 3,
           .flags = 1},
          white.faded(0.5F));
    const double worst = error([&](Vec2d p) {
      const bool after = (p.x - joint.x) * cut.x + (p.y - joint.y) * cut.y >= 0;
      const double distance =
          distance_to_segment(p, joint.as<double>(), (after ? to : from).as<double>());
      // Past the shorter one's end, the two sides of the cut differ.
      return p.x < 21 ? picture.alpha(static_cast<int>(p.x), static_cast<int>(p.y))
                      : saturate(2 - distance) / 2;
    });
    faults += worst > 3 * level ? 1 : 0;
  }
  CHECK(faults == 0);
}

TEST_CASE_METHOD(Sheet, "a ring and a fan of triangles are exact") {
  shape({.a = {24.3F, 20.1F, 15},
         .b = {0, 2 * std::numbers::pi_v<float>},
         .kind = Kind::Arc,
         .stroke = 3});
  CHECK(error([](Vec2d p) {
          return saturate(2 - std::abs(std::hypot(p.x - 24.3, p.y - 20.1) - 15));
        }) < level);

  clear();
  shape({.a = {4, 4, 36, 4}, .b = {36, 36}, .kind = Kind::Triangle, .flags = 4}, white.faded(0.5F));
  shape({.a = {4, 4, 36, 36}, .b = {4, 36}, .kind = Kind::Triangle, .flags = 1}, white.faded(0.5F));
  CHECK(error([](Vec2d p) { return Rectd{4, 4, 32, 32}.contains(p) ? 0.5 : 0; }) < level);
}

TEST_CASE_METHOD(Sheet, "a translucent polygon shows no seam between its triangles") {
  Dice dice;
  int faults = 0;
  for (int round = 0; round < 150; ++round) {
    std::array<Vec2, 6> corners{};
    for (std::size_t at = 0; at < corners.size(); ++at) {
      const float angle =
          (static_cast<float>(at) + dice.between(-0.1F, 0.1F)) * std::numbers::pi_v<float> / 3;
      corners[at] = Vec2{24, 20} + Vec2{std::cos(angle), std::sin(angle)} * 20;
    }
    clear();
    for (std::size_t at = 2; at < corners.size(); ++at) {
      shape({.a = {corners[0].x, corners[0].y, corners[at - 1].x, corners[at - 1].y},
             .b = {corners[at].x, corners[at].y},
             .kind = Kind::Triangle,
             .flags = (at > 2 ? 1U : 0U) | (at < 5 ? 4U : 0U)},
            white.faded(0.5F));
    }
    draw();
    for (int at = 0; at < 48 * 40; ++at) {
      const double alpha = picture.alpha(at % 48, at / 48);
      const bool inside = std::hypot(at % 48 - 23.5, std::floor(at / 48.0) - 19.5) < 15.5;
      faults += alpha > 0.51 || (inside && alpha < 0.49) ? 1 : 0;
    }
  }
  CHECK(faults == 0);
}

TEST_CASE_METHOD(Sheet, "a gradient mixes premultiplied colours, and holds its ends") {
  frame.ui.size = {200, 40};
  shape({.a = {0, 0, 200, 40}, .gradient = {20, 0, 180, 0}, .end_color = {0, 0, 255, 51}},
        rgb(0xFF0000));
  draw();
  for (int x = 0; x < 200; ++x) {
    const double t = saturate((x + 0.5 - 20) / 160);
    CAPTURE(x);
    CHECK(picture.at(x, 20)[0] == Approx(1 - t).margin(1.5 * level));
    CHECK(picture.at(x, 20)[2] == Approx(0.2 * t).margin(1.5 * level));
  }
}

TEST_CASE_METHOD(Sheet, "light text is heavier than dark, and a glyph follows its atlas") {
  frame.texture_updates = {
      {.texture = TextureId::GlyphAtlas, .image = alpha_image({2, 1}, {128, 0})}};
  quad({0, 0, 1, 1}, rgb(0x000000), Quad::glyph(0, 0, false));
  quad({1, 0, 1, 1}, white, Quad::glyph(0, 0, false));
  draw();
  CHECK(picture.alpha(0, 0) == Approx(0.5).margin(level));
  CHECK(picture.alpha(1, 0) == Approx(0.5 + 0.35 / 4).margin(level));

  const auto patch = [&](std::vector<std::uint8_t> pixels) {
    frame.texture_updates = {{TextureId::GlyphAtlas,
                              TextureUpdate::Kind::Patch,
                              {},
                              alpha_image({2, 1}, std::move(pixels))}};
    return draw().textures.size();
  };
  CHECK(patch({128, 200}) == 0);
  CHECK(patch({51, 200}) > 0);
  CHECK(picture.alpha(0, 0) == Approx(0.2).margin(level));
}

TEST_CASE_METHOD(Sheet, "an image has no fringe from clear texels or from its opposite edge") {
  frame.texture_updates = {
      {.texture = photo,
       .image = {{3, 1}, PixelFormat::Rgba8, {255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 0}}}};
  image(photo, 8);
  draw();
  CHECK(picture.at(0, 20)[0] == Approx(1));
  CHECK(picture.alpha(39, 20) == Approx(0).margin(1e-4));
  CHECK(picture.alpha(26, 20) == Approx(0.5125).margin(level));
  CHECK(picture.at(26, 20)[1] == Approx(0).margin(1e-4));
  CHECK(picture.alpha(0, 0) == 0);
  CHECK(picture.alpha(2, 2) == Approx(8.5 - std::hypot(5.5, 5.5)).margin(level));
}

TEST_CASE_METHOD(Sheet, "an image is created, patched, replaced and destroyed as its texture is") {
  const auto update = [&](TextureUpdate::Kind kind, Image pixels, PixelVec offset = {}) {
    frame.texture_updates.push_back({photo, kind, offset, std::move(pixels)});
    draw();
  };
  image(photo);
  update(TextureUpdate::Kind::Replace, alpha_image({2, 1}, {255, 255}));
  CHECK(picture.alpha(39, 0) == Approx(1));
  update(TextureUpdate::Kind::Patch, alpha_image({1, 1}, {51}), {1, 0});
  CHECK(picture.alpha(39, 0) == Approx(0.2));
  update(TextureUpdate::Kind::Replace, alpha_image({1, 1}, {102}));
  CHECK(picture.alpha(39, 0) == Approx(0.4));

  picture.textures.clear();
  tessellator.forget_textures();
  draw();
  CHECK(picture.alpha(39, 0) == Approx(0.4));

  update(TextureUpdate::Kind::Free, {});
  CHECK_FALSE(picture.textures.contains(photo));
  CHECK(picture.at(2, 2)[0] == Approx(0x70 * level));
  CHECK(picture.at(7, 2)[0] == Approx(0x50 * level));
  CHECK(tessellator.take_warnings().empty());
}

TEST_CASE_METHOD(Sheet,
                 "a scene view is a chequerboard and one warning, unless the host draws it") {
  frame.views = {{.texture = photo}};
  image(photo);
  draw();
  CHECK(picture.at(2, 2)[0] == Approx(0x70 * level));
  CHECK(contains(tessellator.take_warnings().at(0), "scene view"));
  draw();
  CHECK(tessellator.take_warnings().empty());

  tessellator.set_host_texture(photo);
  picture.textures[photo] = {{1, 1}, PixelFormat::Rgba8, {0, 255, 0, 255}};
  CHECK(draw().textures.empty());
  CHECK(picture.at(2, 2)[1] == Approx(1));
  frame.texture_updates = {{photo, TextureUpdate::Kind::Free}};
  draw();
  CHECK(picture.textures.contains(photo));
  CHECK(picture.at(2, 2)[0] == Approx(0x70 * level));
}

TEST_CASE("contexts in different slots never share a texture's ID") {
  Sheet first;
  Sheet second;
  second.frame.ui.glyph_atlas = TextureId{1U << 24U | 1U};
  first.image(photo);
  second.image(photo);
  first.draw();
  first.picture.draw(second.tessellate());
  CHECK(first.picture.textures.size() == 4);
}

TEST_CASE_METHOD(Sheet, "more vertices than 16 bits can index go into further lists") {
  frame.ui.size = {200, 100};
  const auto alpha = [](int at) { return static_cast<std::uint8_t>(1 + at % 251); };
  for (int at = 0; at < 20000; ++at)
    quad({at % 200, at / 200, 1, 1}, {0, 0, 0, alpha(at)}, Quad::box(0, 0));
  CHECK(tessellator.tessellate(frame).lists.size() == 2);
  tessellator.forget_textures();
  CHECK(error([&](Vec2d p) {
          return alpha(static_cast<int>(p.y) * 200 + static_cast<int>(p.x)) * level;
        }) < 1e-6);
}

TEST_CASE_METHOD(Sheet, "a steady frame allocates and uploads nothing") {
  frame.texture_updates = {{.texture = TextureId::GlyphAtlas, .image = alpha_image({1, 1}, {255})},
                           {.texture = photo, .image = alpha_image({1, 1}, {255})}};
  quad({0, 0, 30, 30}, white, Quad::box(16, 4));
  quad({0, 0, 1, 1}, white, Quad::glyph(0, 0, false));
  image(photo, 6);
  for (const Kind kind : {Kind::Box, Kind::Segment, Kind::Arc, Kind::Triangle}) {
    shape({.a = {4.5F, 4, 30, 60}, .b = {1, 2, 3, 4}, .kind = kind, .stroke = 2});
  }
  draw();
  const std::size_t before = allocation_count();
  const bool uploads = !tessellate().textures.empty();
  const std::size_t after = allocation_count();
  CHECK(after == before);
  CHECK_FALSE(uploads);
}

TEST_CASE_METHOD(Sheet,
                 "the atlas stays small while sizes animate, and shrinks after a busy frame") {
  const auto circles = [&](int count, int step) {
    clear();
    for (int at = 0; at < count; ++at) {
      const float radius = 40 + static_cast<float>(step * count + at) / 256;
      shape({.a = {-70, -70, 40, 36}, .b = {radius, radius, radius, radius}});
    }
    picture.apply(tessellate());
    return picture.textures.size();
  };
  std::size_t most = 0;
  for (int step = 0; step < 60; ++step) most = std::max(most, circles(16, step));
  CHECK(most == 2);
  CHECK(circles(700, 0) == 3);
  CHECK_FALSE(tessellate().textures.empty());
  CHECK(tessellate().textures.empty());
  tessellator.forget_textures();
  picture.textures.clear();
  for (int step = 0; step < 70; ++step) circles(1, 0);
  CHECK(picture.textures.size() == 1);
  CHECK(error([](Vec2d p) { return saturate(40.5 - std::hypot(p.x, p.y + 4)); }) < level);
}

TEST_CASE_METHOD(Sheet, "bad updates are named, and bad shapes do no harm") {
  const auto warning = [&](const TextureUpdate& update) {
    frame.texture_updates = {update};
    draw();
    return tessellator.take_warnings().at(0);
  };
  CHECK(contains(warning({.texture = photo, .image = alpha_image({2, 2}, {1})}), "1 bytes, not 4"));
  const TextureUpdate patch{photo, TextureUpdate::Kind::Patch, {1, 0}, alpha_image({1, 1}, {1})};
  CHECK(contains(warning(patch), "no such image"));
  frame.texture_updates = {{.texture = photo, .image = alpha_image({1, 1}, {1})}};
  draw();
  CHECK(contains(warning(patch), "outside"));
  quad({0, 0, 4, 4}, white, Quad::glyph(0, 0, false));
  CHECK(contains(warning({.texture = photo, .image = alpha_image({1, 1}, {1})}), "skipped"));

  Dice dice;
  const std::array odd{0.0F,
                       -3.0F,
                       1e-9F,
                       0.4F,
                       7.0F,
                       31.0F,
                       3e3F,
                       1e12F,
                       -3e38F,
                       3e38F,
                       std::numeric_limits<float>::quiet_NaN()};
  const auto number = [&] {
    return odd[static_cast<std::size_t>(dice.whole(0, dice.whole(0, 3) == 0 ? 10 : 6))];
  };
  frame.ui.size = {12, 10};
  for (int round = 0; round < 3000; ++round) {
    clear();
    shape({.a = {number(), number(), number(), number()},
           .b = {number(), number(), number(), number()},
           .gradient = {round % 7 == 0 ? number() : 0},
           .kind = static_cast<Kind>(round % 6),
           .stroke = number(),
           .blur = number(),
           .flags = static_cast<std::uint32_t>(dice.whole(0, 3))},
          white, photo);
    quad({8, 8, 30000, 30000}, white, round % 2 == 0 ? Quad::shape(9) : Quad::box(0x7FFF, 0x7FFF));
    frame.ui.batches.push_back({1, 99});
    CAPTURE(round);
    REQUIRE_NOTHROW(draw());
  }
}

}  // namespace
}  // namespace zui::test
