// What frames cost, in counts.

#include <chrono>
#include <cstring>
#include <random>

#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

using render::RenderStats;

testing::HarnessOptions drawn_by(Gpu& gpu) {
  return {.size = {400, 300},
          .on_frame = [&gpu](const FrameOutput& output) { gpu.run(output.frame); }};
}

TEST_CASE("a screen of widgets takes at most 4 draw calls") {
  Gpu gpu(GENERATE(Guise::Itself, Guise::Hardware));
  if (!gpu) return;
  float number = 1;
  bool on = true;
  std::string text = "Crate";
  const auto screen = [&](Ui& ui) {
    scroll_area(ui, "Page", {}, [&] {
      for (int item = 0; item < 20; ++item) {
        row(ui, {.width = grow(), .clip = true}, [&] {
          button(ui, "Reset", {.icon = Icon::Reset, .tooltip = "Back to zero"});
          checkbox(ui, "On", on);
          number_field(ui, "Number", number, {.width = 60, .label = LabelPlace::Hidden});
          text_field(ui, "Name", text, {.label = LabelPlace::Hidden});
          progress_bar(ui, "Done", 0.4);
        });
      }
    });
  };
  testing::Harness harness(screen, drawn_by(gpu));
  harness.hover(testing::Query("Reset").nth(1));
  harness.advance(Seconds(1));
  REQUIRE(harness.exists(Role::Tooltip));

  // After a picture of another size, the whole screen is drawn.
  gpu.run(Canvas().frame);
  const std::uint64_t before = gpu.stats().draw_calls;
  REQUIRE(harness.frame().frame.ui.quads.size() > 200);
  CHECK(gpu.stats().draw_calls > before);
  CHECK(gpu.stats().draw_calls <= before + 4);
}

/// A button over the editor's viewport, with the first of a line of cubes selected.
struct Desk {
  Desk(Gpu& gpu, int cubes)
      : session(line_of(cubes)), harness([this](Ui& ui) { show(ui); }, drawn_by(gpu)) {
    session.select(session.scene().entities().to_vector().front());
    harness.settle();
  }

  static Scene line_of(int cubes) {
    Scene scene;
    scene.set_assets(std::make_shared<SceneAssets>(
        SceneAssets{.meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube))}}));
    for (int cube = 0; cube < cubes; ++cube) {
      scene.create({.local = {.translation = {0, 0, 3 * cube}}, .mesh = MeshId{0}});
    }
    return scene;
  }

  void show(Ui& ui) {
    column(ui, {.width = grow(), .height = grow()}, [&] {
      button(ui, "Save");
      gizmo::scene_viewport(ui, session, viewport);
    });
  }

  Vec2d handle() const { return viewport.handle_point(gizmo::Handle::MoveX).value(); }

  EditorSession session;
  gizmo::SceneViewport viewport;
  testing::Harness harness;
};

TEST_CASE("hovering a widget or a handle does not render the scene again") {
  Gpu gpu;
  if (!gpu) return;
  Desk desk(gpu, 3);
  const RenderStats before = gpu.stats();
  desk.harness.hover("Save");
  CHECK(gpu.stats().frames > before.frames);
  CHECK(gpu.stats().overlay_renders == before.overlay_renders);
  desk.harness.move(desk.handle());
  CHECK(gpu.stats().overlay_renders > before.overlay_renders);
  CHECK(gpu.stats().grid_renders == before.grid_renders);
  CHECK(gpu.stats().scene_renders == before.scene_renders);
  desk.harness.wheel({0, 1});
  CHECK(gpu.stats().scene_renders > before.scene_renders);
}

TEST_CASE("dragging one entity uploads the same few bytes in a scene of any size") {
  const auto bytes_of_a_move = [](int cubes) -> std::uint64_t {
    Gpu gpu;
    if (!gpu) return 0;
    Desk desk(gpu, cubes);
    desk.harness.drag(desk.handle(), desk.handle() + Vec2d{20, 0}, {.release = false});
    const RenderStats before = gpu.stats();
    desk.harness.move_by({10, 0});
    CHECK(gpu.stats().scene_renders == before.scene_renders + 1);
    CHECK(gpu.stats().cull_tests < before.cull_tests + 400);
    return gpu.stats().uploaded_bytes - before.uploaded_bytes;
  };
  const std::uint64_t among_few = bytes_of_a_move(3);
  // The instance, and any new glyph of the measurement.
  CHECK(among_few < 2048);
  CHECK(bytes_of_a_move(20'000) == among_few);
}

TEST_CASE("culling a scene in no order finds just what is in view, and looks at little else") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const MeshId mesh = stage.add_mesh(square(), paint({1, 1, 1, 1}));
  std::mt19937 random(3);
  // Small squares on whole coordinates, so that none is near the view's edge at a half.
  const auto anywhere = [&] { return glm::dvec3(random() % 400, random() % 400, 0); };
  const glm::mat3 small(0.2F);
  for (int count = 0; count < 30'000; ++count) stage.place(mesh, anywhere(), small);
  stage.view.camera.half_height = 4.5;

  for (int round = 0; round < 12; ++round) {
    const glm::dvec3 middle = anywhere();
    stage.view.camera.eye = middle + glm::dvec3(0, 0, 10);
    for (int edit = 0; edit < 8; ++edit) {
      MeshInstance& instance = stage.instances.edit(random() % stage.instances.size());
      instance.translation = edit % 2 == 0 ? middle + glm::dvec3(edit / 2, 1, 0) : anywhere();
      instance.mesh = edit % 3 == 0 ? MeshId::None : mesh;
    }
    std::uint64_t in_view = 0;
    for (std::size_t slot = 0; slot < stage.instances.size(); ++slot) {
      const glm::dvec3 offset = glm::abs(stage.instances[slot].translation - middle);
      if (stage.instances[slot].mesh == mesh && offset.x < 4.5 && offset.y < 4.5) ++in_view;
    }
    const RenderStats before = gpu.stats();
    gpu.run(frame_of(stage.publish()));
    CHECK(gpu.stats().instances_drawn - before.instances_drawn == in_view);
    CHECK(gpu.stats().cull_tests - before.cull_tests < 30'000 / 4);
  }

  stage.view.camera.eye = {200, 200, 10};
  stage.view.camera.half_height = 250;
  stage.highlights.edit(7) = Highlight::Active;
  const RenderStats before = gpu.stats();
  gpu.run(frame_of(stage.publish()));
  CHECK(gpu.stats().instances_drawn - before.instances_drawn > 29'900);
  CHECK(gpu.stats().draw_calls - before.draw_calls < 12);
  CHECK(gpu.stats().cull_tests - before.cull_tests < 12);
}

TEST_CASE("a software rasteriser draws a large scene in portions, to the same picture") {
  Gpu gpu;
  if (!gpu) return;
  Gpu whole(Guise::Hardware);
  Geometry heavy = square();
  heavy.indices.resize(750'000);
  Stage stage;
  const MeshId mesh = stage.add_mesh(heavy, paint({1, 0, 0, 1}));
  for (int x = -3; x <= 3; x += 3) {
    stage.highlights.edit(stage.place(mesh, {x, 0, 0})) = Highlight::Selected;
  }
  // Drawn last, and hidden only if the depths of the first portion are kept.
  stage.place(stage.add_mesh(square(), paint({0, 1, 0, 1})), {-2, 1, -1});
  const SceneView view = stage.publish();
  CHECK(gpu.shoot(view).pixels == whole.shoot(view).pixels);
  // One more for the scene, and one for the mask.
  CHECK(gpu.stats().draw_calls == whole.stats().draw_calls + (gpu.device().software() ? 2 : 0));
}

TEST_CASE("outlines follow the highlights, whether few or many") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const MeshId mesh = stage.add_mesh(square(), paint({0, 0, 0, 1}));
  for (int far = 0; far < 500; ++far) stage.place(mesh, {100 + far, 0, 0});
  const std::size_t left = stage.place(mesh, {-2, 0, 0});
  const std::size_t right = stage.place(mesh, {2, 0, 0});
  if (GENERATE(false, true)) {
    for (std::size_t slot = 0; slot < 200; ++slot)
      stage.highlights.edit(slot) = Highlight::Selected;
  }
  const auto outlined = [&] {
    const Image image = gpu.shoot(stage.publish());
    return std::pair(pixel(image, 7, 32) != black, pixel(image, 56, 32) != black);
  };
  stage.highlights.edit(left) = Highlight::Selected;
  CHECK(outlined() == std::pair(true, false));
  stage.highlights.edit(left) = Highlight::None;
  CHECK(outlined() == std::pair(false, false));
  stage.highlights.edit(right) = Highlight::Selected;
  CHECK(outlined() == std::pair(false, true));
}

std::uint64_t frames_of(const RenderStats& stats, std::string_view pass) {
  const auto found = std::ranges::find(stats.pass_times, pass, &render::PassTime::name);
  return found != stats.pass_times.end() ? found->frames : 0;
}

TEST_CASE("each pass is timed in the frames that run it, and the parts add up") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.place(stage.add_mesh(square(), {}));
  Frame frame = frame_of(stage.publish());
  frame.views.push_back(frame.views[0]);
  frame.views[1].texture = texture_b;
  const auto start = std::chrono::steady_clock::now();
  for (int repeat = 0; repeat < 3; ++repeat) {
    --frame.ui.quads[0].color.r;
    gpu.run(frame);
  }
  const Seconds elapsed = std::chrono::steady_clock::now() - start;

  const RenderStats stats = gpu.stats();
  CHECK(stats.timed_frames == 3);
  CHECK(frames_of(stats, "uploads") == 1);
  CHECK(frames_of(stats, "scene") == 1);
  CHECK(frames_of(stats, "ui") == 3);
  Seconds sum{};
  for (const render::PassTime& pass : stats.pass_times) sum += pass.time;
  CHECK(sum.count() == Approx(stats.gpu_time.count()));
  CHECK(stats.gpu_time.count() > 1e-6);
  CHECK(stats.record_time.count() > 1e-6);
  CHECK(stats.gpu_time + stats.record_time < elapsed);
}

VKAPI_ATTR void VKAPI_CALL queues_without_clocks(VkPhysicalDevice device, std::uint32_t* count,
                                                 VkQueueFamilyProperties* families) {
  vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
  if (families == nullptr) return;
  for (auto& family : std::span(families, *count)) family.timestampValidBits = 0;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL clockless_function(VkInstance instance, const char* name) {
  return std::strcmp(name, "vkGetPhysicalDeviceQueueFamilyProperties") == 0
             ? reinterpret_cast<PFN_vkVoidFunction>(queues_without_clocks)
             : vkGetInstanceProcAddr(instance, name);
}

TEST_CASE("a device without timestamps draws, and times nothing") {
  Gpu gpu;
  if (!gpu) return;
  intercept(gpu.device(), clockless_function);
  render::Presenter presenter = render::Presenter::create(gpu.device()).value();
  REQUIRE(presenter.draw(Canvas().frame));
  REQUIRE(presenter.finish());
  const RenderStats stats = presenter.recorder().stats();
  CHECK(stats.passes == 1);
  CHECK(stats.timed_frames == 0);
  CHECK(stats.pass_times.empty());
}

}  // namespace
}  // namespace zui::test
