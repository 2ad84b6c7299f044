#include "parts.hpp"

namespace zui::test {
namespace {

TEST_CASE("A file that states too much is refused before any of it is decoded") {
  Parts parts;
  // Decoding this mesh would be refused for another cause.
  const std::size_t view = parts.view(triangle_bytes());
  parts.mesh(parts.floats(view), {{"indices", 0}});
  std::string where;
  SECTION("vertices") {
    parts.mesh(parts.add("accessors",
                         {{"componentType", 5126}, {"count", 600'000'000}, {"type", "VEC3"}}));
    where = "meshes[1].primitives[0]";
  }
  SECTION("images") {
    // A JPEG header for 16,384 pixels a side.
    const std::string header(
        "\xFF\xD8\xFF\xC0\0\x0B\x08\x40\0\x40\0\x01\x01\x11\0"
        "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0",
        25);
    for (std::size_t i = 0; i < 9; ++i) {
      parts.add("images", {{"bufferView", parts.view(header)}});
      parts.add("textures", {{"source", i}});
      parts.add("materials", {{"emissiveTexture", {{"index", i}}}});
    }
    where = "images[7]";
  }
  const Folder folder;
  CHECK(contains(error_of(parts.write(folder, "a.glb")),
                 where + ": the decoded data is over the limit of 8 GiB"));
}

TEST_CASE("A required extension that stops a load is named") {
  const Folder folder;
  const std::string path = folder.write(
      "a.gltf", document(triangle_members("") + R"(, "extensionsRequired": ["ACME_squeeze"])"));
  CHECK(contains(error_of(path), "requires \"ACME_squeeze\", which ZUI cannot read"));
}

}  // namespace
}  // namespace zui::test
