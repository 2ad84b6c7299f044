#pragma once

#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace zui::test {

/// "Rig" holds "Body" and the joints "Hip" and its child "Arm", at (2, 0, 0). Body is the triangle:
/// its first corner follows Hip, its second Arm, and its third both equally. Over two seconds, the
/// animation "Wave" raises Arm by 4.
inline std::string write_rig(const Folder& folder) {
  const std::string bytes =
      triangle_bytes() + bytes_of<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}) +
      bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}) +
      bytes_of<glm::mat4>({glm::mat4(1), glm::mat4(to_matrix({.translation = {-2, 0, 0}}))}) +
      bytes_of<float>({0, 2, 2, 0, 0, 2, 4, 0});
  return folder.write("rig.glb", glb(document(R"(
    "buffers": [{"byteLength": 256}], "bufferViews": [{"buffer": 0, "byteLength": 256}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "MAT4"},
      {"bufferView": 0, "byteOffset": 224, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 232, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
    "skins": [{"joints": [2, 3], "skeleton": 2, "inverseBindMatrices": 3}],
    "animations": [{"name": "Wave", "samplers": [{"input": 4, "output": 5}],
                    "channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}]}],
    "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Rig", "children": [1, 2]}, {"name": "Body", "mesh": 0, "skin": 0},
              {"name": "Hip", "children": [3]}, {"name": "Arm", "translation": [2, 0, 0]}])"),
                                     bytes));
}

using Corners = std::vector<glm::dvec3>;

/// The entity's vertices in the world, as the renderer is given them.
inline Corners drawn(const SceneSnapshot& snapshot, EntityId entity) {
  const MeshInstance& instance = snapshot.instances[entity.index - 1];
  const Mesh& mesh = snapshot.assets->meshes.at(static_cast<std::size_t>(instance.mesh));
  Corners corners;
  for (const glm::vec3& position : mesh.primitives.at(0).geometry->positions) {
    corners.push_back(instance.translation + glm::dvec3(instance.basis * position));
  }
  return corners;
}

inline nlohmann::json json_in(const Folder& folder, const std::string& name) {
  return nlohmann::json::parse(folder.read(name));
}

}  // namespace zui::test
