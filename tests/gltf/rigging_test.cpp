#include <cmath>

#include <fmt/core.h>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/editor_session.hpp>

#include "rig.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// One node with a triangle whose morph target is itself, and one channel with keys at 1 and 3 s.
gltf::Loaded animated(const std::string& path, const std::string& interpolation,
                      const std::string& type, const std::vector<float>& values) {
  const Folder folder;
  const std::size_t width = type == "SCALAR" ? 1 : type == "VEC3" ? 3 : 4;
  const std::string bytes = triangle_bytes() + bytes_of<float>({1, 3}) + bytes_of(values);
  const std::string members =
      fmt::format(R"(
    "buffers": [{{"byteLength": {0}}}], "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
    "accessors": [
      {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
      {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"}},
      {{"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": {1}, "type": "{2}"}}],
    "meshes": [{{"weights": [1],
                "primitives": [{{"attributes": {{"POSITION": 0}}, "targets": [{{"POSITION": 0}}]}}]}}],
    "animations": [
      {{"samplers": [{{"input": 1, "output": 2, "interpolation": "{3}"}}],
       "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{4}"}}}}]}},
      {{"samplers": [{{"input": 1, "output": 2, "interpolation": "STEP"}}],
       "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{4}"}}}}]}}],
    "nodes": [{{"mesh": 0}}])",
                  bytes.size(), values.size() / width, type, interpolation, path);
  return open(folder.write("a.glb", glb(document(members), bytes)));
}

Trs at(gltf::Loaded& file, double seconds) {
  animate(file.scene, seconds);
  return file.scene.local(node(file, 0));
}

}  // namespace

TEST_CASE("A skinned mesh that is given a material shows it, and keeps its skin in the file") {
  const Folder folder;
  gltf::Loaded file = open(write_rig(folder));
  save(file, folder / "before.gltf");
  file.scene.update();
  auto assets = std::make_shared<SceneAssets>(*file.scene.assets());
  assets->materials.push_back({.metallic = 1, .roughness = 1});
  assets->meshes[0].primitives[0].material = MaterialId{0};
  file.scene.set_assets(assets);
  const SceneSnapshot shown = file.scene.snapshot();
  const auto posed = static_cast<std::size_t>(shown.instances[node(file, 1).index - 1].mesh);
  CHECK(shown.assets->meshes.at(posed).primitives.at(0).material == MaterialId{0});

  json expected = json_in(folder, "before.gltf");
  expected["meshes"][0]["primitives"][0]["material"] = 0;
  expected["materials"] = json::array({json::object()});
  save(file, folder / "before.gltf");
  CHECK(json_in(folder, "before.gltf") == expected);
}

TEST_CASE("Keys are interpolated by step, line and cubic, and an animation loops") {
  auto step = animated("translation", "STEP", "VEC3", {2, 0, 0, 10, 0, 0});
  CHECK(at(step, 2.9).translation.x == 2);
  auto linear = animated("scale", "LINEAR", "VEC3", {2, 1, 1, 10, 1, 1});
  CHECK(at(linear, 0.5).scale.x == 2);
  CHECK(at(linear, 1.5).scale.x == 4);
  CHECK(at(linear, 3 + 2.5).scale.x == 8);

  // x = s^3 for s from 0 to 2 has the slopes 0 and 12, and y = 5 s has 5 and 5.
  auto cubic = animated("translation", "CUBICSPLINE", "VEC3",
                        {99, 99, 0, 0, 0, 0, 0, 5, 0, 12, 5, 0, 8, 10, 0, 99, 99, 0});
  CHECK(at(cubic, 1.5).translation.x == Approx(0.125));
  CHECK(at(cubic, 1.5).translation.y == Approx(2.5));

  // The second key is a quarter turn, written the long way round.
  const float half = std::sqrt(0.5F);
  auto turn = animated("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, -half, 0, -half});
  CHECK(glm::degrees(glm::angle(at(turn, 1.5).rotation)) == Approx(22.5));
}

TEST_CASE("Animated weights replace the default ones") {
  auto file = animated("weights", "LINEAR", "SCALAR", {0, 4});
  CHECK(drawn(file.scene.snapshot(), node(file, 0))[1].x == 4);
  animate(file.scene, 2.5);
  CHECK(drawn(file.scene.snapshot(), node(file, 0))[1].x == 8);
}

TEST_CASE("An animation with too few values is named, and the file still opens") {
  auto file = animated("translation", "CUBICSPLINE", "VEC3", {2, 0, 0, 10, 0, 0});
  CHECK(file.warnings ==
        std::vector<std::string>{"animations[0].samplers[0]: must have a value for "
                                 "each time; it is not played"});
}

TEST_CASE("A skin follows its joints through a drag, a cancel, Play and Stop") {
  const Folder folder;
  EditorSession session(open(write_rig(folder)).scene);
  const EntityId body = session.scene().find("Body");
  const EntityId arm = session.scene().find("Arm");
  const Corners rest{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}};
  CHECK(drawn(session.snapshot(), body) == rest);

  auto drag = session.begin_transform("Move", {&arm, 1});
  const Trs moved{.translation = {2, 0, 6}};
  drag->preview({&moved, 1});
  CHECK(drawn(session.snapshot(), body) == Corners{{0, 0, 0}, {2, 0, 6}, {0, 3, 3}});
  CHECK(session.scene().world_bounds(body).max.z == 6);
  drag->cancel();
  CHECK(drawn(session.snapshot(), body) == rest);

  session.set_mode(EditorMode::Play);
  REQUIRE(session.simulate([](Scene& scene) { animate(scene, 0.5); }));
  CHECK(drawn(session.snapshot(), body) == Corners{{0, 0, 0}, {2, 1, 0}, {0, 3.5, 0}});
  session.set_mode(EditorMode::Edit);
  CHECK(drawn(session.snapshot(), body) == rest);

  REQUIRE(session.apply("Move", set_component({body}, Trs{.translation = {8, 0, 0}})));
  CHECK(drawn(session.snapshot(), body) == Corners{{8, 0, 0}, {10, 0, 0}, {8, 3, 0}});
}

TEST_CASE("Moving a whole rig bends nothing again") {
  const Folder folder;
  auto file = open(write_rig(folder));
  const SceneSnapshot before = file.scene.snapshot();
  file.scene.set_local(node(file, 0), {.translation = {1e6, 0, 0}});
  CHECK(file.scene.snapshot().assets == before.assets);
  CHECK(drawn(file.scene.snapshot(), node(file, 1))[1].x == 1e6 + 2);
}

TEST_CASE("A duplicated rig has its own skeleton and its animation, also once it is saved") {
  const Folder folder;
  auto file = open(write_rig(folder));
  file.scene.set_local(file.scene.duplicate(node(file, 0)), {.translation = {0, 0, 8}});
  save(file, folder / "two.gltf");
  const json saved = json_in(folder, "two.gltf");
  CHECK(saved["skins"][1] ==
        json::parse(R"({"joints": [6, 7], "skeleton": 6, "inverseBindMatrices": 3})"));
  auto again = open(folder / "two.gltf");
  for (gltf::Loaded* shown : {&file, &again}) {
    animate(shown->scene, 1);
    CHECK(drawn(shown->scene.snapshot(), node(*shown, 1))[1] == glm::dvec3(2, 2, 0));
    CHECK(drawn(shown->scene.snapshot(), node(*shown, 5))[1] == glm::dvec3(2, 2, 8));
  }
}

TEST_CASE("Glass is blended, and an edit of its colour does not write that into the file") {
  const Folder folder;
  auto file = open(folder.write("a.gltf", document(R"("materials": [
    {"pbrMetallicRoughness": {"metallicFactor": 0},
     "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}},
    {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}])")));
  Material glass = file.scene.assets()->materials[0];
  CHECK(glass.alpha_mode == AlphaMode::Blend);
  CHECK(glass.base_color.a < 0.5F);
  CHECK(file.scene.assets()->materials[1].alpha_mode == AlphaMode::Opaque);
  glass.base_color.r = 0.5F;
  REQUIRE(set_material(MaterialId{0}, glass)->apply(file.scene));
  save(file, folder / "a.gltf");
  const json saved = json_in(folder, "a.gltf")["materials"][0];
  CHECK(saved["pbrMetallicRoughness"]["baseColorFactor"] == json{0.5, 1, 1, 1});
  CHECK(!saved.contains("alphaMode"));
}

}  // namespace zui::test
