#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <zui/base/path.hpp>
#include <zui/gltf/gltf.hpp>

#include "support/catch.hpp"

namespace zui::test {

inline std::string read_bytes(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// A temporary folder.
class Folder {
 public:
  Folder() : path_(make_temporary_folder()) {}
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  std::string write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(to_path(*this / name).parent_path());
    std::ofstream(to_path(*this / name), std::ios::binary) << bytes;
    return *this / name;
  }
  std::string read(const std::string& name) const { return read_bytes(to_path(*this / name)); }
  std::ptrdiff_t entries() const {
    return std::distance(std::filesystem::recursive_directory_iterator(path_), {});
  }

 private:
  std::string path_;
};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A document with these members besides its version.
inline std::string document(const std::string& members) {
  return R"({"asset": {"version": "2.0"}, )" + members + "}";
}

inline std::string glb(std::string json, const std::string& buffer, const std::string& rest = "") {
  const auto word = [](std::size_t n) {
    return bytes_of(std::vector{static_cast<std::uint32_t>(n)});
  };
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string body = word(json.size()) + "JSON" + json + word(buffer.size()) +
                           std::string("BIN\0", 4) + buffer + rest;
  return "glTF" + word(2) + word(12 + body.size()) + body;
}

inline std::string triangle_bytes() { return bytes_of<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}); }

/// Mesh 0, whose buffer holds triangle_bytes(). An empty `uri` means a .glb file's own.
inline std::string triangle_members(const std::string& uri) {
  return R"("buffers": [{"byteLength": 36)" + (uri.empty() ? "" : R"(, "uri": ")" + uri + '"') +
         R"(}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])";
}

/// Material 0, whose base colour and normal map are the image at `uri`.
inline std::string texture_members(const std::string& uri) {
  return R"("images": [{"uri": ")" + uri + R"("}], "textures": [{"source": 0}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                   "normalTexture": {"index": 0}}])";
}

inline gltf::Loaded open(const std::string& path, const gltf::LoadOptions& options = {}) {
  Result<gltf::Loaded> loaded = gltf::load(path, options);
  if (!loaded) FAIL(loaded.error().message);
  return std::move(*loaded);
}

inline std::string error_of(const std::string& path, const gltf::LoadOptions& options = {}) {
  const Result<gltf::Loaded> loaded = gltf::load(path, options);
  return loaded ? "it opened" : loaded.error().message;
}

/// Returns the warnings.
inline std::vector<std::string> save(gltf::Loaded& file, const std::string& path) {
  Result<gltf::Saved> saved = gltf::save(file.document, file.scene, path);
  if (!saved) FAIL(saved.error().message);
  return saved->warnings;
}

inline EntityId node(const gltf::Loaded& file, std::uint32_t number) {
  return file.scene.find(NodeNumber{number});
}

inline const Geometry& geometry_of(const gltf::Loaded& file, MeshId mesh = MeshId{0}) {
  return *file.scene.assets()->meshes.at(static_cast<std::size_t>(mesh)).primitives.at(0).geometry;
}

/// A PNG of one row, from its raw samples.
std::string png_bytes(int color_type, int depth, std::uint32_t width, const std::string& row,
                      bool interlaced = false);

}  // namespace zui::test
