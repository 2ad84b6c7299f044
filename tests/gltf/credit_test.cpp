// An import keeps its credit and its variants, and brings only what was placed.

#include <set>

#include <zui/gltf/kit.hpp>

#include "parts.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

Parts furniture(const std::string& notice, float mark) {
  Parts parts;
  parts.json["asset"]["copyright"] = notice;
  parts.json["asset"]["extras"] = {{"author", notice}, {"tags", {1, 2}}};
  parts.root(
      {{"name", "Seat"}, {"mesh", parts.mesh(parts.floats(parts.view(marked_triangle(mark))))}});
  return parts;
}

struct Room {
  EntityId place(const Parts& parts, const std::string& name) {
    const std::string path = folder / name;
    if (!std::filesystem::exists(path)) parts.write(folder, name);
    const Result<gltf::Kit> kit = gltf::Kit::open(path);
    if (!kit) FAIL(kit.error().message);
    return kit->place(session).value();
  }
  json stored() {
    saved_to(document, session.scene(), folder / "room.glb");
    return json_at(folder / "room.glb");
  }
  void reopen() {
    gltf::Loaded loaded = open(folder / "room.glb");
    document = loaded.document;
    session.load(std::move(loaded.scene));
  }
  void remove(std::string_view name) {
    REQUIRE(session.remove(std::vector{session.scene().find(name)}));
  }

  Folder folder;
  gltf::Document document;
  EditorSession session;
};

TEST_CASE_METHOD(Room, "Each piece keeps its credit, and the file gathers the notices in use") {
  folder.write("room.glb", R"({"asset": {"version": "2.0", "copyright": "Mine"}})");
  reopen();
  place(furniture("Ann", 1), "Chair.glb");
  place(furniture("Ann", 1), "Chair.glb");
  place(furniture("Bo\nand Cy", 2), "Table.glb");
  place(furniture("Mine", 3), "Shelf.glb");
  CHECK(session.messages().empty());
  json saved = stored();
  CHECK(saved["asset"]["copyright"] == "Mine\nAnn\nBo\nand Cy");
  for (const std::size_t piece : {0U, 2U}) {
    CHECK(saved["nodes"][piece]["extras"]["zui"]["credits"].dump() ==
          R"([{"copyright":"Ann","extras":{"author":"Ann","tags":[1,2]}}])");
  }
  if (GENERATE(false, true)) reopen();
  CHECK(stored() == saved);
  remove("Chair");
  remove("Shelf");
  CHECK(stored()["asset"]["copyright"] == "Mine\nAnn\nBo\nand Cy");
  remove("Chair 2");
  CHECK(stored()["asset"]["copyright"] == "Mine\nBo\nand Cy");
  CHECK_FALSE(contains(folder.read("room.glb"), "Ann"));
  remove("Table");
  CHECK(stored()["asset"].dump() == R"({"copyright":"Mine","version":"2.0"})");
}

TEST_CASE_METHOD(Room, "What is taken out of a piece takes the credit along") {
  place(furniture("Ann", 1), "Chair.glb");
  stored();
  if (GENERATE(false, true)) reopen();
  REQUIRE(session.reparent(std::vector{session.scene().find("Seat")}, {}));
  remove("Chair");
  json saved = stored();
  CHECK(saved["asset"]["copyright"] == "Ann");
  CHECK(saved["nodes"][0]["extras"]["zui"]["credits"][0]["extras"]["author"] == "Ann");
}

TEST_CASE_METHOD(Room, "A notice stays for as long as another scene has its piece") {
  place(furniture("Ann", 1), "Chair.gltf");
  saved_to(document, session.scene(), folder / "two.gltf");
  json two = json_at(folder / "two.gltf");
  two["scenes"][1] = json(two["scenes"][0]);
  folder.write("room.glb", two.dump());
  reopen();
  remove("Chair");
  CHECK(stored()["asset"]["copyright"] == "Ann");
}

TEST_CASE_METHOD(Room, "Variants and metadata come along, and variants of one name become one") {
  const auto with_variants = [](const char* first, const char* second, float mark) {
    Parts parts = furniture("Ann", mark);
    parts.json["materials"] = {{{"name", first}}, {{"name", second}}};
    parts.json["extensions"]["KHR_materials_variants"]["variants"] = parts.json["materials"];
    parts.json["meshes"][0]["primitives"][0]["extensions"]["KHR_materials_variants"] = json::parse(
        R"({"mappings": [{"material": 0, "variants": [0]}, {"material": 1, "variants": [1]}]})");
    parts.json["extensions"]["KHR_xmp_json_ld"]["packets"][0]["dc:rights"] = first;
    parts.json["asset"]["extensions"]["KHR_xmp_json_ld"]["packet"] = 0;
    return parts;
  };
  place(with_variants("Oak", "Dark", 1), "Chair.glb");
  place(with_variants("Dark", "Red", 2), "Table.glb");
  json saved = stored();
  CHECK(saved["extensions"]["KHR_materials_variants"]["variants"].dump() ==
        R"([{"name":"Oak"},{"name":"Dark"},{"name":"Red"}])");
  CHECK(saved["materials"] == saved["extensions"]["KHR_materials_variants"]["variants"]);
  CHECK(saved["meshes"][1]["primitives"][0]["extensions"]["KHR_materials_variants"].dump() ==
        R"({"mappings":[{"material":1,"variants":[1]},{"material":2,"variants":[2]}]})");
  CHECK(saved["nodes"][2]["extensions"]["KHR_xmp_json_ld"]["packet"] == 1);
  CHECK(saved["extensions"]["KHR_xmp_json_ld"]["packets"][1]["dc:rights"] == "Dark");
  CHECK(saved["extensionsUsed"].size() == 2);
}

TEST_CASE_METHOD(Room, "Of a view that two scenes share, only what was placed comes, and once") {
  Parts parts;
  const std::size_t view = parts.view(marked_triangle(77.5F) + triangle_bytes());
  parts.root({{"name", "Seat"}, {"mesh", parts.mesh(parts.floats(view, 36))}});
  parts.root({{"mesh", parts.mesh(parts.floats(view))}}, 1);
  for (int round = 0; round < 2; ++round) {
    place(parts, "Chair.glb");
    CHECK(stored()["buffers"][0]["byteLength"] == 36);
    reopen();
    CHECK(positions_of(open(folder / "room.glb"), "Seat") == triangle_bytes());
  }
}

/// A lamp whose material, light, camera and visibility are animated by `pointers`.
Parts lamp(const std::vector<std::string>& pointers) {
  Parts parts;
  parts.json["extensionsUsed"] = {"KHR_lights_punctual", "KHR_node_visibility", "ACME_glow"};
  parts.json["extensions"] =
      json::parse(R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
  parts.json["cameras"] =
      json::parse(R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])");
  parts.json["materials"] = json::parse(R"([{"name": "Unused"},
      {"pbrMetallicRoughness": {}, "extensions": {"ACME_glow": {"power": 1}}}])");
  json node = json::parse(R"({"name": "Bulb", "camera": 0, "extensions":
      {"KHR_lights_punctual": {"light": 0}, "KHR_node_visibility": {"visible": true}}})");
  node["mesh"] = parts.mesh(parts.floats(parts.view(triangle_bytes())), {{"material", 1}});
  parts.root(node);
  if (pointers.empty()) return parts;
  parts.json["extensionsUsed"].push_back("KHR_animation_pointer");
  json& animation = parts.json["animations"][0];
  const std::size_t keys = parts.floats(parts.view(bytes_of<float>({0, 77.5F})), 0, "SCALAR", 2);
  animation["samplers"][0] = {{"input", keys}, {"output", keys}};
  for (const std::string& pointer : pointers) {
    json channel = {{"sampler", 0}, {"target", {{"path", "pointer"}}}};
    channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
    animation["channels"].push_back(channel);
  }
  return parts;
}

std::multiset<std::string> pointers_in(json file) {
  std::multiset<std::string> pointers;
  for (json& animation : file["animations"]) {
    for (json& channel : animation["channels"]) {
      pointers.insert(
          channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].get<std::string>());
    }
  }
  return pointers;
}

TEST_CASE_METHOD(Room, "An import keeps its animation pointers, which move nothing else") {
  const Parts animated =
      lamp({"/materials/0/alphaCutoff", "/materials/1/extensions/ACME_glow/power",
            "/materials/1/pbrMetallicRoughness/roughnessFactor",
            "/extensions/KHR_lights_punctual/lights/0/intensity", "/cameras/0/perspective/yfov",
            "/nodes/0/extensions/KHR_node_visibility/visible"});
  place(lamp({}), "Still.glb");
  place(animated, "Lamp.glb");
  place(animated, "Lamp.glb");
  stored();
  if (GENERATE(false, true)) reopen();
  place(lamp({}), "Other.glb");
  json saved = stored();
  CHECK(pointers_in(saved) ==
        std::multiset<std::string>{"/materials/1/pbrMetallicRoughness/roughnessFactor",
                                   "/extensions/KHR_lights_punctual/lights/1/intensity",
                                   "/cameras/1/perspective/yfov",
                                   "/nodes/3/extensions/KHR_node_visibility/visible",
                                   "/nodes/5/extensions/KHR_node_visibility/visible"});
  CHECK(std::ranges::count(saved["extensionsUsed"], "KHR_animation_pointer") == 1);
  for (const std::size_t index : {1U, 3U, 5U, 7U}) {
    json& node = saved["nodes"][index];
    const int item = index == 3 || index == 5 ? 1 : 0;
    CHECK(node["camera"] == item);
    CHECK(node["extensions"]["KHR_lights_punctual"]["light"] == item);
    CHECK(saved["meshes"][node["mesh"].get<std::size_t>()]["primitives"][0]["material"] == item);
  }
  remove("Lamp");
  remove("Lamp 2");
  CHECK_FALSE(stored().contains("animations"));
  CHECK_FALSE(has_mark(folder.read("room.glb"), 77.5F));
}

TEST_CASE_METHOD(Room, "A still import does not share a material that the document animates") {
  place(lamp({"/materials/1/alphaCutoff"}), "Lamp.glb");
  stored();
  if (GENERATE(false, true)) reopen();
  place(lamp({}), "Still.glb");
  json saved = stored();
  CHECK(pointers_in(saved) == std::multiset<std::string>{"/materials/0/alphaCutoff"});
  CHECK(saved["meshes"][1]["primitives"][0]["material"] == 1);
}

TEST_CASE_METHOD(Room, "An import keeps a pointer to the weights of its mesh") {
  place(lamp({}), "Still.glb");
  place(lamp({"/meshes/0/weights"}), "Lamp.glb");
  json saved = stored();
  CHECK(pointers_in(saved) == std::multiset<std::string>{"/meshes/1/weights"});
  CHECK(saved["nodes"][3]["mesh"] == 1);
}

TEST_CASE_METHOD(Room, "An import keeps image files of formats that are not drawn") {
  const bool avif = GENERATE(false, true);
  const char* extension = avif ? "EXT_texture_avif" : "MSFT_texture_dds";
  const std::string picture = avif ? "sizeftypavif picture" : "DDS | picture";
  folder.write("picture", picture);
  Parts parts = lamp({});
  parts.json["extensionsUsed"].push_back(extension);
  parts.json["images"][0]["uri"] = "picture";
  parts.json["textures"][0]["extensions"][extension]["source"] = 0;
  parts.json["materials"][1]["emissiveTexture"]["index"] = 0;
  place(parts, "Lamp.glb");
  json saved = stored();
  CHECK(saved["images"][0]["mimeType"] == (avif ? "image/avif" : "image/vnd-ms.dds"));
  CHECK(saved["materials"][0]["emissiveTexture"]["index"] == 0);
  CHECK(contains(folder.read("room.glb"), picture));
}

TEST_CASE_METHOD(Room, "A piece is named without glTF extensions, above the highest number") {
  const Parts parts = furniture("Ann", 1);
  const auto next = [&](const char* file) {
    return std::string(session.scene().name(place(parts, file)));
  };
  CHECK(next("floor.gltf.glb") == "floor");
  CHECK(next("v1.2.glb") == "v1.2");
  CHECK(next("floor.glb") == "floor 2");
  REQUIRE(session.rename(session.scene().find("v1.2"), "floor 7"));
  CHECK(next("v1.2.glb") == "v1.2");
  CHECK(next("floor.glb") == "floor 8");
  session.undo();
  CHECK(next("floor.glb") == "floor 8");
  remove("floor 8");
  remove("floor 7");
  CHECK(next("floor.glb") == "floor 3");
}

}  // namespace
}  // namespace zui::test
