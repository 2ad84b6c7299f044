// Rules of glTF and its extensions that few files put to the test.

#include <limits>

#if ZUI_GLTF_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include "rig.hpp"

namespace zui::test {
namespace {

std::string write_glb(const Folder& folder, const std::string& members, std::string data) {
  const std::string length = std::to_string(data.size());
  data.resize((data.size() + 3) / 4 * 4);
  return folder.write("a.glb", glb(document(R"("buffers": [{"byteLength": )" + length +
                                            R"(}], "bufferViews": [{"buffer": 0, "byteLength": )" +
                                            length + "}], " + members),
                                   data));
}

TEST_CASE("A whole number may be written with a point or an exponent") {
  const Folder folder;
  auto file = open(write_glb(folder, R"(
      "accessors": [{"bufferView": 0.0, "componentType": 5.126e3, "count": 30e-1, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0e0}, "mode": 4.0}]}],
      "nodes": [{}, {"children": [2.0]}, {"mesh": 0.0}])",
                             triangle_bytes()));
  file.scene.remove(std::vector{node(file, 0)});
  save(file, folder / "b.gltf");
  CHECK(json_in(folder, "b.gltf")["nodes"][0]["children"].dump() == "[1]");
  CHECK(geometry_of(open(folder / "b.gltf")).positions.at(2) == glm::vec3(0, 3, 0));
}

TEST_CASE("The last column of an accessor of matrices needs no padding") {
  const auto [type, component, least] = GENERATE(table<std::string, std::string, std::size_t>(
      {{"MAT2", "5121", 14}, {"MAT3", "5121", 23}, {"MAT3", "5123", 46}, {"MAT2", "5123", 16}}));
  const std::string members = R"("accessors": [{"bufferView": 0, "count": 2, "type": ")" + type +
                              R"(", "componentType": )" + component + "}]";
  const Folder folder;
  CHECK(error_of(write_glb(folder, members, std::string(least, 'a'))) == "it opened");
  CHECK(contains(error_of(write_glb(folder, members, std::string(least - 1, 'a'))),
                 "accessors[0]: ends at byte " + std::to_string(least)));
}

TEST_CASE("Morphed colours stay between 0 and 1") {
  const Folder folder;
  const auto file = open(write_glb(folder, R"(
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 1, "type": "VEC3"}],
      "meshes": [{"weights": [1], "primitives": [
        {"attributes": {"POSITION": 0, "COLOR_0": 0}, "targets": [{"COLOR_0": 1}], "mode": 0}]}])",
                                   bytes_of<float>({0.5, 0.5, 0.5, 1, -1, 0.25})));
  CHECK(geometry_of(file).colors.at(0) == glm::vec4(1, 0, 0.75, 1));
}

TEST_CASE("A required extension is named even if the file does not list it as used") {
  const Folder folder;
  const auto file = open(folder.write("a.gltf", document(R"("extensionsRequired": ["ACME_x"])")));
  CHECK(file.warnings ==
        std::vector<std::string>{"The extension \"ACME_x\" is not drawn; it is kept in the file"});
}

TEST_CASE("A mesh made in code is saved with only the values that glTF allows") {
  const float endless = std::numeric_limits<float>::infinity();
  gltf::Loaded made;
  auto assets = std::make_shared<SceneAssets>();
  assets->meshes.push_back({.name = "Odd"});
  assets->meshes[0].primitives.push_back({std::make_shared<Geometry>(
      Geometry{.positions = {{1, 2, 3}, {std::nanf(""), 0, 0}, {0, 0, endless}},
               .normals = {{0, 0, 2}, {0, 0, 0}, {1, 0, 0}},
               .colors = {{2, -1, 0.5, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}},
               .indices = {0, 1, 2, 0}})});
  made.scene.set_assets(assets);
  made.scene.create({.mesh = MeshId{0}});
  const Folder folder;
  CHECK(save(made, folder / "a.glb") ==
        std::vector<std::string>{
            "The mesh \"Odd\" has values that are not finite numbers, which are saved as zero"});
  const std::string expected =
      bytes_of<float>({1, 2, 3, 0, 0, 0, 0, 0, 0}) + bytes_of<float>({0, 0, 1, 0, 1, 0, 1, 0, 0}) +
      bytes_of<float>({1, 0, 0.5, 1, 0, 0, 0, 1, 0, 0, 0, 1}) + bytes_of<std::uint32_t>({0, 1, 2});
  CHECK(folder.read("a.glb").ends_with(expected));
  CHECK(contains(folder.read("a.glb"), R"("min":[0.0,0.0,0.0],"max":[1.0,2.0,3.0])"));
}

TEST_CASE("A specular-glossiness material keeps its look when one factor is edited") {
  const Folder folder;
  folder.write("a.png", png_bytes(0, 8, 1, "a"));
  auto file = open(folder.write("a.gltf", document(R"(
      "images": [{"uri": "a.png"}], "textures": [{"source": 0}],
      "materials": [{"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [1, 0.5, 0, 1], "diffuseTexture": {"index": 0}}}}])")));
  auto assets = std::make_shared<SceneAssets>(*file.scene.assets());
  assets->materials[0].roughness = 0.125F;
  file.scene.set_assets(assets);
  save(file, folder / "a.gltf");
  const Material material = open(folder / "a.gltf").scene.assets()->materials.at(0);
  CHECK(material.roughness == 0.125F);
  CHECK(material.metallic == assets->materials[0].metallic);
  CHECK(material.base_color == glm::vec4(1, 0.5, 0, 1));
  CHECK(material.base_color_texture.image);
}

TEST_CASE("An edit of a specular-glossiness material changes the extension's factors too") {
  const Folder folder;
  auto file = open(folder.write("a.gltf", document(R"("materials": [{
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
      "extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [1, 0, 0, 1], "glossinessFactor": 0.9}}}])")));
  auto assets = std::make_shared<SceneAssets>(*file.scene.assets());
  const auto saved = [&] {
    file.scene.set_assets(assets);
    save(file, folder / "a.gltf");
    return json_in(folder, "a.gltf")["materials"][0]["extensions"].front();
  };
  assets->materials[0].base_color = {0, 0.5, 1, 1};
  assets->materials[0].roughness = 0.25F;
  CHECK(saved() ==
        nlohmann::json::parse(R"({"diffuseFactor": [0, 0.5, 1, 1], "glossinessFactor": 0.75})"));
  assets->materials[0].metallic = 0.5F;
  CHECK(saved()["diffuseFactor"] == nlohmann::json{0, 0.25, 0.5, 1});
  CHECK(saved()["specularFactor"][2] == 0.52);
}

#if ZUI_GLTF_DRACO

/// The triangle, with its second corner bound to joint 1 and the others to joint 0.
std::string draco_triangle() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto add = [&](draco::GeometryAttribute::Type kind, std::int8_t width, draco::DataType type,
                       const std::string& values) {
    const std::size_t size = values.size() / 3;
    builder.SetAttributeValuesForFace(builder.AddAttribute(kind, width, type), draco::FaceIndex(0),
                                      &values[0], &values[size], &values[2 * size]);
  };
  add(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32, triangle_bytes());
  add(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8,
      bytes_of<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}));
  add(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32,
      bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  draco::EncoderBuffer buffer;
  REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

TEST_CASE("A skinned mesh takes its joints and weights from its Draco data") {
  const Folder folder;
  auto file = open(write_glb(folder, R"(
      "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"},
                    {"componentType": 5121, "count": 3, "type": "VEC4"},
                    {"componentType": 5126, "count": 3, "type": "VEC4"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
        "extensions": {"KHR_draco_mesh_compression":
          {"bufferView": 0, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}}}]}],
      "skins": [{"joints": [1, 2]}],
      "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 0, 5]}])",
                             draco_triangle()));
  CHECK(drawn(file.scene.snapshot(), node(file, 0)) == Corners{{0, 0, 0}, {2, 0, 5}, {0, 3, 0}});
}

#endif

}  // namespace
}  // namespace zui::test
