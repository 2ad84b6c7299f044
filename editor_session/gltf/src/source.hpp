#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/editor_session/components.hpp>

#include "format/files.hpp"
#include "format/json.hpp"

namespace zui::gltf::detail {

/// The encoded bytes of one buffer or image.
struct Resource {
  enum class Origin : std::uint8_t {
    None,  ///< It is missing, or it is an image within a buffer.
    Chunk,
    DataUri,
    File,
  };

  Origin origin = Origin::None;
  std::shared_ptr<const std::string> storage{};
  std::string_view bytes{};
  /// A File's path from Source::folder.
  std::string path{};
};

constexpr std::size_t no_node = static_cast<std::size_t>(-1);

struct PackedNodes;

/// All that a load learnt of a file. It never changes, so every save compares with the same state.
struct Source {
  Json json{};
  /// While this is set, `json` lacks its nodes and scenes: see packed_nodes.hpp.
  std::shared_ptr<const PackedNodes> packed_nodes{};
  JsonStyle style{};
  bool binary = false;
  std::string other_chunks{};
  std::string path{};
  /// Where relative URIs start.
  std::string folder{};
  std::vector<Resource> buffers{};
  std::vector<Resource> images{};

  std::vector<std::string> scene_names{};
  std::optional<std::size_t> shown_scene{};
  std::vector<std::size_t> roots{};
  /// By node: its parent or no_node, whether it became an entity, and the mesh that it got.
  std::vector<std::size_t> parents{};
  std::vector<bool> shown{};
  std::vector<MeshId> node_meshes{};

  /// Meshes and materials have their indices in the file. Meshes made for one node come after.
  std::shared_ptr<const SceneAssets> assets = std::make_shared<SceneAssets>();
  /// By image, or null.
  std::vector<std::shared_ptr<const Image>> decoded_images{};
  std::vector<LightComponent> lights{};
  std::vector<CameraComponent> cameras{};
  SceneGridSettings grid{};
  ComponentRegistry registry{};
};

struct DocumentState {
  std::shared_ptr<const Source> source{};
  std::string path{};
  FileStamp stamp{};
  /// By image: where the last save put its file, from the folder of `path`. Else empty.
  std::vector<std::string> image_paths{};
};

}  // namespace zui::gltf::detail
