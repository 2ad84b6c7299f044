#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/pieces.hpp>
#include <zui/gltf/kit.hpp>

#include "rig.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// A level that starts empty, and a kit piece: a textured triangle with a lamp on it.
struct Level {
  Folder folder;
  gltf::Document file;
  EditorSession session;
  /// The trailing bytes would not survive being encoded again.
  std::string png = png_bytes(2, 8, 1, "\x10\x20\x30") + std::string(20'000, 'x');
  std::string crate = write_piece("Crate");

  std::string write_piece(const std::string& name, const std::string& more = "") const {
    folder.write("kit/wood.png", png);
    folder.write("kit/shape.bin", triangle_bytes());
    json piece = json::parse(
        document(triangle_members("shape.bin") + "," + texture_members("wood.png") + R"(,
      "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_clearcoat"],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "name": "Bulb"}]}},
      "nodes": [{"name": "Box", "mesh": 0, "children": [1], "extras": {"id": 9007199254740993}},
                {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}])"));
    piece["meshes"][0]["primitives"][0]["material"] = 0;
    piece["materials"][0]["name"] = name;
    piece["materials"][0]["extensions"]["KHR_materials_clearcoat"]["clearcoatTexture"]["index"] = 0;
    if (!more.empty()) piece.merge_patch(json::parse(more));
    return folder.write("kit/" + name + ".gltf", piece.dump());
  }

  EntityId place(const std::string& path, const glm::dvec3& at = {}) {
    const Result<gltf::Kit> kit = gltf::Kit::open(path);
    if (!kit) FAIL(kit.error().message);
    return kit->place(session, {.translation = at}).value();
  }
  void store(const std::string& name) {
    const Result<gltf::Saved> saved = gltf::save(file, scene(), folder / name);
    if (!saved) FAIL(saved.error().message);
  }
  json stored() {
    store("level.gltf");
    return json_in(folder, "level.gltf");
  }
  void reopen(const std::string& path) {
    gltf::Loaded loaded = open(path);
    file = loaded.document;
    session.load(std::move(loaded.scene));
  }
  const Scene& scene() const { return session.scene(); }
  std::string messages() const {
    std::string text;
    for (const Message& message : session.messages()) text += message.text + '\n';
    return text;
  }
};

std::vector<std::size_t> table_sizes(const json& root) {
  std::vector<std::size_t> sizes;
  for (const char* table :
       {"meshes", "materials", "textures", "images", "accessors", "bufferViews"}) {
    sizes.push_back(root.value(table, json::array()).size());
  }
  return sizes;
}

}  // namespace

TEST_CASE_METHOD(Level, "Placing a file is one undo step, under one root named for it") {
  const EntityId root = place(crate, {1, 2, 3});
  CHECK(scene().roots().to_vector() == std::vector{root});
  CHECK(scene().name(root) == "Crate");
  CHECK(session.selection().active() == root);
  CHECK(session.history().size() == 1);
  const EntityId box = scene().find("Box");
  CHECK(drawn(session.snapshot(), box)[1] == glm::dvec3(3, 2, 3));

  session.undo();
  CHECK(scene().size() == 0);
  CHECK(scene().assets()->meshes.empty());
  CHECK(!gltf::Kit::placed_in(session, crate));
  CHECK(!stored().contains("meshes"));
  session.redo();
  CHECK(drawn(session.snapshot(), box)[1] == glm::dvec3(3, 2, 3));
  CHECK(scene().name(place(crate)) == "Crate 2");
  CHECK(scene().assets()->meshes.size() == 1);

  CHECK(gltf::Kit::placed_in(session, crate));
  write_piece("Crate", R"({"extras": "changed"})");
  CHECK(!gltf::Kit::placed_in(session, crate));
  session.set_mode(EditorMode::Play);
  CHECK(!gltf::Kit::open(crate)->place(session));
}

TEST_CASE_METHOD(Level,
                 "500 placements share one copy of the kit's own bytes, also after reopening") {
  const gltf::Kit kit = gltf::Kit::open(crate).value();
  for (int i = 0; i < 250; ++i) {
    const EntityId root = kit.place(session).value();
    REQUIRE(session.duplicate({&root, 1}));
  }
  CHECK(table_sizes(stored()) == std::vector<std::size_t>{1, 1, 1, 1, 1, 1});
  CHECK(stored()["images"][0]["uri"] == "kit/wood.png");
  store("level.glb");
  const std::string bytes = folder.read("level.glb");
  CHECK(bytes.find(png) != std::string::npos);
  CHECK(bytes.size() < png.size() + std::size_t{500} * 300);

  for (const auto& [name, views] : {std::pair("level.glb", 2U), std::pair("level.gltf", 1U)}) {
    reopen(folder / name);
    place(crate);
    store("more.gltf");
    const json more = json_in(folder, "more.gltf");
    CHECK(table_sizes(more) == std::vector<std::size_t>{1, 1, 1, 1, 1, views});
    CHECK(more["nodes"].size() == 501 * 3);
    CHECK(more["extensions"]["KHR_lights_punctual"]["lights"].size() == 1);
  }
}

TEST_CASE_METHOD(Level,
                 "An import keeps its own JSON, renumbered, and shares a texture with another") {
  reopen(write_rig(folder));
  place(crate);
  place(write_piece("Barrel"));
  const json saved = stored();
  CHECK(table_sizes(saved) == std::vector<std::size_t>{3, 2, 1, 1, 7, 2});
  CHECK(saved["nodes"][8]["extras"]["id"] == 9007199254740993);
  CHECK(saved["nodes"][8]["mesh"] == 2);
  CHECK(saved["meshes"][2]["primitives"][0] ==
        json::parse(R"({"attributes": {"POSITION": 6}, "material": 1})"));
  CHECK(saved["materials"][1] == json_in(folder, "kit/Barrel.gltf")["materials"][0]);
  CHECK(saved["extensions"]["KHR_lights_punctual"]["lights"][0]["name"] == "Bulb");
  CHECK(saved["extensionsUsed"].size() == 2);
}

TEST_CASE_METHOD(Level, "Edits to what was imported are saved, and what was deleted is left out") {
  const EntityId barrel = place(write_piece("Barrel"));
  place(crate);
  place(crate);
  REQUIRE(session.remove({&barrel, 1}));
  Material wood = scene().assets()->materials[1];
  wood.roughness = 0.25F;
  REQUIRE(session.apply("Polish", set_material(MaterialId{1}, wood)));
  REQUIRE(session.apply("Dim",
                        set_component({scene().find("Lamp")}, LightComponent{.intensity = 0.5})));
  const json saved = stored();
  CHECK(table_sizes(saved) == std::vector<std::size_t>{1, 1, 1, 1, 1, 1});
  CHECK(saved["materials"][0]["name"] == "Crate");
  CHECK(saved["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] == 0.25);
  reopen(folder / "level.gltf");
  const std::vector<EntityId> lamps = scene().with<LightComponent>();
  CHECK(scene().get<LightComponent>(lamps.at(0))->intensity == 0.5);
  CHECK(scene().get<LightComponent>(lamps.at(1))->intensity == 1);
}

TEST_CASE_METHOD(Level, "Whatever an import leaves behind is named, once") {
  const std::string odd = write_piece("Odd", R"({
    "scenes": [{"name": "Day", "nodes": [0]}, {}], "images": [{"uri": "gone.png"}],
    "nodes": [{"mesh": 0, "extensions": {"ACME_link": {"node": 0}}}]})");
  place(odd);
  const std::string first = messages();
  for (const char* loss : {"Odd.gltf: The extension \"ACME_link\" is not carried over",
                           "only \"Day\"", "images[0] cannot be read"}) {
    CHECK(first.find(loss) != std::string::npos);
  }
  place(odd);
  CHECK(messages() == first);
  const json saved = stored();
  CHECK(saved["nodes"][1] == json::parse(R"({"mesh": 0})"));
  CHECK(!saved["materials"][0].contains("normalTexture"));
}

TEST_CASE_METHOD(Level, "A .gltf gets imported images as files beside it, and overwrites none") {
  gltf::Loaded packed = open(crate);
  save(packed, folder / "Packed.glb");
  const auto [kit, image] = GENERATE(table<std::string, std::string>(
      {{"kit/Crate.gltf", "wood-2.png"}, {"Packed.glb", "Packed-image0.png"}}));
  folder.write("out/wood.png", "another picture");
  place(folder / kit);
  store("out/level.gltf");
  const std::ptrdiff_t files = folder.entries();
  store("out/level.gltf");
  CHECK(folder.entries() == files);
  CHECK(json_in(folder, "out/level.gltf")["images"][0]["uri"] == image);
  CHECK(folder.read("out/" + image) == png);
  CHECK(folder.read("out/wood.png") == "another picture");
}

TEST_CASE_METHOD(Level, "A far light is no part of a kit's bounds") {
  const std::string lit = write_piece("Lit", R"({"nodes": [{"mesh": 0},
    {"translation": [0, -50, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
  CHECK(gltf::Kit::open(lit)->bounds() == Bounds{{0, 0, 0}, {2, 3, 0}});
}

TEST_CASE_METHOD(Level, "A file that could not be saved later, or is empty, is refused at once") {
  const std::string bad = write_piece("Bad", R"({"materials": [{"extensions":
    {"KHR_materials_sheen": {"sheenColorTexture": {"index": 7}}}}]})");
  CHECK(gltf::Kit::open(bad).error().message.find("textures") != std::string::npos);
  const std::string empty = folder.write("empty.gltf", document(R"("scenes": [{}])"));
  CHECK(gltf::Kit::open(empty).error().message == empty + ": there is nothing in it to place");
}

TEST_CASE_METHOD(Level,
                 "A click selects a whole piece and a double-click enters it, after saving too") {
  place(crate);
  place(crate);
  if (GENERATE(false, true)) {
    store("level.glb");
    reopen(folder / "level.glb");
  }
  const EntityId first = scene().find("Crate");
  const EntityId second = scene().find("Crate 2");
  const EntityId box = scene().first_child(first);
  const EntityId lamp = scene().first_child(box);
  CHECK(click_targets(session, {box, lamp, scene().first_child(second)}) ==
        std::vector{first, second});
  CHECK(click_target(session, lamp, true) == first);
  session.select(first);
  CHECK(click_target(session, lamp) == first);
  CHECK(click_target(session, lamp, true) == lamp);
  session.select(lamp);
  CHECK(click_target(session, box) == box);
  CHECK(click_target(session, scene().first_child(second)) == second);
}

TEST_CASE_METHOD(Level, "Each placed rig has its own skin, and they share one animation") {
  const std::string rig = write_rig(folder);
  place(rig);
  place(rig, {0, 0, 8});
  const json saved = stored();
  CHECK(saved["skins"].size() == 2);
  CHECK(saved["animations"].size() == 1);
  CHECK(saved["animations"][0]["samplers"].size() == 1);
  auto again = open(folder / "level.gltf");
  animate(again.scene, 1);
  CHECK(drawn(again.scene.snapshot(), node(again, 2))[1] == glm::dvec3(2, 2, 0));
  CHECK(drawn(again.scene.snapshot(), node(again, 7))[1] == glm::dvec3(2, 2, 8));

  const EntityId arm = scene().find("Arm");
  REQUIRE(session.remove({&arm, 1}));
  const json maimed = stored();
  CHECK(maimed["skins"][0]["joints"] == json{3, 9});
  CHECK(maimed["nodes"][3]["children"] == json{9});
  CHECK(maimed["nodes"][9] == json::object());
  CHECK(maimed["animations"][0]["channels"].size() == 1);
}

}  // namespace zui::test
