// zui-gpu-bench [--gpu NAME] [--scene FILE|example] [NAME...]: times whole frames on a device.

#include <array>
#include <chrono>
#include <cstdio>
#include <random>
#include <span>
#include <thread>

#include <fmt/core.h>

#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/gltf/gltf.hpp>
#include <zui/render/render_thread.hpp>
#include <zui/ui/context.hpp>

#include "gpu.hpp"

namespace zui::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr PixelVec window{1920, 1080};
constexpr std::array<std::string_view, 7> names{"start",    "hover",     "orbit", "drag",
                                                "drag-all", "inspector", "redraw"};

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
  Viewer(const std::string& gpu, Scene scene)
      : session(std::move(scene)),
        thread(value_of(render::RenderThread::create({.device = {.gpu = gpu}}))) {
    viewport.camera().frame(session.scene().content_bounds(), 1.0 * window.x / window.y);
  }

  void push(decltype(Event::what) what) { context_.push_event({now_, std::move(what)}); }

  /// Runs the UI on the queued input, and hands its frame to the render thread.
  void publish() {
    const auto body = [&](Ui& ui) { gizmo::scene_viewport(ui, session, viewport); };
    now_ += Seconds(1.0 / 60);
    thread.publish(context_.run_frame({.size = window, .now = now_}, body).frame);
  }

  /// The same, and then it waits for the finished picture. Returns the UI's part of the time.
  Milliseconds frame() {
    const auto start = Clock::now();
    publish();
    const Milliseconds ui = Clock::now() - start;
    value_of(thread.wait_idle());
    return ui;
  }

  EditorSession session;
  gizmo::SceneViewport viewport;
  render::RenderThread thread;

 private:
  Context context_;
  Seconds now_{};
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
  viewer.push(PointerMoveEvent{grip});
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

/// Frames a second when the UI, the recording and the GPU overlap, as in a program with a window.
double frame_rate(Viewer& viewer, FunctionRef<void()> move) {
  constexpr std::chrono::milliseconds mouse_gap(4);
  const std::uint64_t before = viewer.thread.stats().frames;
  const auto start = Clock::now();
  for (auto now = start; now < start + std::chrono::seconds(2); now = Clock::now()) {
    move();
    viewer.publish();
    std::this_thread::sleep_until(now + mouse_gap);
  }
  value_of(viewer.thread.wait_idle());
  return static_cast<double>(viewer.thread.stats().frames - before) /
         Seconds(Clock::now() - start).count();
}

void time_gesture(const std::string& gpu, const std::string& scene, std::string_view name) {
  Viewer viewer(gpu, load_scene(scene));
  const Vec2d grip = begin_gesture(viewer, name);
  int moves = 0;
  // A hover goes on and off the handle, and the others sweep to and fro.
  const auto move = [&] {
    ++moves;
    const double offset = name == "hover" ? moves % 2 * 300 : 20 + 2 * std::abs(moves % 100 - 50);
    viewer.push(PointerMoveEvent{grip + Vec2d{offset, 0}});
  };
  for (int warm_up = 0; warm_up < 3; ++warm_up) {
    move();
    viewer.frame();
  }

  const render::RenderStats before = viewer.thread.stats();
  std::vector<double> whole;
  std::vector<double> ui;
  for (const auto end = Clock::now() + std::chrono::seconds(3); Clock::now() < end;) {
    const auto start = Clock::now();
    move();
    ui.push_back(viewer.frame().count());
    whole.push_back(Milliseconds(Clock::now() - start).count());
  }
  const render::RenderStats after = viewer.thread.stats();
  const auto drawn =
      name == "hover" ? &render::RenderStats::overlay_renders : &render::RenderStats::scene_renders;
  if (after.*drawn - before.*drawn < whole.size()) throw std::runtime_error("nothing moved");
  fmt::print("{}: {:.1f} frames a second\n  one frame {:.2f} ms, 99th percentile {:.2f}; UI {:.2f}",
             name, frame_rate(viewer, move), quantile(whole), quantile(whole, 0.99), quantile(ui));
  print_costs(before, after);
}

// Always with the example scene, which is what the editor starts with.
void time_start(const std::string& gpu) {
  const auto start = Clock::now();
  Viewer viewer(gpu, make_courtyard());
  const Milliseconds opening = Clock::now() - start;
  viewer.frame();
  const Milliseconds all = Clock::now() - start;
  const render::RenderStats stats = viewer.thread.stats();
  fmt::print(
      "start: {:.0f} ms on {}\n  scene, fonts and device {:.0f}, recording with {} pipelines "
      "{:.0f}, GPU {:.0f}\n",
      all.count(), viewer.thread.device_name(), opening.count(), stats.pipelines,
      Milliseconds(stats.record_time).count(), Milliseconds(stats.gpu_time).count());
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
  for (const std::string_view name : chosen) {
    if (name == "start") {
      time_start(gpu);
    } else if (name == "inspector") {
      compare_inspectors(value_of(render::Device::create({.gpu = gpu})));
    } else if (name == "redraw") {
      compare_redraws(value_of(render::Device::create({.gpu = gpu})));
    } else {
      time_gesture(gpu, scene, name);
    }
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
