// OpenGL's pictures against Vulkan's.

#include "gallery.hpp"

#include <deque>

#include <zui/app/system_fonts.hpp>
#include <zui/gizmo/manipulate.hpp>
#include <zui/render/presenter.hpp>
#include <zui/testing_gpu/gpu_harness.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "render_gl/context.hpp"
#include "render_gl/sketch.hpp"

namespace zui::test {
namespace {

/// OpenGL and OpenGL ES, each with the shaders for a CPU and with those for a GPU.
class GlRenderers {
 public:
  GlRenderers() {
    for (const GlProfile profile : {GlProfile::Core, GlProfile::Es}) {
      const GlContext& context = contexts_.emplace_back(profile);
      if (!context) return;
      for (const bool as_hardware : {false, true}) {
        all_.push_back({&context, context.renderer(as_hardware),
                        name_of(profile) + std::string(as_hardware ? " as a GPU" : "")});
      }
    }
  }
  GlRenderers(const GlRenderers&) = delete;
  GlRenderers& operator=(const GlRenderers&) = delete;
  ~GlRenderers() {
    for (; !all_.empty(); all_.pop_back()) all_.back().context->make_current();
  }

  explicit operator bool() const { return all_.size() == 4; }

  void update(const Frame& frame) {
    for (Entry& entry : all_) {
      entry.context->make_current();
      entry.renderer.update(frame.texture_updates);
    }
  }

  /// Within 4 of 255 on 99.9% of the pixels.
  void check_against(const Image& vulkan, const DrawList& ui) {
    for (Entry& entry : all_) {
      entry.context->make_current();
      const Image picture = entry.renderer.screenshot(ui).value();
      CAPTURE(entry.name);
      CHECK(entry.renderer.take_warnings().empty());
      if (picture.pixels == vulkan.pixels) continue;
      const testing::ImageDifference found = testing::compare_images(vulkan, picture, 4).value();
      CAPTURE(found.largest);
      CHECK(found.pixels * 1000 <= picture.pixels.size() / 4);
    }
  }

 private:
  struct Entry {
    const GlContext* context;
    render_gl::Renderer renderer;
    std::string name;
  };

  std::deque<GlContext> contexts_;
  std::vector<Entry> all_;
};

struct BothApis {
  BothApis() {
    if (!gpu) skip(gpu.error().message);
  }

  testing::HarnessOptions options(Vec2d size, float scale) {
    return {.size = size,
            .scale = scale,
            .context = {.system_fonts = system_fonts()},
            .on_frame = [this](const FrameOutput& output) { gl.update(output.frame); }};
  }
  void compare(testing::GpuHarness& harness) {
    gl.check_against(harness.picture(), harness.output().frame.ui);
  }

  Result<testing::Gpu> gpu = testing::Gpu::create();
  GlRenderers gl;
};

TEST_CASE_METHOD(BothApis, "every gallery page matches Vulkan's picture") {
  if (!gpu || !gl) return;
  const float scale = GENERATE(1.0F, 1.25F, 2.0F);
  gallery::Gallery window;
  testing::GpuHarness harness(*gpu, [&](Ui& ui) { window.show(ui); }, options({1280, 1100}, scale));
  REQUIRE(gallery::pages().size() > 25);
  for (const gallery::Page& page : gallery::pages()) {
    CAPTURE(scale, page.title);
    REQUIRE(window.open(page.title));
    harness.settle();
    REQUIRE(harness.exists({Role::Heading, std::string(page.title)}));
    compare(harness);
  }
}

TEST_CASE_METHOD(BothApis, "colour emoji and the painted gizmo match Vulkan's picture") {
  if (!gpu || !gl) return;
  const float scale = GENERATE(1.0F, 1.25F, 2.0F);
  constexpr Camera camera{.eye = {2.88, 1.4, 3.84},
                          .right = {0.8, 0, -0.6},
                          .up = {-0.168, 0.96, -0.224},
                          .forward = {-0.576, -0.28, -0.768}};
  Trs object;
  const auto show = [&](Ui& ui) {
    label(ui, "\U0001F600 \U0001F680 \U0001F308", {.size = 32});
    viewport(ui, "View", [&](const Viewport& view) {
      gizmo::manipulate(ui, view, camera, object, {.settings = {.tool = gizmo::Tool::All}});
    });
  };
  testing::GpuHarness harness(*gpu, show, options({320, 360}, scale));
  const DrawList& ui = harness.output().frame.ui;
  if (std::ranges::count(ui.quads, Quad::Kind::ColorGlyph, &Quad::kind) != 3) {
    return skip("no colour emoji font is installed");
  }
  CHECK(ui.shapes.size() > 20);
  compare(harness);
}

TEST_CASE_METHOD(BothApis, "random quads and shapes match Vulkan's picture") {
  if (!gpu || !gl) return;
  const render::Device device = render::Device::create({.gpu = "lavapipe"}).value();
  render::Presenter vulkan = render::Presenter::create(device).value();
  for (unsigned seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Frame frame = random_sketch(seed).frame;
    gl.update(frame);
    frame.screenshots = {RequestId{1}};
    REQUIRE((vulkan.draw(frame) && vulkan.finish()));
    gl.check_against(vulkan.take_results().screenshots.at(0).image, frame.ui);
  }
}

}  // namespace
}  // namespace zui::test
