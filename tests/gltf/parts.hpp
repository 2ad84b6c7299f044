#pragma once

#include <cstring>

#include "rig.hpp"

namespace zui::test {

/// A document and its one buffer, put together an item at a time.
struct Parts {
  using Json = nlohmann::json;

  Json json = {{"asset", {{"version", "2.0"}}}};
  std::string bytes;

  std::size_t add(const char* table, Json item) {
    json[table].push_back(std::move(item));
    return json[table].size() - 1;
  }
  std::size_t view(const std::string& data, Json more = Json::object()) {
    bytes.resize((bytes.size() + 3) / 4 * 4);
    more.update({{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", data.size()}});
    bytes += data;
    return add("bufferViews", std::move(more));
  }
  std::size_t floats(std::size_t view, std::size_t offset = 0, const char* type = "VEC3",
                     std::size_t count = 3) {
    return add("accessors", {{"bufferView", view},
                             {"byteOffset", offset},
                             {"componentType", 5126},
                             {"count", count},
                             {"type", type}});
  }
  std::size_t mesh(std::size_t positions, Json primitive = Json::object()) {
    primitive["attributes"]["POSITION"] = positions;
    return add("meshes", {{"primitives", {std::move(primitive)}}});
  }
  /// Adds a root to a scene.
  std::size_t root(Json node, std::size_t scene = 0) {
    json["scenes"][scene]["nodes"].push_back(json["nodes"].size());
    return add("nodes", std::move(node));
  }

  /// A .gltf file's buffer is "data.bin", beside it.
  std::string write(const Folder& folder, const std::string& name) const {
    Json whole = json;
    whole["buffers"][0]["byteLength"] = bytes.size();
    if (name.ends_with(".glb")) {
      return folder.write(name, glb(whole.dump(), bytes + std::string(-bytes.size() % 4, '\0')));
    }
    whole["buffers"][0]["uri"] = "data.bin";
    folder.write(name.substr(0, name.rfind('/') + 1) + "data.bin", bytes);
    return folder.write(name, whole.dump());
  }
};

/// A triangle whose bytes are easy to search for.
inline std::string marked_triangle(float mark) {
  return bytes_of<float>({mark, mark, mark, mark + 1, mark, mark, mark, mark + 1, mark});
}

inline bool has_mark(const std::string& bytes, float mark) {
  return bytes.find(bytes_of<float>({mark})) != std::string::npos;
}

/// The JSON of a .gltf or .glb file.
inline nlohmann::json json_at(const std::string& path) {
  std::string bytes = read_bytes(path);
  if (!bytes.starts_with("glTF")) return nlohmann::json::parse(bytes);
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[12], sizeof length);
  return nlohmann::json::parse(bytes.substr(20, length));
}

/// The bytes of every file in a folder.
inline std::string all_bytes(const Folder& folder) {
  std::string bytes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "")) {
    if (entry.is_regular_file()) bytes += read_bytes(entry.path());
  }
  return bytes;
}

inline std::string positions_of(const gltf::Loaded& file, std::string_view name) {
  return bytes_of(geometry_of(file, file.scene.mesh(file.scene.find(name))).positions);
}

inline RemovedEntities delete_named(gltf::Loaded& file, std::string_view name) {
  return file.scene.remove(std::vector{file.scene.find(name)});
}

inline gltf::Saved saved_to(gltf::Document& document, const Scene& scene, const std::string& path,
                            const gltf::SaveOptions& options = {}) {
  Result<gltf::Saved> saved = gltf::save(document, scene, path, options);
  if (!saved) FAIL(saved.error().message);
  return std::move(*saved);
}

}  // namespace zui::test
