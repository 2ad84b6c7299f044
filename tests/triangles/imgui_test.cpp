// Draws frames through Dear ImGui's own OpenGL back end, and compares them with Vulkan's pictures.

#include <cstdlib>
#include <filesystem>
#include <random>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <zui/app/system_fonts.hpp>
#include <zui/gizmo/manipulate.hpp>
#include <zui/render/presenter.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "gallery.hpp"
#include "imgui_renderer.hpp"
#include "render_gl/context.hpp"
#include "render_gl/sketch.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

/// How far two pictures are apart, in levels out of 255.
struct Distance {
  int largest = 0;
  /// The pixels that are off by more than four levels.
  std::size_t outliers = 0;
};

Picture picture_of(const Image& image) {
  Picture picture{image.size};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) picture.pixels.push_back(color_at(image, x, y));
  }
  return picture;
}

/// Both renderers, fed with the same frames.
class Renderers {
 public:
  Renderers() {
    const char* name = std::getenv("ZUI_TEST_GPU");
    Result<render::Device> device =
        render::Device::create({.gpu = name != nullptr ? name : "lavapipe"});
    if (!device) skip(device.error().message);
    if (!device || !gl_) return;
    device_.emplace(std::move(*device));
    vulkan_.emplace(render::Presenter::create(*device_).value());
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    REQUIRE(ImGui_ImplOpenGL3_Init("#version 330 core"));
    ImGui_ImplOpenGL3_NewFrame();
  }
  Renderers(const Renderers&) = delete;
  Renderers& operator=(const Renderers&) = delete;
  ~Renderers() {
    if (!vulkan_) return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
  }

  explicit operator bool() const { return vulkan_.has_value(); }

  /// For a harness whose frames are skipped, all but those given to compare().
  testing::HarnessOptions options(Vec2d size, float scale) {
    return {.size = size,
            .scale = scale,
            .context = {.system_fonts = system_fonts()},
            .on_frame = [this](const FrameOutput& output) { skip_frame(output.frame); }};
  }
  void skip_frame(const Frame& frame) {
    Frame newer{.texture_updates = frame.texture_updates};
    newer.absorb(std::exchange(backlog_, {}));
    backlog_ = std::move(newer);
  }

  Distance compare(const DrawList& ui, const std::string& name) {
    Frame frame{.ui = ui, .screenshots = {RequestId{1}}};
    frame.absorb(std::exchange(backlog_, {}));
    REQUIRE(vulkan_->draw(frame).and_then([&] { return vulkan_->finish(); }));
    const Image expected = std::move(vulkan_->take_results().screenshots.at(0).image);

    const TriangleFrame& triangles = tessellator.tessellate(frame);
    CHECK(tessellator.take_warnings().empty());
    imgui.update_textures(triangles);
    const GlFramebuffer target(ui.size);
    target.clear(ui.background);
    imgui.draw(triangles);
    return measure(expected, target.read(), name);
  }

 private:
  GlContext gl_;

 public:
  Tessellator tessellator;
  ImGuiRenderer imgui;

 private:
  // With ZUI_KEEP_PICTURES set, it saves and reports the pairs that agree too.
  static Distance measure(const Image& expected, const Image& actual, const std::string& name) {
    REQUIRE(expected.size == actual.size);
    Distance distance;
    const std::uint8_t* a = expected.pixels.data();
    const std::uint8_t* b = actual.pixels.data();
    for (const std::uint8_t* end = a + expected.pixels.size(); a != end; a += 4, b += 4) {
      if (a[0] == b[0] && a[1] == b[1] && a[2] == b[2]) continue;
      const int off =
          std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
      distance.largest = std::max(distance.largest, off);
      distance.outliers += off > 4 ? 1 : 0;
    }
    const bool keep = std::getenv("ZUI_KEEP_PICTURES") != nullptr;
    if (keep)
      WARN(name << ": at most " << distance.largest << ", " << distance.outliers << " over 4");
    if (keep || distance.outliers > 0) {
      std::filesystem::create_directories(ZUI_FAILURES);
      picture_of(expected).write_png(ZUI_FAILURES "/" + name + ".vulkan.png");
      picture_of(actual).write_png(ZUI_FAILURES "/" + name + ".triangles.png");
      Image magnified = actual;
      for (std::size_t at = 0; at < actual.pixels.size(); ++at) {
        const int off = std::abs(expected.pixels[at] - actual.pixels[at]);
        magnified.pixels[at] = static_cast<std::uint8_t>(std::min(255, 50 * off));
      }
      picture_of(magnified).write_png(ZUI_FAILURES "/" + name + ".difference.png");
    }
    return distance;
  }

  std::optional<render::Device> device_;
  std::optional<render::Presenter> vulkan_;
  Frame backlog_;
};

/// With Mesa 22.3 no pixel is off by more than 4. The rest is room for another version's rounding,
/// and none for a seam.
void check_same(Renderers& renderers, const DrawList& ui, const std::string& name) {
  CAPTURE(name);
  const Distance distance = renderers.compare(ui, name);
  CHECK(distance.largest <= 6);
  CHECK(distance.outliers <= 3);
}

std::string at_scale(std::string_view name, float scale) {
  return std::string(name) + " at " + std::to_string(std::lround(scale * 100));
}

TEST_CASE("every page of the gallery looks as it does with Vulkan") {
  const float scale = GENERATE(1.0F, 1.25F, 2.0F);
  Renderers renderers;
  if (!renderers) return;
  gallery::Gallery window;
  testing::Harness harness([&](Ui& ui) { window.show(ui); }, renderers.options({1280, 900}, scale));
  const auto check = [&](std::string_view name) {
    harness.settle();
    check_same(renderers, harness.output().frame.ui, at_scale(name, scale));
  };
  for (const gallery::Page& page : gallery::pages()) {
    REQUIRE(window.open(page.title));
    check(page.title);
  }
  harness.context().set_theme(light_theme());
  REQUIRE(window.open("Curves and paths"));
  harness.click("UI scale");
  check("A popup in the light theme");
}

TEST_CASE("the painted gizmo and colour emoji look as they do with Vulkan") {
  const float scale = GENERATE(1.0F, 1.25F, 2.0F);
  Renderers renderers;
  if (!renderers) return;
  const Camera camera{.eye = {2.88, 1.4, 3.84},
                      .right = {0.8, 0, -0.6},
                      .up = {-0.168, 0.96, -0.224},
                      .forward = {-0.576, -0.28, -0.768}};
  Trs cube;
  testing::Harness harness(
      [&](Ui& ui) {
        label(ui, "Smiles \U0001F600 \U0001F98A \U0001F308");
        viewport(ui, "View", {}, [&](const Viewport& view) {
          gizmo::manipulate(ui, view, camera, cube, {.settings = {.tool = gizmo::Tool::All}});
        });
      },
      renderers.options({400, 360}, scale));
  const DrawList& ui = harness.output().frame.ui;
  if (std::ranges::count(ui.quads, Quad::Kind::ColorGlyph, &Quad::kind) != 3) {
    return skip("a colour emoji font is not installed");
  }
  REQUIRE(std::ranges::count(ui.shapes, Shape::Kind::Triangle, &Shape::kind) > 0);
  check_same(renderers, ui, at_scale("Gizmo", scale));
}

/// Draws one of everything that a Painter can, at random, and cuts each with a clip.
void scribble(Painter& painter, unsigned seed) {
  std::mt19937 random(seed);
  const auto real = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 10000) / 10000;
  };
  for (int cell = 0; cell < 48; ++cell) {
    const Rect area =
        Rect{static_cast<float>(cell % 8 * 100), static_cast<float>(cell / 8 % 6 * 100), 100, 100};
    const auto point = [&] { return area.origin() + Vec2{real(-10, 110), real(-10, 110)}; };
    const auto color = [&] {
      return rgb(static_cast<std::uint32_t>(random())).faded(real(0.3F, 1.5F));
    };
    const Rect rect{area.x + real(-10, 30), area.y + real(-10, 30), real(1, 90), real(1, 90)};
    const Stroke stroke{color(), real(0.4F, cell % 5 == 0 ? 14.0F : 3.0F)};
    const Vec2 center = area.center() + Vec2{real(-20, 20), real(-20, 20)};
    std::vector<Vec2> points;
    painter.clip(area.inset(2), [&] {
      switch (cell % 12) {
        case 0: return painter.fill(rect, color(), real(0, 50));
        case 1: return painter.outline(rect, stroke, {real(0, 30), 0, real(0, 30), 4});
        case 2: return painter.shadow(rect, color(), real(0, 20), real(0, 30));
        case 3:
          return painter.fill(rect, Gradient{point(), point(), color(), color()}, real(0, 20));
        case 4: return painter.circle(center, real(0.3F, 50), color());
        case 5: return painter.arc(center, real(2, 50), real(0, 6), real(-7, 7), stroke);
        case 6: return painter.sector(center, real(2, 50), real(0, 6), real(-7, 7), color());
        case 7: return painter.curve(point(), point(), point(), point(), stroke);
        case 8:
          return painter.polyline(std::array{point(), point(), point()},
                                  {stroke.color, stroke.width, real(0.5F, 8)});
        case 9:
          for (float angle = real(0, 1); points.size() < 6; angle += real(0.3F, 1.1F)) {
            points.push_back(center + Vec2{std::cos(angle), std::sin(angle)} * 45);
          }
          return painter.polygon(points, color());
        case 10:
          while (points.size() < 8) points.push_back(point());
          return painter.polyline(points, stroke);
        default:
          while (points.size() < 40)
            points.push_back({area.x + 2.5F * static_cast<float>(points.size()), point().y});
          return painter.polyline(points, {stroke.color, 1.5F});
      }
    });
  }
}

TEST_CASE("whatever a Painter draws looks as it does with Vulkan") {
  Renderers renderers;
  if (!renderers) return;
  unsigned seed = 0;
  testing::Harness harness(
      [&](Ui& ui) {
        box(ui, {.width = 800, .height = 600}, [&] {
          paint(ui, [](Painter& painter, unsigned one) { scribble(painter, one); }, seed);
        });
      },
      renderers.options({800, 600}, 1.25F));
  for (; seed < 10; ++seed) {
    harness.settle();
    check_same(renderers, harness.output().frame.ui, "Scribble " + std::to_string(seed));
  }
}

TEST_CASE("images, a host's texture and more than one list look as they do with Vulkan") {
  Renderers renderers;
  if (!renderers) return;
  std::mt19937 random(1);
  // Opaque texels among clear ones, whose colours must not show.
  Image cutout = noise(random, {9, 7}, PixelFormat::Rgba8);
  for (std::size_t at = 0; at < cutout.pixels.size(); at += 4) {
    const bool clear = cutout.pixels[at + 3] < 100;
    cutout.pixels[at + 3] = clear ? 0 : 255;
    if (!clear)
      std::copy_n(std::array<std::uint8_t, 3>{250, 160, 40}.begin(), 3, &cutout.pixels[at]);
  }
  Image photo = noise(random, {64, 48}, PixelFormat::Rgba8);
  for (std::size_t at = 3; at < photo.pixels.size(); at += 4) photo.pixels[at] = 255;

  Sketch sketch({400, 300});
  for (int at = 0; at < 20000; ++at)
    sketch.quad({at % 200 * 2, at / 200 * 3, 1, 2}, rgb(static_cast<std::uint32_t>(at)));
  sketch.upload(texture_a, cutout);
  sketch.upload(texture_b, photo);
  sketch.image({10, 10, 120, 90}, texture_a);
  sketch.shape({150, 10, 200, 120},
               {.a = {140, 10, 350, 140},
                .b = {1.2F, -0.1F, 0.2F, 0.8F},
                .kind = Shape::Kind::Image,
                .stroke = 30},
               {255, 200, 120, 200}, texture_b);
  sketch.image({10, 150, 64, 48}, texture_b);
  sketch.image({100, 150, 23, 17}, texture_b);
  sketch.image({150, 150, 100, 100}, TextureId{77});
  renderers.skip_frame(sketch.frame);
  check_same(renderers, sketch.frame.ui, "Images");

  // Vulkan keeps its upload, and the host now has the same pixels in a texture of its own.
  const TextureNotice own{
      TextureNotice::Kind::Create, TextureId{5}, {0, 0, 64, 48}, photo.pixels, 256};
  renderers.imgui.update_textures({.textures = std::span(&own, 1)});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  renderers.tessellator.set_host_texture(texture_b);
  renderers.imgui.update_textures(renderers.tessellator.tessellate({}));
  REQUIRE_FALSE(renderers.imgui.textures.contains(texture_b));
  renderers.imgui.textures[texture_b] = renderers.imgui.textures.at(own.texture);
  check_same(renderers, sketch.frame.ui, "A host's texture");
}

TEST_CASE("the example draws in its window, and takes input") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop;
  const auto program = desktop.start({ZUI_OWN_RENDERER});
  const std::string window = desktop.wait_for_window(*program);
  const auto lit = [&] {
    return desktop.screenshot(desktop.area_of(window)).at({240, 290}) == 0xFFC24B;
  };
  REQUIRE(eventually(lit));
  desktop.xdotool({"key", "Tab", "Tab", "space"});
  CHECK(eventually([&] { return !lit(); }));
  desktop.close_window();
  CHECK(program->wait() == 0);
  CHECK(program->errors().empty());
}

}  // namespace
}  // namespace zui::test
