// zui-gpu-bench [--gpu NAME] [--scene FILE|example] [NAME...]: times whole frames on a device.

#include <array>
#include <chrono>
#include <cstdio>
#include <random>
#include <span>

#include <fmt/core.h>

#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/gltf/gltf.hpp>
#include <zui/render/presenter.hpp>
#include <zui/ui/context.hpp>

#include "gpu.hpp"

namespace zui::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr PixelVec window{1920, 1080};
constexpr std::array<std::string_view, 5> names{"hover", "orbit", "drag", "drag-all", "inspector"};

/// 100,000 cubes of eight colours, each turned its own way, in no order.
Scene scattered_cubes() {
  constexpr std::uint32_t kinds = 8;
  SceneAssets assets;
  for (std::uint32_t kind = 0; kind < kinds; ++kind) {
    const glm::vec3 hue(kind & 1U, kind & 2U, kind & 4U);
    assets.materials.push_back({.base_color = {glm::min(hue, 0.6F) + 0.1F, 1}});
    assets.meshes.push_back(make_mesh("Cube", make_geometry(BasicShape::Cube), MaterialId{kind}));
  }
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(std::move(assets)));
  std::mt19937 random(1);
  std::uniform_real_distribution<double> spread(-1, 1);
  for (std::uint32_t index = 0; index < 100'000; ++index) {
    const glm::dvec3 place{spread(random) * 200, 4 + spread(random) * 4, spread(random) * 200};
    const glm::dquat turn = glm::angleAxis(spread(random) * 3, glm::dvec3(0, 1, 0));
    scene.create({.name = "Cube",
                  .local = {index == 0 ? glm::dvec3(0, 9, 0) : place, turn},
                  .mesh = MeshId{index % kinds}});
  }
  return scene;
}

Scene load_scene(const std::string& name) {
  if (name.empty()) return scattered_cubes();
  return name == "example" ? make_courtyard() : value_of(gltf::load(name)).scene;
}

/// The editor's viewport, filling the window, with all of the scene in view.
class Viewer {
 public:
  Viewer(const render::Device& device, Scene scene)
      : session(std::move(scene)), presenter_(value_of(render::Presenter::create(device))) {
    viewport.camera().frame(session.scene().content_bounds(), 1.0 * window.x / window.y);
  }

  void push(decltype(Event::what) what) { context_.push_event({now_, std::move(what)}); }

  /// From the queued input to the finished picture, with nothing overlapped. Returns the UI's part.
  Milliseconds frame() {
    const auto start = Clock::now();
    const auto body = [&](Ui& ui) { gizmo::scene_viewport(ui, session, viewport); };
    now_ += Seconds(1.0 / 60);
    const Frame& drawn = context_.run_frame({.size = window, .now = now_}, body).frame;
    const Milliseconds ui = Clock::now() - start;
    value_of(presenter_.draw(drawn).and_then([&] { return presenter_.finish(); }));
    return ui;
  }

  render::RenderStats stats() { return presenter_.recorder().stats(); }

  EditorSession session;
  gizmo::SceneViewport viewport;

 private:
  Context context_;
  Seconds now_{};
  render::Presenter presenter_;
};

/// Sets the gesture up, and returns the point that the pointer then moves about.
Vec2d begin_gesture(Viewer& viewer, std::string_view name) {
  std::vector<EntityId> targets = viewer.session.scene().entities().to_vector();
  if (name != "drag-all") targets.resize(1);
  std::ranges::reverse(targets);
  viewer.session.select(targets);
  viewer.frame();
  const Vec2d grip = name == "orbit" ? Vec2d{200, 200}
                                     : value_of(viewer.viewport.handle_point(gizmo::Handle::MoveX));
  viewer.push(PointerMoved{grip});
  if (name != "hover") {
    viewer.push(ButtonEvent{name == "orbit" ? PointerButton::Middle : PointerButton::Left});
  }
  viewer.frame();
  return grip;
}

void print_costs(const render::RenderStats& before, const render::RenderStats& after) {
  const std::uint64_t frames = after.frames - before.frames;
  const auto each = [&](Seconds total) {
    return Milliseconds(total).count() / static_cast<double>(frames);
  };
  fmt::print(", recording {:.2f}, GPU {:.2f}\n  {} draw calls, {} instances, {} bytes uploaded\n ",
             each(after.record_time - before.record_time), each(after.gpu_time - before.gpu_time),
             (after.draw_calls - before.draw_calls) / frames,
             (after.instances_drawn - before.instances_drawn) / frames,
             (after.uploaded_bytes - before.uploaded_bytes) / frames);
  for (std::size_t index = 0; index < after.pass_times.size(); ++index) {
    Seconds time = after.pass_times[index].time;
    if (index < before.pass_times.size()) time -= before.pass_times[index].time;
    if (time > Seconds()) fmt::print(" {} {:.2f};", after.pass_times[index].name, each(time));
  }
  fmt::print("\n");
}

void time_gesture(const render::Device& device, const std::string& scene, std::string_view name) {
  Viewer viewer(device, load_scene(scene));
  const Vec2d grip = begin_gesture(viewer, name);
  const int frames = device.software() ? 20 : 300;
  render::RenderStats before;
  std::vector<double> whole;
  std::vector<double> ui;
  for (int frame = -4; frame < frames; ++frame) {
    if (frame == 0) {
      before = viewer.stats();
      whole = ui = {};
    }
    // A hover goes on and off the handle, and the others sweep to and fro.
    const double offset = name == "hover" ? frame % 2 * 300 : 20 + 2 * std::abs(frame % 100 - 50);
    const auto start = Clock::now();
    viewer.push(PointerMoved{grip + Vec2d{offset, 0}});
    ui.push_back(viewer.frame().count());
    whole.push_back(Milliseconds(Clock::now() - start).count());
  }
  const render::RenderStats after = viewer.stats();
  const auto drawn =
      name == "hover" ? &render::RenderStats::overlay_renders : &render::RenderStats::scene_renders;
  if (after.*drawn - before.*drawn < whole.size()) throw std::runtime_error("nothing moved");
  fmt::print("{}: frame {:.2f} ms, 99th percentile {:.2f}; UI {:.2f}", name, quantile(whole),
             quantile(whole, 0.99), quantile(ui));
  print_costs(before, after);
}

int run_all(std::span<char*> arguments) {
  std::string gpu;
  std::string scene;
  std::vector<std::string_view> chosen;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string_view word = arguments[index];
    if ((word == "--gpu" || word == "--scene") && index + 1 < arguments.size()) {
      (word == "--gpu" ? gpu : scene) = arguments[++index];
    } else if (std::ranges::find(names, word) != names.end()) {
      chosen.push_back(word);
    } else {
      const bool help = word == "--help" || word == "-h";
      std::FILE* out = help ? stdout : stderr;
      if (!help) fmt::print(out, "zui-gpu-bench: cannot use \"{}\"\n", word);
      fmt::print(out, "usage: zui-gpu-bench [--gpu NAME] [--scene FILE|example] [NAME...]\nnames:");
      for (const std::string_view name : names) fmt::print(out, " {}", name);
      fmt::print(out, "\n");
      return help ? 0 : 2;
    }
  }
  if (chosen.empty()) chosen.assign(names.begin(), names.end());
  const render::Device device = value_of(render::Device::create({.gpu = gpu}));
  fmt::print("{}\n", device.name());
  for (const std::string_view name : chosen) {
    name == "inspector" ? compare_inspectors(device) : time_gesture(device, scene, name);
    std::fflush(stdout);
  }
  return 0;
}

}  // namespace
}  // namespace zui::bench

int main(int argc, char** argv) {
  try {
    return zui::bench::run_all(std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zui-gpu-bench: %s\n", error.what());
    return 1;
  }
}
