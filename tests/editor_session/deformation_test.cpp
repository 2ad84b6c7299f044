// Rigs are brought up to date one by one. They must look as if all were bent afresh.

#include <algorithm>

#include <zui/editor_session/animation.hpp>

#include "session_fixture.hpp"

namespace zui::test {
namespace {

/// Each rig is a root with a cube whose vertices follow two joints in turn.
Scene rigs(std::size_t count) {
  Scene scene = scene_with_assets();
  const auto geometry = scene.assets()->meshes[0].primitives[0].geometry;
  Deformer::Influences influences;
  for (std::size_t vertex = 0; vertex < geometry->positions.size(); ++vertex) {
    influences.joints.emplace_back(vertex % 2, 0, 0, 0);
    influences.weights.emplace_back(1, 0, 0, 0);
  }
  const auto deformer = std::make_shared<const Deformer>(Deformer{
      .parts = {{geometry, {influences}}}, .inverse_binds = {glm::dmat4(1), glm::dmat4(1)}});
  for (std::size_t rig = 0; rig < count; ++rig) {
    const EntityId root = scene.create({"Rig", {}, at(0.1 * static_cast<double>(rig))});
    const EntityId body = scene.create({"Body", root, {}, cube});
    const EntityId arm = scene.create({"Arm", root, at(0, 1)});
    const EntityId hand = scene.create({"Hand", arm, at(0, 1)});
    scene.set(body, DeformComponent{deformer, {scene.node(arm), scene.node(hand)}});
  }
  return scene;
}

std::vector<glm::vec3> drawn_points(const SceneSnapshot& snapshot) {
  std::vector<glm::vec3> points;
  for (std::size_t i = 0; i < snapshot.instances.size(); ++i) {
    const MeshInstance& instance = snapshot.instances[i];
    if (instance.mesh == MeshId::None) continue;
    const Mesh& mesh = snapshot.assets->meshes.at(static_cast<std::size_t>(instance.mesh));
    const std::vector<glm::vec3>& own = mesh.primitives.at(0).geometry->positions;
    points.insert(points.end(), own.begin(), own.end());
  }
  return points;
}

}  // namespace

TEST_CASE("Equal poses share a mesh, and an edit elsewhere leaves the drawn assets alone") {
  EditorSession session(rigs(20));
  const auto assets = session.snapshot().assets;
  CHECK(assets->meshes.size() == 3);
  const Ids empty{session.create({.name = "Empty"}).value()};
  REQUIRE(session.apply("Move", set_component(empty, at(1))));
  REQUIRE(session.duplicate(Ids{session.scene().find("Rig")}));
  CHECK(session.snapshot().assets == assets);
}

TEST_CASE("Rigs look as if bent afresh, whatever is edited") {
  Dice dice(GENERATE(1U, 2U, 3U));
  EditorSession session(rigs(6));
  const Scene& scene = session.scene();
  for (int step = 0; step < 300; ++step) {
    const Ids all = scene.entities().to_vector();
    const auto any = [&] { return all.empty() ? EntityId() : all[dice.below(all.size())]; };
    const Ids one{any()};
    const Trs local = dice.trs();
    switch (dice.below(12)) {
      case 0: session.remove(one); break;
      case 1: session.duplicate(one); break;
      case 2: session.reparent(one, {.parent = any()}); break;
      case 3: session.apply("Mesh", set_component(one, MeshComponent{sphere})); break;
      case 4: session.apply("Add", add_assets({.meshes = {scene.assets()->meshes[0]}})); break;
      case 5: session.set_hidden(one, dice.below(3) == 0); break;
      case 6:
      case 7: session.undo(); break;
      case 8: session.redo(); break;
      default:
        if (auto move = session.begin_transform("Move", one); move && move->preview({&local, 1})) {
          move->commit();
        }
    }
    const auto drawn = drawn_points(session.snapshot());
    const auto afresh = drawn_points(session.begin_save().value().snapshot());
    session.end_save({});
    CAPTURE(step);
    REQUIRE(std::ranges::equal(drawn, afresh, [](const glm::vec3& a, const glm::vec3& b) {
      return glm::length(a - b) <= 1e-4F * (1 + glm::length(a));
    }));
  }
}

}  // namespace zui::test
