#include <cmath>
#include <numbers>

#include "render_gl/context.hpp"
#include "render_gl/sketch.hpp"

namespace zui::test {
namespace {

using render_gl::Renderer;

/// Runs `body` on desktop OpenGL and on ES, with the shaders for a CPU and with those for a GPU.
template <class Body>
void on_each_device(Body body) {
  for (const GlProfile profile : {GlProfile::Core, GlProfile::Es}) {
    const GlContext context(profile);
    if (!context) return;
    for (const bool as_hardware : {false, true}) {
      CAPTURE(name_of(profile), as_hardware);
      Renderer renderer = context.renderer(as_hardware);
      body(renderer);
      CHECK(renderer.take_warnings().empty());
      CHECK(renderer.take_errors().empty());
    }
  }
}

Image shoot(Renderer& renderer, const Sketch& sketch) {
  renderer.update(sketch.frame.texture_updates);
  return renderer.screenshot(sketch.frame.ui).value();
}

GLuint host_texture(GLenum format, const Image& image) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), image.size.x, image.size.y, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, image.pixels.data());
  return texture;
}

/// How many pixels within `radius` of `centre` are not half white.
int faults_around(const Image& image, Vec2 centre, float radius) {
  int faults = 0;
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const Vec2 from = PixelVec{x, y}.as<float>() + Vec2{0.5F, 0.5F} - centre;
      if (std::hypot(from.x, from.y) < radius && color_at(image, x, y) != 0x808080) ++faults;
    }
  }
  return faults;
}

constexpr Color half_white{255, 255, 255, 128};

TEST_CASE("the UI is drawn over the host's picture, the right way up") {
  on_each_device([](Renderer& renderer) {
    Sketch sketch;
    sketch.quad({2, 3, 10, 5}, rgb(0xFF8000));
    sketch.quad({20, 3, 10, 5}, half_white);
    sketch.upload(TextureId::GlyphAtlas, {{1, 2}, PixelFormat::Alpha8, {255, 0}});
    sketch.upload(TextureId::ColorGlyphAtlas, image_of({1, 2}, {rgb(0x102030), rgb(0x405060)}));
    sketch.quad({40, 10, 1, 2}, white, Quad::glyph(0, 0, false));
    sketch.quad({50, 10, 1, 2}, white, Quad::glyph(0, 0, true));
    const GlFramebuffer target(sketch.frame.ui.size);
    target.clear(rgb(0x0000FF));
    REQUIRE(renderer.draw(sketch.frame));
    const Image image = target.read();
    CHECK(color_at(image, 2, 3) == 0xFF8000);
    CHECK(color_at(image, 11, 7) == 0xFF8000);
    CHECK(color_at(image, 11, 8) == 0x0000FF);
    CHECK(color_at(image, 2, 2) == 0x0000FF);
    CHECK(color_at(image, 20, 3) == 0x8080FF);
    CHECK(color_at(image, 40, 10) == 0xFFFFFF);
    CHECK(color_at(image, 40, 11) == 0x0000FF);
    CHECK(color_at(image, 50, 10) == 0x102030);
    CHECK(color_at(image, 50, 11) == 0x405060);
  });
}

TEST_CASE("a fan of triangles has no seam and no doubled pixel") {
  on_each_device([](Renderer& renderer) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit(0, 1);
    for (int round = 0; round < 60; ++round) {
      // Half of the fans have edges that run through pixels' centres, where rounding decides.
      const bool on_centres = round % 2 == 0;
      const Vec2 centre = on_centres ? Vec2{48.5F, 48.5F} : Vec2{48 + unit(random), 48.3F};
      const std::array<Vec2, 8> steps{
          {{3, 1}, {1, 1}, {-1, 3}, {-3, 2}, {-3, -1}, {-1, -1}, {1, -3}, {3, -2}}};
      std::vector<Vec2> rim;
      rim.reserve(steps.size());
      for (const Vec2 step : steps) rim.push_back(centre + step * (45 + unit(random) * 50));
      Sketch sketch({96, 96});
      for (std::size_t index = 0; index < rim.size(); ++index) {
        std::array corners{centre, rim[index], rim[(index + 1) % rim.size()]};
        std::ranges::shuffle(corners, random);
        const auto [a, b, c] = corners;
        sketch.shape(
            sketch.all(),
            {.a = {a.x, a.y, b.x, b.y}, .b = {c.x, c.y}, .kind = Shape::Kind::Triangle, .flags = 7},
            half_white);
      }
      CAPTURE(round);
      REQUIRE(faults_around(shoot(renderer, sketch), centre, 40) == 0);
    }
  });
}

TEST_CASE("the joint of two segments has no seam and no doubled pixel") {
  on_each_device([](Renderer& renderer) {
    for (int step = 0; step < 48; ++step) {
      const float angle = static_cast<float>(step) * std::numbers::pi_v<float> / 24;
      const Vec2 normal{std::cos(angle), std::sin(angle)};
      const Vec2 joint{32.5F, 24.5F};
      const Vec2 from = joint - normal * 30;
      const Vec2 to = joint + normal * 30;
      Sketch sketch;
      Shape segment{.b = {normal.x, normal.y, normal.x, normal.y},
                    .kind = Shape::Kind::Segment,
                    .stroke = 40};
      segment.a = {from.x, from.y, joint.x, joint.y};
      segment.flags = 2;
      sketch.shape(sketch.all(), segment, half_white);
      segment.a = {joint.x, joint.y, to.x, to.y};
      segment.flags = 1;
      sketch.shape(sketch.all(), segment, half_white);
      CAPTURE(step);
      REQUIRE(faults_around(shoot(renderer, sketch), joint, 19) == 0);
    }
  });
}

TEST_CASE("each of thousands of shapes is found, as their number grows and shrinks") {
  on_each_device([](Renderer& renderer) {
    for (const int count : {3, 256, 257, 3072, 700}) {
      Sketch sketch;
      const auto color = [](int index) { return static_cast<std::uint32_t>(index) * 5003 + 1; };
      for (int index = 0; index < count; ++index) {
        // The gradient has ended before the window starts.
        sketch.shape(
            {index % 64, index / 64, 1, 1},
            {.a = {0, 0, 64, 48}, .gradient = {-9, 0, -8, 0}, .end_color = rgb(color(index))},
            white);
      }
      sketch.frame.ui.batches = {{0, static_cast<std::uint32_t>(count)}};
      const Image image = shoot(renderer, sketch);
      int wrong = 0;
      for (int index = 0; index < count; ++index) {
        wrong += color_at(image, index % 64, index / 64) != color(index) ? 1 : 0;
      }
      CHECK(wrong == 0);
    }
  });
}

TEST_CASE("a host's texture shows either way up, in either encoding, and as it changes") {
  on_each_device([](Renderer& renderer) {
    const Image rows = image_of({1, 2}, {rgb(0xC04020), rgb(0x2040C0)});
    Sketch sketch;
    sketch.image({0, 0, 8, 8}, texture_a);
    const auto top = [&] { return color_at(shoot(renderer, sketch), 4, 0); };
    // It has the default filter, which asks for mipmaps that it lacks.
    const GLuint plain = host_texture(GL_RGBA8, rows);
    renderer.set_host_image(texture_a, {plain});
    CHECK(top() == 0xC04020);
    renderer.set_host_image(texture_a, {.texture = plain, .bottom_up = true});
    CHECK(top() == 0x2040C0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &white);
    CHECK(top() == 0xFFFFFF);
    renderer.set_host_image(texture_a,
                            {.texture = host_texture(GL_SRGB8_ALPHA8, rows), .linear = true});
    CHECK(top() == 0xC04020);

    renderer.set_host_image(texture_a, {plain});
    sketch.frame.texture_updates = {{texture_a, TextureUpdate::Kind::Free}};
    const std::uint32_t placeholder = top();
    CHECK((placeholder >= 0x505050 && placeholder <= 0x707070));
    CHECK(glIsTexture(plain) == GL_TRUE);

    sketch.frame.texture_updates.clear();
    renderer.set_host_image(texture_a, {12345});
    CHECK(top() == placeholder);
    CHECK(renderer.take_warnings() ==
          std::vector<std::string>{"host image 3 was not drawn: OpenGL has no texture 12345"});
  });
}

TEST_CASE("an opaque colour reads the same on sRGB, float and multisampled targets") {
  on_each_device([](Renderer& renderer) {
    Sketch sketch;
    sketch.frame.ui.background = rgb(0x808080);
    sketch.quad({0, 0, 8, 8}, rgb(0xC04020));
    const auto stored = [&](GLenum format, int samples) {
      const GlFramebuffer target(sketch.frame.ui.size, format, samples);
      REQUIRE(renderer.draw_window(sketch.frame.ui));
      const Image image = target.read();
      return std::pair(color_at(image, 7, 7), color_at(image, 8, 8));
    };
    CHECK(stored(GL_RGBA8, 0) == std::pair(0xC04020U, 0x808080U));
    CHECK(stored(GL_RGBA8, 4) == std::pair(0xC04020U, 0x808080U));
    CHECK(stored(GL_SRGB8_ALPHA8, 0) == std::pair(0xC04020U, 0x808080U));
    // Linear light, times 255.
    CHECK(stored(GL_RGBA16F, 0) == std::pair(0x860D04U, 0x373737U));
  });
}

TEST_CASE("a window that draws only what changed equals one that is drawn whole") {
  const GlContext context;
  if (!context) return;
  Renderer partial = context.renderer();
  Renderer whole = context.renderer();
  std::mt19937 random(2);
  Sketch sketch = random_sketch(3);
  const GlFramebuffer target(sketch.frame.ui.size);
  constexpr int frames = 60;
  for (int frame = 0; frame < frames; ++frame) {
    partial.update(sketch.frame.texture_updates);
    target.clear(white);
    REQUIRE(partial.draw_window(sketch.frame.ui));
    const Image kept = target.read();
    target.clear(sketch.frame.ui.background);
    REQUIRE(whole.draw(sketch.frame));
    CAPTURE(frame);
    REQUIRE(difference(kept, target.read()) == 0);

    std::vector<Quad>& quads = sketch.frame.ui.quads;
    quads[random() % quads.size()].color = rgb(static_cast<std::uint32_t>(random()));
    sketch.frame.texture_updates.clear();
    if (frame % 5 != 0) continue;
    sketch.frame.texture_updates.push_back(
        {texture_a, TextureUpdate::Kind::Patch, {1, 1}, noise(random, {3, 2}, PixelFormat::Rgba8)});
  }
  CHECK(whole.stats().pixels_drawn == frames * 131 * 97);
  CHECK(partial.stats().pixels_drawn < whole.stats().pixels_drawn / 3);
}

TEST_CASE("what cannot be drawn is named, and the rest of the frame still is") {
  on_each_device([](Renderer& renderer) {
    Sketch sketch;
    sketch.upload(texture_a, {.size = {100'000, 1}});
    sketch.upload(texture_b, image_of({2, 2}, {white}));
    sketch.frame.texture_updates.push_back(
        {texture_a, TextureUpdate::Kind::Patch, {}, image_of({1, 1}, {white})});
    sketch.frame.views.emplace_back();
    sketch.quad({10, 10, 4, 4}, white, Quad::shape(999));
    sketch.quad({0, 0, 4, 4}, white);
    sketch.frame.ui.batches.push_back({1, 999});
    sketch.frame.ui.batches.push_back({999, 1});
    const GlFramebuffer target(sketch.frame.ui.size);
    REQUIRE(renderer.draw(sketch.frame));
    CHECK(color_at(target.read(), 0, 0) == 0xFFFFFF);
    const std::vector<std::string> warnings = renderer.take_warnings();
    REQUIRE(warnings.size() == 4);
    CHECK(warnings[0] == "a scene view was not drawn: it needs Vulkan");
    CHECK(contains(warnings[1], "100000 x 1 pixels was not drawn: the device's limit"));
    CHECK(contains(warnings[2], "it holds 4 bytes, not 16"));
    CHECK(contains(warnings[3], "no such image was uploaded"));
    CHECK(contains(renderer.screenshot({.size = {100'000, 1}}).error().message, "too large"));
    CHECK(renderer.screenshot({}).error().message == "the window has no pixels");
  });
}

TEST_CASE("a renderer says what its context lacks") {
  CHECK(Renderer::create(find_gl_function).error().message ==
        "no OpenGL context is current on this thread");
  const GlContext context;
  if (!context) return;
  const auto replacing = [](std::string_view replaced, void (*with)()) {
    const auto load = [&](const char* name) {
      return name == replaced ? with : find_gl_function(name);
    };
    const Result<Renderer> made = Renderer::create(load);
    return made ? std::string("it was made") : made.error().message;
  };
  CHECK(replacing("glBindSampler", nullptr) == "the OpenGL loader cannot find glBindSampler");
  const auto old = +[](GLenum /*what*/) { return "OpenGL ES 2.0 Old"; };
  CHECK(contains(replacing("glGetString", reinterpret_cast<void (*)()>(old)),
                 "ES 3.0 is needed, but the context's version is OpenGL ES 2.0 Old"));
  const auto garbled = +[](GLuint shader, GLsizei, const GLchar* const*, const GLint*) {
    const GLchar* const source = "no shader";
    glShaderSource(shader, 1, &source, nullptr);
  };
  CHECK(contains(replacing("glShaderSource", reinterpret_cast<void (*)()>(garbled)),
                 "cannot compile the UI's shaders"));
}

}  // namespace
}  // namespace zui::test
