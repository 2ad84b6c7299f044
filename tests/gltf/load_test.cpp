#include "fixtures.hpp"

namespace zui::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Points = std::vector<glm::vec3>;

/// Writes a .glb whose one buffer is `data`.
std::string write_glb(const Folder& folder, const std::string& members, const std::string& data) {
  const std::string buffer = R"("buffers": [{"byteLength": )" + std::to_string(data.size()) + "}],";
  return folder.write("a.glb", glb(document(buffer + members), data));
}

TEST_CASE("What is not a glTF file gets one message with its path and the cause") {
  const Folder folder;
  const std::string whole = glb(document(triangle_members("")), triangle_bytes());
  std::string old_glb = whole;
  old_glb[4] = 1;
  const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
      {"", "the file is empty"},
      {" \n", "the file is empty"},
      {"v 0 0 0\n", "this is not a glTF file: it is neither a JSON object nor GLB"},
      {R"({"name": "a package"})", "this is not a glTF file: it has no asset.version"},
      {R"({"asset": {"vers)", "the file is truncated: its JSON stops short"},
      {"{\n  \"a\": 1,\n}", "bad JSON at line 3, column 1"},
      {R"({"a": 1e999})", "bad JSON at line 1, column 11: a number is too large"},
      {R"({"asset": {"version": "1.0"}})", "asset.version: this is glTF 1.0"},
      {R"({"asset": {"version": 1}})", "asset.version: this is glTF 1.0"},
      {R"({"asset": {"version": "2.1", "minVersion": "2.1"}})", "asset.minVersion: is \"2.1\""},
      {"version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"},
      {old_glb, "this is binary glTF version 1"},
      {"{\"a\":" + std::string(256, '['), "the JSON is nested over 256 deep"},
  }));
  const std::string path = folder.write("a.gltf", bytes);
  CHECK_THAT(error_of(path), Catch::Matchers::StartsWith(path + ": " + cause));
}

TEST_CASE("A .glb cut at any length is called truncated") {
  const Folder folder;
  const std::string whole = glb(document(triangle_members("")), triangle_bytes());
  for (std::size_t length = 1; length < whole.size(); ++length) {
    REQUIRE(contains(error_of(folder.write("a.glb", whole.substr(0, length))), "is truncated"));
  }
}

TEST_CASE("Only regular local files are read") {
  const Folder folder;
  CHECK(error_of(folder / "a.glb") == folder / "a.glb: no such file or directory");
  CHECK(error_of(folder / ".") == folder / ".: this is a folder, not a file");
  const std::string pipe = make_special_file(folder / "");
  folder.write("a.bin", triangle_bytes());
  const auto with_buffer = [&](const std::string& uri) {
    return error_of(folder.write("a.gltf", document(triangle_members(uri))));
  };
  CHECK(
      contains(with_buffer(pipe), "buffers[0].uri: \"" + pipe + "\": this is not a regular file"));
  CHECK(contains(with_buffer("https://example.invalid/a.bin"), "is not a local file"));
  // Merely to look there, Windows would send the user's credentials.
  for (const char* share : {R"(\\\\example.invalid\\s\\a.bin)", "%5C%5Cexample.invalid/s/a.bin",
                            "/%2Fexample.invalid/s/a.bin", "file:////example.invalid/s/a.bin"}) {
    CHECK(contains(with_buffer(share), "is not a local file"));
  }
  CHECK(contains(with_buffer("a.bin%00.png"), "no such file"));
  CHECK(contains(with_buffer("data:;base64,A*AA"), "the data URI is malformed"));
  CHECK(contains(with_buffer("data:;base64,AAAA"), "is truncated: it has 3 of its 36 bytes"));
}

TEST_CASE("A structural fault names its JSON path") {
  const auto [members, cause] = GENERATE(table<std::string, std::string>({
      {R"("nodes": [{"children": [1]}, {"children": [0]}])", "nodes[0]: is in a cycle"},
      {R"("nodes": [{}, {"children": [1]}])", "nodes[1]: is in a cycle"},
      {R"("nodes": [{"children": [2]}, {"children": [2]}, {}])",
       "nodes[1].children[0]: node 2 has two parents, 0 and 1"},
      {R"("nodes": [{"children": [1]}])", "nodes[0].children[0]: 1 is out of range"},
      {R"("nodes": [{"mesh": 0}])", "nodes[0].mesh: 0 is out of range"},
      {R"("nodes": [{"camera": -1}])", "nodes[0].camera: must be a whole number"},
      {R"("nodes": [{"scale": [1, 2]}])", "nodes[0].scale: must be an array of 3 numbers"},
      {R"("nodes": [{"scale": [1, "2", 3]}])", "nodes[0].scale[1]: must be a number"},
      {R"("nodes": {})", "nodes: must be an array"},
      {R"("scenes": [{"nodes": [0]}])", "scenes[0].nodes[0]: 0 is out of range"},
      {R"("scenes": [{}], "scene": 1)", "scene: 1 is out of range"},
      {R"("skins": [{"joints": [4]}])", "skins[0].joints[0]: 4 is out of range"},
      {R"("bufferViews": [{"buffer": 0, "byteOffset": 4, "byteLength": 36}])",
       "bufferViews[0]: ends at byte 40, but buffers[0] has only 36"},
      {R"("bufferViews": [{"buffer": 0, "byteOffset": 18446744073709551615, "byteLength": 4}])",
       "bufferViews[0].byteOffset: is too large"},
      {R"("bufferViews": [{"buffer": 0, "byteLength": 36}],
          "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}])",
       "accessors[0]: ends at byte 48, but bufferViews[0] has only 36"},
      {R"("accessors": [{"componentType": 5126, "count": 4294967296, "type": "VEC3"}])",
       "accessors[0].count: is too large"},
      {R"("accessors": [{"componentType": 5126, "count": 4000000000, "type": "VEC3"}],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])",
       "meshes[0].primitives[0]: the decoded data is over the limit of 8 GiB"},
      {R"("bufferViews": [{"buffer": 0, "byteLength": 36}],
          "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                        {"bufferView": 0, "componentType": 5121, "count": 18, "type": "SCALAR"}],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])",
       "meshes[0].primitives[0].indices: index 64 is out of range: the primitive has 3 vertices"},
  }));
  const Folder folder;
  const std::string path = write_glb(folder, members, triangle_bytes());
  CHECK_THAT(error_of(path), Catch::Matchers::StartsWith(path + ": " + cause));
}

TEST_CASE("Limits admit their own value and refuse one more") {
  const Folder folder;
  const std::string text = document(R"("nodes": [{}, {"scale": [1, 1, 1]}])");
  const std::string path = folder.write("a.gltf", text);
  CHECK(gltf::load(path, {.limits = {.file_bytes = text.size(), .json_depth = 4, .nodes = 2}}));
  CHECK(contains(error_of(path, {.limits = {.file_bytes = text.size() - 1}}), "over the limit"));
  CHECK(contains(error_of(path, {.limits = {.json_depth = 3}}), "nested over 3 deep"));
  CHECK(contains(error_of(path, {.limits = {.nodes = 1}}),
                 "nodes: their number is over the limit of 1"));
}

TEST_CASE("Too many nodes and too much JSON are refused before the rest is parsed") {
  const Folder folder;
  const std::string nodes = folder.write("a.gltf", R"({"nodes": [{}, {}, {}, and no more)");
  CHECK(contains(error_of(nodes, {.limits = {.nodes = 2}}), "over the limit of 2"));
  std::string zeros = R"({"extras": [)";
  for (int i = 0; i < 100'000; ++i) zeros += "0,";
  CHECK(contains(error_of(folder.write("b.gltf", zeros), {.limits = {.decoded_bytes = 1U << 20U}}),
                 "the decoded data is over the limit of 1 MiB"));
  const std::string nested =
      document(R"("extras": {"nodes": [{}, {}]}, "nodes": [{"extras": {}}])");
  CHECK(gltf::load(folder.write("c.gltf", nested), {.limits = {.nodes = 1}}));
}

TEST_CASE("A load reports its progress and can be cancelled") {
  const Folder folder;
  const std::string path = folder.write("a.gltf", document(R"("nodes": [{}])"));
  gltf::Progress progress;
  CHECK(gltf::load(path, {.progress = &progress}));
  CHECK(progress.fraction == 1);
  progress.cancel = true;
  CHECK(error_of(path, {.progress = &progress}) == path + ": opening was cancelled");
}

TEST_CASE("A buffer is found however its URI was written") {
  const auto [file, uri] = GENERATE(table<std::string, std::string>({
      {"a b.bin", "a%20b.bin"},
      {"a b.bin", "a b.bin"},
      {"100%.bin", "100%.bin"},
      {"a%20b.bin", "a%20b.bin"},
      {"\xE2\x9D\xA4.bin", "%E2%9D%A4.bin"},
      {"\xE2\x9D\xA4.bin", "\\u2764.bin"},
      {"data/a.bin", "data\\\\a.bin"},
      {"unused",
       "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAA"},
  }));
  const Folder folder;
  folder.write(file, triangle_bytes());
  const auto loaded =
      open(folder.write("A.GLTF", "\xEF\xBB\xBF" + document(triangle_members(uri))));
  CHECK(geometry_of(loaded).positions == Points{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}});
  CHECK(loaded.warnings.empty());
}

TEST_CASE("UTF-16 text is refused by name") {
  const std::u16string text =
      u"\uFEFF{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"é❤😀\"}]}";
  const Folder folder;
  const std::string path = folder.write("a.gltf", bytes_of<char16_t>({text.begin(), text.end()}));
  CHECK(gltf::load(path).error().message == path + ": it is in UTF-16; save it as UTF-8");
}

TEST_CASE("Files outside the folder and extensions that are not drawn are named") {
  const Folder folder;
  folder.write("a.bin", triangle_bytes());
  const auto file = open(folder.write("in/a.gltf", document(triangle_members("../a.bin") + R"(,
      "extensionsUsed": ["ACME_x", "KHR_materials_unlit"], "extensionsRequired": ["ACME_x"])")));
  CHECK(file.warnings ==
        std::vector<std::string>{"The extension \"ACME_x\" is not drawn; it is kept in the file",
                                 "buffers[0]: \"../a.bin\" is outside the document's folder"});
}

TEST_CASE("Every primitive mode becomes a list") {
  const auto [mode, topology, indices] = GENERATE(table<int, Topology, Indices>({
      {0, Topology::Points, {0, 1, 2, 3, 4}},
      {1, Topology::Lines, {0, 1, 2, 3}},
      {2, Topology::Lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
      {3, Topology::Lines, {0, 1, 1, 2, 2, 3, 3, 4}},
      {4, Topology::Triangles, {0, 1, 2}},
      {5, Topology::Triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
      {6, Topology::Triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0}},
  }));
  const Folder folder;
  const auto file = open(folder.write("a.gltf", document(R"(
      "accessors": [{"componentType": 5126, "count": 5, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": )" +
                                                         std::to_string(mode) + "}]}]")));
  CHECK(geometry_of(file).topology == topology);
  CHECK(geometry_of(file).indices == indices);
}

TEST_CASE("Interleaved, normalised and sparse accessors give their values") {
  const Folder folder;
  // Each vertex is a position of three int8 and a colour of three uint8. Then a sparse change.
  const std::string data = bytes_of<std::uint8_t>(
      {127, 0, 0x80, 0, 255, 0, 51, 0, 0, 0x81, 0, 0, 0, 255, 0, 0, 1, 0, 0, 0, 0, 0, 255, 0});
  const auto file = open(write_glb(folder, R"(
      "bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 8},
                      {"buffer": 0, "byteOffset": 16, "byteLength": 8}],
      "accessors": [
        {"bufferView": 0, "componentType": 5120, "normalized": true, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 4, "componentType": 5121, "normalized": true, "count": 2,
         "type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5123},
                                    "values": {"bufferView": 1, "byteOffset": 4}}},
        {"bufferView": 0, "byteOffset": 4, "componentType": 5121, "count": 2, "type": "VEC2"}],
      "meshes": [{"primitives": [
        {"attributes": {"POSITION": 0, "COLOR_0": 1, "TEXCOORD_1": 2}, "mode": 1}]}])",
                                   data));
  const Geometry& geometry = geometry_of(file);
  CHECK(geometry.positions == Points{{1, 0, -1}, {0, -1, 0}});
  CHECK(geometry.colors == std::vector<glm::vec4>{{1, 0, 0.2F, 1}, {0, 0, 1, 1}});
  CHECK(geometry.uv1 == std::vector<glm::vec2>{{255, 0}, {0, 255}});
  CHECK(geometry.normals.empty());
}

TEST_CASE("A primitive holds only the vertices that it uses, and equal ones share them") {
  const Folder folder;
  const auto file = open(write_glb(folder, R"(
      "bufferViews": [{"buffer": 0, "byteLength": 40}], "materials": [{}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5123, "count": 2, "type": "SCALAR"}],
      "meshes": [
        {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 1}]},
        {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 1, "material": 0}]}])",
                                   triangle_bytes() + bytes_of<std::uint16_t>({2, 1})));
  CHECK(geometry_of(file).positions == Points{{2, 0, 0}, {0, 3, 0}});
  CHECK(geometry_of(file).indices == Indices{1, 0});
  CHECK(&geometry_of(file, MeshId{1}) == &geometry_of(file));
}

TEST_CASE("Morph targets take the node's weights, or else the mesh's, and instances repeat") {
  const Folder folder;
  const auto file =
      open(write_glb(folder, R"(
      "bufferViews": [{"buffer": 0, "byteLength": 84}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "meshes": [{"weights": [0.5],
                  "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
      "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [2]}, {"mesh": 0, "extensions":
        {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "SCALE": 2}}}}])",
                     triangle_bytes() + bytes_of<float>({0, 0, 1, 10, 0, 0, 1, 1, 1, -1, 1, 1})));
  const auto shown = [&](std::uint32_t n) {
    return geometry_of(file, file.scene.mesh(node(file, n)));
  };
  CHECK(shown(0).positions[1] == glm::vec3(3, 0, 0));
  CHECK(shown(1).positions[1] == glm::vec3(6, 0, 0));
  CHECK(shown(2).positions ==
        Points{{0, 0, 1}, {3, 0, 1}, {0, 4.5, 1}, {10, 0, 0}, {7, 0, 0}, {10, 4.5, 0}});
  CHECK(shown(2).indices == Indices{0, 1, 2, 5, 4, 3});

  // One triangle takes 48 bytes.
  const auto bounded = open(file.document.path(), {.limits = {.instance_bytes = 95}});
  CHECK(geometry_of(bounded, bounded.scene.mesh(node(bounded, 2))).indices == Indices{0, 1, 2});
  CHECK(contains(bounded.warnings.at(0), "nodes[2]: only 1 of its 2 instances are drawn"));
}

TEST_CASE("Compressed data that cannot be read says why") {
  const Folder folder;
  const std::string meshopt = error_of(folder.write("a.glb", glb(document(R"(
      "buffers": [{"byteLength": 36}, {"byteLength": 36}],
      "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])"),
                                                                 triangle_bytes())));
  CHECK(contains(meshopt, "bufferViews[0].extensions.EXT_meshopt_compression: "));
  CHECK(contains(meshopt, ZUI_GLTF_MESHOPT ? "is damaged" : "made without meshoptimizer"));
  const std::string draco = error_of(write_glb(folder, R"(
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions":
        {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}])",
                                               triangle_bytes()));
  CHECK(contains(draco, ZUI_GLTF_DRACO ? "the Draco data is damaged" : "made without Draco"));
}

TEST_CASE("Nodes become entities with their transforms, lights and cameras") {
  const Folder folder;
  const auto file = open(folder.write("a.gltf", document(R"(
      "nodes": [{"name": "Top", "children": [2, 1], "matrix": [0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]},
                {"camera": 0, "rotation": [0, 0, 2, 0]},
                {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "cameras": [{"type": "orthographic",
                   "orthographic": {"xmag": 2, "ymag": 3, "znear": 0, "zfar": 9}}],
      "extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "spot", "color": [1, 0.5, 0], "range": 8, "spot": {"innerConeAngle": 0.25}}]}})")));
  const Scene& scene = file.scene;
  CHECK(scene.entities().to_vector() ==
        std::vector{scene.find("Top"), node(file, 2), node(file, 1)});
  const glm::dvec4 corner = scene.world(node(file, 0)) * glm::dvec4(1, 10, 100, 1);
  CHECK(glm::distance(corner, glm::dvec4(35, 8, 407, 1)) < 1e-12);
  CHECK(scene.local(node(file, 1)).rotation == glm::dquat(0, 0, 0, 1));
  CHECK(*scene.get<CameraComponent>(node(file, 1)) ==
        CameraComponent{.projection = Projection::Orthographic,
                        .half_width = 2,
                        .half_height = 3,
                        .near_depth = 0,
                        .far_depth = 9});
  CHECK(*scene.get<LightComponent>(node(file, 2)) ==
        LightComponent{
            .kind = LightKind::Spot, .color = {1, 0.5, 0}, .range = 8, .inner_cone_radians = 0.25});
}

TEST_CASE("The file's own scene is shown unless another is chosen") {
  const Folder folder;
  const std::string path = folder.write("a.gltf", document(R"("nodes": [{}, {}, {}],
      "scenes": [{"name": "Day", "nodes": [0]}, {"nodes": [2, 1]}], "scene": 1)"));
  const auto file = open(path);
  CHECK(file.scene.entities().to_vector() == std::vector{node(file, 2), node(file, 1)});
  CHECK(file.document.scene_names()[0] == "Day");
  CHECK(file.document.scene_names()[1] == "Scene 2");
  auto day = open(path, {.scene = 0});
  CHECK(day.document.shown_scene() == 0U);
  CHECK(day.scene.size() == 1);
  CHECK(day.scene.node(day.scene.create()) == NodeNumber{3});
  CHECK(contains(error_of(path, {.scene = 2}), "there is no scene 2"));
}

TEST_CASE("A chain of 100,000 nodes, and an object of 100,000 keys, open and save") {
  std::string nodes;
  std::string keys;
  for (int i = 1; i < 100'000; ++i) {
    nodes += R"({"translation": [1, 0, 0], "children": [)" + std::to_string(i) + "]},";
    keys += "\"" + std::to_string(i) + "\": 0,";
  }
  const Folder folder;
  auto file = open(folder.write(
      "a.gltf", document(R"("nodes": [)" + nodes + R"({}], "extras": {)" + keys + R"("0": 0})")));
  CHECK(file.scene.world(node(file, 99'999))[3].x == 99'999);
  file.scene.remove(std::vector{node(file, 99'998)});
  save(file, folder / "a.gltf");
  CHECK(open(folder / "a.gltf").scene.size() == 99'998);
}

TEST_CASE("A file with any one byte damaged opens and saves, or is refused with its path") {
  const Folder folder;
  const std::string whole = glb(document(triangle_members("") + R"(,
      "nodes": [{"children": [1], "mesh": 0, "skin": 0}, {"scale": [1, 2, 3]}],
      "skins": [{"joints": [1], "skeleton": 0}], "scenes": [{"nodes": [0]}])"),
                                triangle_bytes());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] = static_cast<char>(bytes[at] ^ 1);
    const std::string path = folder.write("a.glb", bytes);
    Result<gltf::Loaded> file = gltf::load(path);
    if (file) {
      save(*file, path);
      REQUIRE(open(path).scene.size() == file->scene.size());
    } else {
      REQUIRE(file.error().message.starts_with(path + ": "));
    }
  }
}

}  // namespace
}  // namespace zui::test
