// nlohmann/json reads back what was saved, apart from the codec's own JSON values and writer.

#include <algorithm>
#include <cstring>
#include <random>

#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace zui::test {
namespace {

using Json = nlohmann::ordered_json;

Json json_in(const std::string& path) {
  std::string bytes = read_bytes(to_path(path));
  if (bytes.starts_with("glTF")) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[12], sizeof length);
    bytes = bytes.substr(20, length);
  }
  return Json::parse(bytes);
}

/// An open document, to edit and save.
struct Editing {
  explicit Editing(const std::string& members, const gltf::LoadOptions& options = {})
      : path(folder.write("a.gltf", document(members))), file(open(path, options)) {}

  EntityId operator[](std::uint32_t number) const { return node(file, number); }
  Json saved() {
    warnings = save(file, path);
    return json_in(path);
  }
  /// As compact text, in which the order of keys and the spelling of numbers count.
  std::string saved(const char* key) { return saved()[key].dump(); }
  void remove(std::uint32_t number) { scene.remove(std::vector{(*this)[number]}); }

  Folder folder;
  std::string path;
  gltf::Loaded file;
  Scene& scene = file.scene;
  std::vector<std::string> warnings;
};

std::string compact(const std::string& text) { return Json::parse(text).dump(); }

TEST_CASE("A save with no edit keeps every value, in order") {
  Editing doc(
      R"("z": 1, "extensions": {"ACME_x": {"b": [], "a": {}}}, "scenes": [{"nodes": [0, 0]}],
      "nodes": [{"rotation": [0.707, 0, 0, 0.707], "children": [], "extras": null, "name": ""}, {}],
      "extras": [18446744073709551615, -9223372036854775808, 123456789012345678901234567890,
                 1.0, -0.0, 5e-324, 1e300, "\u0000\t\"\\é😀"])");
  const std::string before = json_in(doc.path).dump();
  CHECK(doc.saved().dump() == before);
  CHECK(contains(read_bytes(doc.path), "123456789012345678901234567890"));
}

TEST_CASE("A move changes one line of an indented file") {
  const std::string text =
      "{\r\n\t\"asset\": {\r\n\t\t\"version\": \"2.0\"\r\n\t},\r\n"
      "\t\"nodes\": [\r\n\t\t{\r\n\t\t\t\"translation\": [1, 2, 3],\r\n"
      "\t\t\t\"scale\": [1, 1, 1]\r\n\t\t},\r\n\t\t{}\r\n\t]\r\n}\r\n";
  const Folder folder;
  auto file = open(folder.write("a.gltf", text));
  file.scene.set_local(node(file, 0), {.translation = {1, 2.5, 3}});
  save(file, folder / "a.gltf");
  CHECK(folder.read("a.gltf") == std::string(text).replace(text.find("2, 3"), 1, "2.5"));
}

TEST_CASE("A matrix is patched by a move, replaced by a scale, and back after an undo") {
  const std::string nodes = R"([{"matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 5,6,7,1], "name": "A"}])";
  Editing doc(R"("nodes": )" + nodes);
  const Trs loaded = doc.scene.local(doc[0]);
  Trs edited = loaded;
  edited.translation.y = 0.5;
  doc.scene.set_local(doc[0], edited);
  CHECK(doc.saved()["nodes"][0]["matrix"].dump() == "[0,2,0,0,-2,0,0,0,0,0,2,0,5,0.5,7,1]");
  edited.scale.x = 3;
  doc.scene.set_local(doc[0], edited);
  CHECK_FALSE(doc.saved()["nodes"][0].contains("matrix"));
  const auto reopened = open(doc.path);
  CHECK(reopened.scene.local(node(reopened, 0)) == edited);
  doc.scene.set_local(doc[0], loaded);
  CHECK(doc.saved("nodes") == compact(nodes));
}

TEST_CASE("Numbers read back exactly") {
  Editing doc(R"("nodes": [{}])");
  std::mt19937_64 random(7);
  const auto real = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
  const auto wide = [&] { return std::ldexp(real(), static_cast<int>(real() * 200)); };
  for (int i = 0; i < 500; ++i) {
    doc.scene.create({.local = {{wide(), wide(), wide()},
                                glm::normalize(glm::dquat(real(), real(), real(), real())),
                                {wide(), wide(), wide()}}});
  }
  doc.saved();
  const auto reopened = open(doc.path);
  for (std::uint32_t i = 0; i <= 500; ++i) {
    REQUIRE(reopened.scene.local(node(reopened, i)) == doc.scene.local(doc[i]));
  }
}

TEST_CASE("Renamed, reparented, duplicated and new entities are saved") {
  Editing doc(R"("nodes": [{"name": "A", "children": [1]}, {"name": "B", "extras": {"id": 7}},
                           {"name": "C"}], "scenes": [{"nodes": [0, 2]}])");
  doc.scene.set_name(doc[0], "");
  doc.scene.set_name(doc[2], "bad \xFF");
  REQUIRE(doc.scene.place(doc[1], {.parent = doc[2]}));
  doc.scene.remove(std::vector{doc.scene.create()});
  doc.scene.duplicate(doc[1]);
  doc.scene.create({.name = "New"});
  CHECK(doc.saved("nodes") == compact(R"([{}, {"name": "B", "extras": {"id": 7}},
      {"name": "bad \uFFFD", "children": [1, 3]}, {"name": "B", "extras": {"id": 7}},
      {"name": "New"}])"));
  CHECK(doc.saved("scenes") == R"([{"nodes":[0,2,4]}])");
}

constexpr const char* referring = R"(
    "nodes": [{"name": "Gone", "children": [1]}, {}, {"children": [3]}, {}, {"skin": 1}],
    "scenes": [{"nodes": [0, 2, 4]}, {"nodes": [2]}],
    "skins": [{"joints": [1]}, {"joints": [3, 2], "skeleton": 2}],
    "animations": [
      {"channels": [{"target": {"node": 1, "path": "scale"}}]},
      {"channels": [{"target": {"node": 0, "path": "scale"}}, {"target": {"node": 3, "path": "scale"}},
        {"target": {"extensions": {"KHR_animation_pointer": {"pointer": "/nodes/1/scale"}}}},
        {"target": {"extensions": {"KHR_animation_pointer": {"pointer": "/nodes/4/scale"}}}}]}])";

TEST_CASE("Deleting remaps every reference, and undoing it restores them") {
  Editing doc(referring);
  const std::string before = json_in(doc.path).dump();
  RemovedEntities removed = doc.scene.remove(std::vector{doc[0]});
  CHECK(doc.saved().dump() == compact(document(R"(
      "nodes": [{"children": [1]}, {}, {"skin": 0}], "scenes": [{"nodes": [0, 2]}, {"nodes": [0]}],
      "skins": [{"joints": [1, 0], "skeleton": 0}],
      "animations": [{"channels": [{"target": {"node": 1, "path": "scale"}},
        {"target": {"extensions": {"KHR_animation_pointer": {"pointer": "/nodes/2/scale"}}}}]}])")));
  CHECK(doc.warnings.empty());
  const Result<> restored = doc.scene.restore(std::move(removed));
  REQUIRE(restored);
  CHECK(doc.saved().dump() == before);
}

TEST_CASE("With an unknown extension, deleting keeps every index") {
  const std::string unknown =
      GENERATE(R"(, "extensionsUsed": ["ACME_x"])",
               R"(, "materials": [{"extensions": {"ACME_x": {"node": 3}}}])");
  Editing doc(referring + unknown);
  Json expected = json_in(doc.path);
  expected["scenes"][0]["nodes"].erase(0);
  doc.remove(0);
  Json saved = doc.saved();
  CHECK(saved["nodes"].dump() == R"([{},{},{"children":[3]},{},{"skin":1}])");
  CHECK(saved["scenes"] == expected["scenes"]);
  CHECK(saved["skins"][1] == expected["skins"][1]);
  const Json& channels = expected["animations"][1]["channels"];
  CHECK(saved["animations"][1]["channels"] == Json::array({channels[1], channels[3]}));
}

TEST_CASE("A file with no scene gains one only when it needs one") {
  Editing doc(R"("nodes": [{}, {}], "extensionsUsed": ["ACME_x"])");
  doc.scene.create();
  CHECK_FALSE(doc.saved().contains("scenes"));
  doc.remove(0);
  CHECK(doc.saved("scenes") == R"([{"nodes":[1,2]}])");
}

TEST_CASE("Deleting everything leaves no empty array") {
  Editing doc(R"("nodes": [{}], "scenes": [{"nodes": [0]}])");
  doc.remove(0);
  CHECK(doc.saved().dump() == compact(document(R"("scenes": [{}])")));
}

TEST_CASE("A skin stays valid when its joints are deleted or pulled apart") {
  Editing doc(referring);
  SECTION("deleted") {
    doc.remove(3);
    // The other scene keeps both joints, and the node that has no mesh to bend gives the skin up.
    Json saved = doc.saved();
    CHECK(saved["nodes"].dump() ==
          R"([{"name":"Gone","children":[1]},{},{},{},{},{"children":[3]}])");
    CHECK(saved["scenes"].dump() == R"([{"nodes":[0,2,4]},{"nodes":[5]}])");
    CHECK(saved["skins"].dump() == R"([{"joints":[1]}])");
  }
  SECTION("pulled apart") {
    REQUIRE(doc.scene.place(doc[3], {}));
    Json saved = doc.saved();
    CHECK(saved["nodes"][7].dump() == R"({"name":"Skeleton","children":[3,2]})");
    CHECK(saved["scenes"].dump() == R"([{"nodes":[0,4,7]},{"nodes":[5]}])");
    CHECK(saved["skins"][1].dump() == R"({"joints":[3,2]})");
  }
}

TEST_CASE("An edited light or camera changes only its own node's") {
  Editing doc(R"("nodes": [{"camera": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}},
                           {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "cameras": [{"name": "Eye", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"name": "Bulb", "type": "point"}]}})");
  doc.scene.set(doc[0], CameraComponent{.fov_radians = 0.5, .near_depth = 1});
  doc.scene.set(doc[2], LightComponent{.intensity = 2.5});
  Json saved = doc.saved();
  CHECK(saved["cameras"].dump() ==
        R"([{"name":"Eye","type":"perspective","perspective":{"yfov":0.5,"znear":1}}])");
  CHECK(saved["extensions"]["KHR_lights_punctual"]["lights"].dump() ==
        R"([{"name":"Bulb","type":"point"},{"name":"Bulb","type":"point","intensity":2.5}])");
  doc.scene.erase<LightComponent>(doc[1]);
  doc.scene.erase<CameraComponent>(doc[0]);
  CHECK(doc.saved("nodes") == R"([{},{},{"extensions":{"KHR_lights_punctual":{"light":0}}}])");
}

TEST_CASE("An edited material changes only the edited factor") {
  Editing doc(R"("materials": [{"pbrMetallicRoughness": {"metallicFactor": 0.123456789012}}])");
  auto assets = std::make_shared<SceneAssets>(*doc.scene.assets());
  assets->materials[0].roughness = 0.8F;
  doc.scene.set_assets(assets);
  CHECK(doc.saved("materials") ==
        R"([{"pbrMetallicRoughness":{"metallicFactor":0.123456789012,"roughnessFactor":0.8}}])");
}

TEST_CASE("The grid is saved only while it differs from the default") {
  const std::string extras = GENERATE(R"({"mine":1})", "42", "null");
  Editing doc(R"("extras": )" + extras);
  const SceneGridSettings grid{.origin = {1, 2, 3}, .spacing = 0.25};
  doc.scene.set_grid(grid);
  Json block = doc.saved()["extras"]["zui"];
  CHECK(block["version"] == 1);
  CHECK(block["grid"].dump() == R"({"origin":[1.0,2.0,3.0],"spacing":0.25})");
  doc.file = open(doc.path);
  CHECK(doc.scene.grid() == grid);
  doc.scene.set_grid({});
  CHECK(doc.saved("extras") == extras);
}

TEST_CASE(
    "Extras of a later version are neither read nor changed, and edits are saved beside them") {
  const std::string extras = R"({"zui":{"version":2,"grid":{"spacing":5}}})";
  Editing doc(R"("extras": )" + extras);
  CHECK(doc.file.warnings.size() == 1);
  CHECK(doc.scene.grid() == SceneGridSettings{});
  doc.scene.set_grid({.spacing = 2});
  CHECK(doc.saved()["extras"]["zui"] == Json::parse(extras)["zui"]);
  CHECK(doc.warnings.empty());
  doc.file = open(doc.path);
  CHECK(doc.scene.grid().spacing == 2);
  doc.scene.set_grid({});
  CHECK(doc.saved("extras") == extras);
}

struct Health {
  int points = 0;
};

TEST_CASE("Registered components are saved, and those that could not be read are kept") {
  ComponentRegistry registry;
  REQUIRE(registry.add<Health>({"health", [](const Health& h) { return std::to_string(h.points); },
                                [](std::string_view text) -> Result<Health> {
                                  if (text == "?") return fail("not a number");
                                  return Health{std::stoi(std::string(text))};
                                }}));
  const auto with = [](const std::string& components) {
    return R"({"extras":{"zui":{"version":1,"components":{)" + components + "}}}}";
  };
  const std::string untouched =
      with(R"("health":"007")") + "," + with(R"("health":"?","other":"x")");
  Editing doc(R"("nodes": [)" + untouched + "," + with(R"("health":"1")") + ",{}]",
              {.registry = registry});
  CHECK(doc.scene.get<Health>(doc[0])->points == 7);
  CHECK(doc.file.warnings.size() == 2);
  doc.scene.erase<Health>(doc[2]);
  doc.scene.set(doc[3], Health{9});
  CHECK(doc.saved("nodes") == "[" + untouched + ",{}," + with(R"("health":"9")") + "]");
}

void check_same_assets(const SceneAssets& a, const SceneAssets& b) {
  const auto same_primitive = [](const Primitive& x, const Primitive& y) {
    return x.material == y.material && x.geometry->positions == y.geometry->positions &&
           x.geometry->indices == y.geometry->indices && x.geometry->uv0 == y.geometry->uv0;
  };
  CHECK(std::ranges::equal(a.meshes, b.meshes, [&](const Mesh& x, const Mesh& y) {
    return std::ranges::equal(x.primitives, y.primitives, same_primitive);
  }));
  CHECK(std::ranges::equal(a.materials, b.materials, [](const Material& x, const Material& y) {
    const auto& first = x.base_color_texture.image;
    const auto& second = y.base_color_texture.image;
    return first && second ? first->pixels == second->pixels : first == second;
  }));
}

/// Files state the bounds of their positions, which checks every way of decoding them.
void check_stated_bounds(Json root, const SceneAssets& assets) {
  for (std::size_t i = 0; i < root["meshes"].size(); ++i) {
    Json& primitives = root["meshes"][i]["primitives"];
    if (primitives.size() != 1 || primitives[0].contains("targets")) continue;
    Json& accessor = root["accessors"][primitives[0]["attributes"]["POSITION"].get<std::size_t>()];
    if (!accessor.contains("max")) continue;
    const int type = accessor["componentType"];
    const double most = type == 5120 ? 127 : type == 5121 ? 255 : type == 5122 ? 32767 : 65535;
    const auto stated = [&](const char* key) {
      const glm::dvec3 corner(accessor[key][0].get<double>(), accessor[key][1].get<double>(),
                              accessor[key][2].get<double>());
      return accessor.value("normalized", false) ? corner / most : corner;
    };
    // Draco rounds positions to a grid, and exporters pad the bounds to match.
    const double slack = 0.01 * glm::distance(stated("min"), stated("max"));
    CHECK(glm::distance(assets.meshes[i].bounds.min, stated("min")) <= slack);
    CHECK(glm::distance(assets.meshes[i].bounds.max, stated("max")) <= slack);
  }
}

void check_round_trip(const std::filesystem::path& model) {
  INFO(path_text(model));
  Result<gltf::Loaded> file = gltf::load(path_text(model));
  if (!file && contains(file.error().message, "this build of ZUI was made without")) {
    return skip(file.error().message);
  }
  if (!file) FAIL(file.error().message);
  for (const std::string& warning : file->warnings) CHECK_FALSE(contains(warning, "placeholder"));
  check_stated_bounds(json_in(path_text(model)), *file->scene.assets());

  const Folder folder;
  const std::string copy = folder / path_text(model.filename());
  CHECK(save(*file, copy).empty());
  CHECK((json_in(copy).dump() == json_in(path_text(model)).dump()));
  for (const auto& entry : std::filesystem::directory_iterator(folder / "")) {
    if (entry.path() == to_path(copy)) continue;
    CHECK((read_bytes(entry.path()) == read_bytes(model.parent_path() / entry.path().filename())));
  }
  const std::string other = folder / (model.extension() == ".glb" ? "other.gltf" : "other.glb");
  save(*file, other);
  check_same_assets(*file->scene.assets(), *open(other).scene.assets());
}

TEST_CASE("Every model of the corpus opens, saves unchanged, and converts") {
  const char* corpus = std::getenv("ZUI_GLTF_CORPUS");
  if (!corpus) return skip("ZUI_GLTF_CORPUS is not set");
  int models = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
    if (!gltf::has_gltf_extension(path_text(entry.path()))) continue;
    check_round_trip(entry.path());
    ++models;
  }
  CHECK(models > 0);
}

}  // namespace
}  // namespace zui::test
