#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <zui/editor_session/components.hpp>

#include "format/json.hpp"
#include "os/files.hpp"

namespace zui::gltf::detail {

/// The encoded bytes of one buffer or image.
struct Resource {
  enum class Origin : std::uint8_t {
    None,  ///< It is missing, or it is an image within a buffer.
    Chunk,
    DataUri,
    File,
    New,  ///< A save made or imported it, and it has no place yet.
  };

  Origin origin = Origin::None;
  std::shared_ptr<const std::string> storage{};
  std::string_view bytes{};
  /// A File's path from Source::folder, or a name for what is New.
  std::string path{};
  /// A File's absolute path with no links, even if it is missing. For a New image, a unique key.
  std::string file{};
  os::FileStamp stamp{};
  /// Whether the file lies outside Source::folder, so that it is never copied unasked.
  bool outside = false;

  // These are only ever set in a Draft, and in the Source that is recovered from one.
  bool imported = false;
  bool changed = false;

  void replace_bytes(std::string now) {
    storage = std::make_shared<const std::string>(std::move(now));
    bytes = *storage;
    changed = true;
  }
};

/// Indices of items, by the JSON pointer of their table.
using Unused = std::map<std::string, std::vector<std::size_t>>;
/// By Resource::file: the absolute path of the copy that a save has made of an image.
using ImageFiles = std::map<std::string, std::string>;

/// Where a material shows an image.
struct TextureUse {
  std::size_t material = 0;
  MaterialTexture Material::* slot = nullptr;
  std::size_t image = 0;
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
  /// For an autosave, which still holds what deleted objects used: what was unused in the original.
  std::optional<Unused> unused{};

  std::vector<std::string> scene_names{};
  std::optional<std::size_t> shown_scene{};
  std::vector<std::size_t> roots{};
  /// Those of them that other scenes show too, with the indices of those scenes.
  std::map<std::size_t, std::vector<std::size_t>> shared_roots{};
  /// By node: its parent or no_node, whether it became an entity, and the mesh that it got.
  std::vector<std::size_t> parents{};
  std::vector<bool> shown{};
  std::vector<MeshId> node_meshes{};
  /// The nodes with extras.zui.credits.
  std::vector<std::size_t> credited{};

  /// Meshes and materials have their indices in the file. Meshes made for one node come after.
  std::shared_ptr<const SceneAssets> assets = std::make_shared<SceneAssets>();
  /// By image, or null.
  std::vector<std::shared_ptr<const Image>> decoded_images{};
  std::vector<TextureUse> texture_uses{};
  std::uint32_t image_side = 0;
  std::vector<LightComponent> lights{};
  std::vector<CameraComponent> cameras{};
  SceneGridSettings grid{};
  ComponentRegistry registry{};
};

struct DocumentState {
  std::shared_ptr<const Source> source{};
  std::string path{};
  os::FileStamp stamp{};
  /// By image: where a save last copied its file to, absolute or from the folder of `path`. Else
  /// empty.
  std::vector<std::string> image_paths{};
  ImageFiles imported_image_files{};
  /// The absolute paths of the files that the last save referred to, if there was one.
  std::optional<std::set<std::string>> files{};
  /// The outside files that the user has had copied, and those that the last save only pointed at.
  std::set<std::string> copied_outside{};
  std::set<std::string> withheld_outside{};
};

}  // namespace zui::gltf::detail
