// The editor core: dragging in a large scene, and opening one.

#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/gltf/gltf.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"
#include "scratch.hpp"

namespace zui::bench {
namespace {

constexpr std::size_t many = 100'000;

Trs place_of(std::size_t index) {
  constexpr std::size_t side = 1000;
  const std::size_t row = index / side;
  return {
      .translation = {2.0 * static_cast<double>(index % side), 0, -2.0 * static_cast<double>(row)}};
}

Scene field_of_cubes(std::size_t count) {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube))}}));
  scene.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    scene.create(
        {.name = fmt::format("Cube {}", index), .local = place_of(index), .mesh = MeshId{0}});
  }
  return scene;
}

/// A scene viewport with a handle held. Each step is a pointer move and the frame that follows,
/// which ends with the new snapshot in its scene view.
class Drag {
 public:
  Drag(std::size_t entities, std::size_t selected, gizmo::Tool tool, gizmo::Handle handle)
      : session_(field_of_cubes(entities)) {
    std::vector<EntityId> targets = session_.scene().entities().to_vector();
    targets.resize(selected);
    // The last one selected is active, and the camera looks at the first.
    std::ranges::reverse(targets);
    session_.select(targets);
    gizmo::settings_of(session_).tool = tool;
    frame();
    grip_ = checked(viewport_.handle_point(handle));
    context_.push_event({{}, PointerMoveEvent{grip_}});
    context_.push_event({{}, ButtonEvent{}});
    frame();
  }

  std::size_t step() {
    const Revision before = session_.scene().revisions().transforms;
    context_.push_event({{}, PointerMoveEvent{grip_ + Vec2d{10.0 + ++moves_ % 50, 0}}});
    frame();
    if (session_.scene().revisions().transforms == before)
      throw std::runtime_error("nothing moved");
    return 0;
  }

 private:
  // The last snapshot is held until the next, as the render thread would hold it.
  void frame() {
    const auto body = [&](Ui& ui) { gizmo::scene_viewport(ui, session_, viewport_); };
    published_ = context_.run_frame({.size = screen}, body).frame.views.at(0).scene;
  }

  EditorSession session_;
  gizmo::SceneViewport viewport_;
  Context context_;
  SceneSnapshot published_;
  Vec2d grip_;
  int moves_ = 0;
};

Step drag(std::size_t entities, std::size_t selected, gizmo::Tool tool, gizmo::Handle handle) {
  return [held = std::make_shared<Drag>(entities, selected, tool, handle)] { return held->step(); };
}

Contest drag_one() {
  return {.zui = drag(1'000'000, 1, gizmo::Tool::Translate, gizmo::Handle::MoveX),
          .baseline = drag(1'000, 1, gizmo::Tool::Translate, gizmo::Handle::MoveX)};
}

struct BareTurn {
  std::vector<Trs> before;
  std::vector<Trs> after{many};
  std::vector<glm::dmat4> matrices{many};
  double angle = 0;

  std::size_t step() {
    const glm::dquat turn = glm::angleAxis(angle += 0.01, glm::dvec3(0, 1, 0));
    for (std::size_t index = 0; index < many; ++index) {
      after[index] = {turn * before[index].translation, turn * before[index].rotation,
                      before[index].scale};
      matrices[index] = to_matrix(after[index]);
    }
    return 0;
  }
};

Contest drag_many() {
  const auto bare = std::make_shared<BareTurn>();
  for (std::size_t index = 0; index < many; ++index) bare->before.push_back(place_of(index));
  return {.zui = drag(many, many, gizmo::Tool::Rotate, gizmo::Handle::RotateY),
          .baseline = [bare] { return bare->step(); },
          .steps_per_turn = 5,
          .turns = 10};
}

class SceneFile {
 public:
  SceneFile() {
    gltf::Document document;
    checked(gltf::save(document, field_of_cubes(many), path()));
  }

  std::string path() const { return folder_.path("cubes.gltf"); }

 private:
  Scratch folder_;
};

// Both sides read the file and free what they made.
Contest open() {
  const auto file = std::make_shared<SceneFile>();
  const auto ours = [file]() -> std::size_t {
    EditorSession session(checked(gltf::load(file->path())).scene);
    if (session.snapshot().instances.size() < many) throw std::runtime_error("nodes are missing");
    return 0;
  };
  const auto theirs = [file]() -> std::size_t {
    std::string text(std::filesystem::file_size(file->path()), '\0');
    std::ifstream(file->path(), std::ios::binary).read(text.data(), std::ssize(text));
    if (nlohmann::json::parse(text).at("nodes").size() < many)
      throw std::runtime_error("nodes are missing");
    return 0;
  };
  return {.zui = ours, .baseline = theirs, .steps_per_turn = 1, .turns = 9};
}

}  // namespace

std::vector<Benchmark> scene_benchmarks() {
  return {{"drag-one", "the same among a thousand", drag_one},
          {"drag-many", "a bare loop", drag_many},
          {"open", "nlohmann::json::parse", open}};
}

}  // namespace zui::bench
