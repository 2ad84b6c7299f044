// A save leaves out whatever only deleted objects used.

#include <random>

#include <zui/gltf/kit.hpp>
#include <zui/gltf/maintenance.hpp>

#include "parts.hpp"

#if ZUI_GLTF_MESHOPT
#include <meshoptimizer.h>
#endif

namespace zui::test {
namespace {

using nlohmann::json;

constexpr float secret = 1234.5F;

/// "Secret" uses one of everything, all named for it, and comes first, so that "Public" is
/// renumbered.
Parts secret_and_public() {
  Parts parts;
  const std::size_t shared = parts.view(marked_triangle(secret) + triangle_bytes());
  const std::size_t keys =
      parts.view(bytes_of<float>({secret, secret, secret, secret, 0, 1, 2, 3}));
  parts.json.update(json::parse(R"({
    "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_variants", "KHR_materials_sheen",
                       "KHR_animation_pointer", "KHR_xmp_json_ld", "KHR_materials_unlit"],
    "extensionsRequired": ["KHR_materials_sheen", "KHR_materials_unlit"],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "name": "Secret"}]},
      "KHR_materials_variants": {"variants": [{"name": "Secret"}, {"name": "Night"}]},
      "KHR_xmp_json_ld": {"packets": [{"dc:title": "Secret"}]}},
    "cameras": [{"name": "Secret", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "skins": [{"name": "Secret", "joints": [1]}],
    "samplers": [{"name": "Secret"}], "textures": [{"name": "Secret", "sampler": 0, "source": 0}],
    "materials": [
      {"name": "Secret", "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0}}}},
      {"name": "Secret too"}, {"name": "Day", "extensions": {"KHR_materials_unlit": {}}},
      {"name": "Night"}],
    "animations": [
      {"name": "Secret", "samplers": [{"input": 2, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]},
      {"name": "Both", "samplers": [{"input": 2, "output": 3}, {"input": 4, "output": 5}],
       "channels": [
        {"sampler": 0, "target": {"path": "pointer", "extensions":
          {"KHR_animation_pointer": {"pointer": "/materials/0/emissiveFactor"}}}},
        {"sampler": 1, "target": {"path": "pointer", "extensions":
          {"KHR_animation_pointer": {"pointer": "/materials/2/emissiveFactor"}}}}]}],
    "scenes": [{"nodes": [0, 2]}],
    "nodes": [{"name": "Secret", "mesh": 0, "skin": 0, "children": [1], "extras": {"a": "Secret"}},
      {"name": "Secret child", "camera": 0, "extensions":
        {"KHR_lights_punctual": {"light": 0}, "KHR_xmp_json_ld": {"packet": 0}}},
      {"name": "Public", "mesh": 1}]})"));
  parts.add("images", {{"bufferView", parts.view(png_bytes(0, 8, 1, "a") + "Secret")},
                       {"mimeType", "image/png"}});
  for (std::size_t i = 0; i < 2; ++i) {
    json primitive{{"material", 2 * i}};
    primitive["extensions"]["KHR_materials_variants"]["mappings"][0] = {
        {"material", 2 * i + 1}, {"variants", json::array({i})}};
    parts.mesh(parts.floats(shared, 36 * i), primitive);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    parts.floats(keys, 16 * i, "SCALAR", 1);
    parts.floats(keys, 16 * i + 4, "VEC3", 1);
  }
  return parts;
}

void check_no_secret(const Folder& folder) {
  const std::string bytes = all_bytes(folder);
  CHECK_FALSE(contains(bytes, "Secret"));
  CHECK_FALSE(has_mark(bytes, secret));
}

TEST_CASE("What only a deleted object used is gone, and an undo brings it back") {
  const Folder from;
  const Folder to;
  const std::string name = GENERATE("a.gltf", "a.glb");
  const std::string other = GENERATE("b.gltf", "b.glb");
  const Parts parts = secret_and_public();
  auto file = open(parts.write(from, name));
  const json original = json_at(from / name);
  RemovedEntities removed = delete_named(file, "Secret");
  CHECK(save(file, to / other).empty());
  check_no_secret(to);
  CHECK(positions_of(open(to / other), "Public") == triangle_bytes());

  json saved = json_at(to / other);
  for (const char* table : {"skins", "cameras", "images", "textures", "samplers"}) {
    CHECK_FALSE(saved.contains(table));
  }
  CHECK(saved["buffers"][0]["byteLength"] == 36 + 16);
  CHECK(saved["extensions"].dump() ==
        R"({"KHR_materials_variants":{"variants":[{"name":"Night"}]}})");
  CHECK(saved["meshes"].dump() ==
        R"([{"primitives":[{"attributes":{"POSITION":0},"extensions":{"KHR_materials_variants":)"
        R"({"mappings":[{"material":1,"variants":[0]}]}},"material":0}]}])");
  CHECK(saved["animations"].dump() ==
        R"([{"channels":[{"sampler":0,"target":{"extensions":{"KHR_animation_pointer":)"
        R"({"pointer":"/materials/0/emissiveFactor"}},"path":"pointer"}}],"name":"Both",)"
        R"("samplers":[{"input":1,"output":2}]}])");
  CHECK(saved["extensionsUsed"].dump() ==
        R"(["KHR_materials_variants","KHR_animation_pointer","KHR_materials_unlit"])");
  CHECK(saved["extensionsRequired"].dump() == R"(["KHR_materials_unlit"])");

  const Result<> restored = file.scene.restore(std::move(removed));
  REQUIRE(restored);
  save(file, from / name);
  CHECK(json_at(from / name) == original);
  CHECK(contains(all_bytes(from), parts.bytes));
}

TEST_CASE("With an unknown extension, empty placeholders hold every index") {
  const Folder from;
  const Folder to;
  Parts parts = secret_and_public();
  parts.json["nodes"][2]["extensions"]["ACME_x"] = {{"partner", 2}};
  auto file = open(parts.write(from, "a.glb"));
  delete_named(file, "Secret");
  const std::string path = to / GENERATE("b.gltf", "b.glb");
  save(file, path);
  check_no_secret(to);
  json saved = json_at(path);
  CHECK(saved["nodes"] == json{json::object(), json::object(), parts.json["nodes"][2]});
  CHECK(saved["meshes"][1] == parts.json["meshes"][1]);
  CHECK(saved["animations"][1]["name"] == "Both");
  for (const char* table : {"meshes", "materials", "textures", "images", "skins", "cameras"}) {
    CHECK(saved[table].size() == parts.json[table].size());
  }
  auto again = open(path);
  CHECK(again.scene.size() == 1);
  CHECK(positions_of(again, "Public") == triangle_bytes());
  save(again, path);
  CHECK(json_at(path) == saved);
}

TEST_CASE("What an unknown extension names by one of glTF's own keys is in use") {
  const Folder folder;
  Parts parts;
  const std::size_t mesh = parts.mesh(parts.floats(parts.view(triangle_bytes())));
  parts.root({{"name", "Secret"},
              {"mesh", mesh},
              {"extensions", {{"ACME_x", {{"bufferView", parts.view("Secret")}}}}}});
  parts.root({{"extensions", {{"ACME_x", {{"shape", {{"mesh", mesh}}}}}}}});
  const Folder to;
  auto file = open(parts.write(folder, "a.glb"));
  delete_named(file, "Secret");
  save(file, to / "b.glb");
  check_no_secret(to);
  CHECK(bytes_of(geometry_of(open(to / "b.glb")).positions) == triangle_bytes());
}

TEST_CASE("A .gltf gets a new .bin, once, and the files that it leaves are named") {
  const Folder folder;
  Parts parts = secret_and_public();
  parts.json["images"][0] = {{"uri", "paint.png"}};
  const std::string png = png_bytes(0, 8, 1, "a");
  folder.write("paint.png", png);
  const std::string path = parts.write(folder, "a.gltf");
  auto file = open(path);
  RemovedEntities removed = delete_named(file, "Secret");
  const gltf::Saved saved = saved_to(file.document, file.scene, path);
  CHECK(saved.unused_files == std::vector{folder / "data.bin", folder / "paint.png"});
  CHECK(contains(saved.warnings.at(0), R"("data.bin", "paint.png")"));
  CHECK(json_at(path)["buffers"][0]["uri"] == "a.bin");
  CHECK_FALSE(has_mark(folder.read("a.bin"), secret));
  CHECK(folder.read("data.bin") == parts.bytes);
  CHECK(folder.read("paint.png") == png);

  file.scene.set_name(file.scene.find("Public"), "Renamed");
  CHECK(save(file, path).empty());
  CHECK(folder.entries() == 4);
  const Result<> restored = file.scene.restore(std::move(removed));
  REQUIRE(restored);
  CHECK(saved_to(file.document, file.scene, path).unused_files == std::vector{folder / "a.bin"});
  CHECK(json_at(path)["buffers"][0]["uri"] == "data.bin");
}

TEST_CASE("Shared, interleaved and overlapping views lose just the deleted bytes") {
  std::mt19937 random(11);
  for (int round = 0; round < 60; ++round) {
    constexpr std::size_t count = 6;
    const auto mark = [](std::size_t object) { return 1000.5F + 10 * static_cast<float>(object); };
    Parts parts;
    for (std::size_t first = 0; first < count; first += 2) {
      const std::string a = marked_triangle(mark(first));
      const std::string b = marked_triangle(mark(first + 1));
      std::string rows;
      for (std::size_t at = 0; at < 36; at += 12) rows += a.substr(at, 12) + b.substr(at, 12);
      const auto layout = random() % 3;
      const std::size_t view =
          layout == 0 ? parts.view(rows, {{"byteStride", 24}}) : parts.view(a + b);
      parts.mesh(parts.floats(view));
      json second = parts.json["bufferViews"][view];
      parts.mesh(parts.floats(layout == 1 ? parts.add("bufferViews", second) : view,
                              layout == 0 ? 12 : 36));
      parts.view(std::string(random() % 4 + 1, 'u'));
    }
    for (std::size_t i = 0; i < count; ++i) parts.root({{"name", std::to_string(i)}, {"mesh", i}});
    const Folder folder;
    auto file = open(parts.write(folder, "a.glb"));
    const auto deleted = random();
    for (std::size_t i = 0; i < count; ++i) {
      if ((deleted >> i & 1U) != 0) delete_named(file, std::to_string(i));
    }
    save(file, folder / "a.glb");
    const auto again = open(folder / "a.glb");
    for (std::size_t i = 0; i < count; ++i) {
      if ((deleted >> i & 1U) != 0) {
        REQUIRE_FALSE(has_mark(folder.read("a.glb"), mark(i)));
      } else {
        REQUIRE(positions_of(again, std::to_string(i)) == marked_triangle(mark(i)));
      }
    }
  }
}

TEST_CASE("Of an accessor that objects share, the deleted one's vertices go") {
  Parts parts;
  const std::size_t positions =
      parts.floats(parts.view(marked_triangle(secret) + triangle_bytes()), 0, "VEC3", 6);
  parts.json["accessors"][0].update({{"min", {0, 0, 0}}, {"max", {1235.5, 1235.5, 1234.5}}});
  const std::size_t corners = parts.view(bytes_of<std::uint16_t>({0, 1, 2, 5, 3, 4}));
  for (const std::size_t i : {0U, 1U}) {
    const std::size_t indices = parts.floats(corners, 6 * i, "SCALAR");
    parts.json["accessors"][indices]["componentType"] = 5123;
    parts.root({{"name", i == 0 ? "Secret" : "Public"},
                {"mesh", parts.mesh(positions, {{"indices", indices}})}},
               1 - i);
  }
  const Folder from;
  const Folder to;
  const std::string path = to / GENERATE("b.gltf", "b.glb");
  if (GENERATE(false, true)) {
    parts.json["scenes"] = {{{"nodes", {0, 1}}}};
    auto file = open(parts.write(from, "a.gltf"));
    delete_named(file, "Secret");
    save(file, path);
  } else {
    EditorSession session;
    REQUIRE(gltf::Kit::open(parts.write(from, "a.gltf"))->place(session));
    gltf::Document level;
    saved_to(level, session.scene(), path);
  }
  check_no_secret(to);
  CHECK(positions_of(open(path), "Public") == triangle_bytes());
  CHECK(geometry_of(open(path)).indices == std::vector<std::uint32_t>{2, 0, 1});
  CHECK(json_at(path)["accessors"][0]["max"] == json{2, 3, 0});
  CHECK(json_at(path)["buffers"].size() == 1);
}

TEST_CASE("An animated light that an edit has to copy stays animated") {
  const Folder folder;
  auto file = open(folder.write("a.gltf", document(R"(
      "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
      "animations": [{"channels": [
        {"target": {"extensions": {"KHR_animation_pointer":
          {"pointer": "/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle"}}}},
        {"target": {"extensions": {"KHR_animation_pointer":
          {"pointer": "/extensions/KHR_lights_punctual/lights/0/color"}}}}]}])")));
  json expected = json_at(folder / "a.gltf")["animations"];
  expected[0]["channels"].erase(0);
  file.scene.set(node(file, 0), LightComponent{.kind = LightKind::Point});
  save(file, folder / "a.gltf");
  CHECK(json_at(folder / "a.gltf")["animations"] == expected);
}

TEST_CASE("Sparse values, instances and Draco data go with their objects") {
  Parts parts;
  parts.root(
      {{"name", "Public"}, {"mesh", parts.mesh(parts.floats(parts.view(triangle_bytes())))}});
  const std::size_t sparse = parts.view(bytes_of<std::uint32_t>({1, 2}) + marked_triangle(secret));
  parts.add("accessors", json::parse(R"({"componentType": 5126, "count": 3, "type": "VEC3",
      "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5125},
                 "values": {"bufferView": 1, "byteOffset": 8}}})"));
  json secret_node{{"name", "Secret"}, {"mesh", parts.mesh(1)}};
  secret_node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
      parts.floats(sparse, 32, "VEC3", 1);
  parts.root(secret_node);
  // With no positions it is not drawn, so it need not be real Draco data.
  parts.json["meshes"][1]["primitives"][1]["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", parts.view("Secret")}};
  parts.json["extensionsUsed"] = {"KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"};
  const Folder folder;
  auto file = open(parts.write(folder, "a.glb"));
  delete_named(file, "Secret");
  save(file, folder / "a.glb");
  check_no_secret(folder);
  CHECK(json_at(folder / "a.glb")["buffers"][0]["byteLength"] == 36);
  CHECK_FALSE(json_at(folder / "a.glb").contains("extensionsUsed"));
}

TEST_CASE("The nodes of a very large file follow their meshes") {
  Parts parts;
  parts.mesh(parts.floats(parts.view(marked_triangle(secret))));
  parts.mesh(parts.floats(parts.view(triangle_bytes())));
  parts.json["nodes"] = json::array_t(200'000, json::object());
  parts.json["nodes"][0] = {{"name", "Secret"}, {"mesh", 0}};
  parts.json["nodes"][1] = {{"name", "Public"}, {"mesh", 1}};
  const Folder folder;
  auto file = open(parts.write(folder, "a.glb"));
  delete_named(file, "Secret");
  save(file, folder / "a.glb");
  check_no_secret(folder);
  CHECK(contains(folder.read("a.glb"), R"({"mesh":0,"name":"Public"})"));
}

TEST_CASE("What was unused on opening stays until it is removed, which can be undone") {
  Parts parts;
  const std::size_t shared = parts.view(marked_triangle(secret) + triangle_bytes());
  parts.add("nodes", {{"name", "Secret"}, {"mesh", parts.mesh(parts.floats(shared))}});
  parts.root({{"name", "Public"}, {"mesh", parts.mesh(parts.floats(shared, 36))}});
  parts.root({{"name", "Spare"}, {"mesh", 0}});
  parts.add("materials", {{"name", "Secret"}});
  parts.bytes += "Secret" + std::string(994, 'x');
  parts.json["extensionsUsed"] = {"KHR_materials_sheen"};
  const Folder folder;
  const std::string path = parts.write(folder, "a.glb");
  auto file = open(path);
  delete_named(file, "Spare");
  EditorSession session(std::move(file.scene));
  saved_to(file.document, session.scene(), path);
  const std::string before = folder.read("a.glb");
  CHECK(contains(before, parts.bytes));

  const std::uint64_t freed = gltf::remove_unused_data(session, file.document).value();
  CHECK(session.history().label(0) == "Remove unused data");
  saved_to(file.document, session.scene().clone(), path);
  check_no_secret(folder);
  CHECK(positions_of(open(path), "Public") == triangle_bytes());
  CHECK_FALSE(json_at(path).contains("extensionsUsed"));
  // The chunks are padded to four bytes.
  CHECK((before.size() - folder.read("a.glb").size()) - freed + 3 <= 6);
  CHECK(gltf::remove_unused_data(session, file.document) == 0);
  CHECK(session.history().size() == 1);

  session.undo();
  saved_to(file.document, session.scene(), path);
  CHECK(folder.read("a.glb") == before);
}

TEST_CASE("Removing unused data spares what an unknown extension may name") {
  Parts parts;
  parts.view("Secret" + std::string(200, 'x'));
  parts.root({{"extensions", {{"ACME_x", {{"sound", parts.view("a tune")}}}}}});
  const Folder folder;
  auto file = open(parts.write(folder, "a.glb"));
  EditorSession session(std::move(file.scene));
  CHECK(gltf::remove_unused_data(session, file.document).value() > 200);
  saved_to(file.document, session.scene(), folder / "a.glb");
  check_no_secret(folder);
  CHECK(contains(folder.read("a.glb"), "a tune"));
  CHECK(json_at(folder / "a.glb")["bufferViews"][1]["byteLength"] == 6);
}

#if ZUI_GLTF_MESHOPT

TEST_CASE("A meshopt stream that objects share is compressed again without the deleted one") {
  const std::string name = GENERATE("EXT_meshopt_compression", "KHR_meshopt_compression");
  const bool has_fallback = GENERATE(false, true);
  const std::string vertices = marked_triangle(secret) + triangle_bytes();
  const std::vector<unsigned> indices{2, 1, 0, 0, 1, 2};
  std::vector<unsigned char> out(4096);
  const auto taken = [&](std::size_t size) { return bytes_of(out).substr(0, size); };
  meshopt_encodeIndexVersion(1);
  meshopt_encodeVertexVersion(0);
  Parts parts;
  parts.view(taken(meshopt_encodeVertexBuffer(out.data(), out.size(), vertices.data(), 6, 12)),
             {{"mode", "ATTRIBUTES"}, {"byteStride", 12}, {"count", 6}});
  parts.view(taken(meshopt_encodeIndexBuffer(out.data(), out.size(), indices.data(), 6)),
             {{"mode", "TRIANGLES"}, {"byteStride", 4}, {"count", 6}});
  for (std::size_t i = 0; i < 2; ++i) {
    json& view = parts.json["bufferViews"][i];
    view = {{"buffer", 1},
            {"byteOffset", 72 * i},
            {"byteLength", i == 0 ? 72 : 24},
            {"extensions", {{name, view}}}};
    const std::size_t corners = parts.floats(1, 12 * i, "SCALAR");
    parts.json["accessors"][corners]["componentType"] = 5125;
    parts.root({{"name", i == 0 ? "Secret" : "Public"},
                {"mesh", parts.mesh(parts.floats(0, 36 * i), {{"indices", corners}})}});
  }
  parts.json["buffers"][1] = {{"byteLength", 96}, {"extensions", {{name, {{"fallback", true}}}}}};
  const Folder from;
  if (has_fallback) {
    from.write("plain.bin", vertices + bytes_of(indices));
    parts.json["buffers"][1]["uri"] = "plain.bin";
  }
  const std::string path = parts.write(from, "a.glb");
  const bool decodes = name.starts_with("EXT") || MESHOPTIMIZER_VERSION >= 1000;
  if (!decodes && !has_fallback) {
    CHECK(contains(error_of(path), "meshoptimizer 1.0 or later, which KHR_meshopt_compression"));
    return;
  }
  auto file = open(path);
  delete_named(file, "Secret");
  const Folder to;
  save(file, to / "b.glb");
  check_no_secret(to);
  json saved = json_at(to / "b.glb");
  CHECK(saved["buffers"].back()["byteLength"] == 48);
  for (json& view : saved["bufferViews"]) {
    if (decodes) CHECK(view["extensions"][name]["count"] == 3);
  }
  const auto again = open(to / "b.glb");
  CHECK(positions_of(again, "Public") == triangle_bytes());
  CHECK(geometry_of(again).indices == std::vector<std::uint32_t>{0, 1, 2});
}

#endif

}  // namespace
}  // namespace zui::test
