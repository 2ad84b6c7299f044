#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "source.hpp"

namespace zui::gltf::detail {

/// A copy of a document's JSON on its way to a file.
struct Draft {
  const Source& source;
  Json json{};
  /// The array "extensionsUsed", kept apart so that adding to it moves nothing within `json`.
  Json used_extensions{};
  /// Whether an extension that we do not know may refer to things by index.
  bool keep_indices = false;
  /// Whether what was unused on opening goes too.
  bool remove_unused = false;
  std::vector<std::string> warnings{};
  /// What each item of the two tables means, imported ones included.
  std::vector<LightComponent> lights = source.lights;
  std::vector<CameraComponent> cameras = source.cameras;
  /// The bytes of each item of the two tables.
  std::vector<Resource> buffers = source.buffers;
  std::vector<Resource> images = source.images;
  /// By node number, for collect().
  std::vector<bool> deleted_nodes{};
  /// Imported accessors of positions that several meshes of their file use.
  std::set<std::size_t> shared_positions{};
  /// Where collect() has moved each mesh, for the nodes that are Deferred. Empty if it moved none.
  std::vector<std::size_t> mesh_places{};

  /// While this is set, images are as their files have them now.
  std::optional<ImageFiles> image_files{};
  /// The outside files that may be copied: all, or these.
  bool copies_all = false;
  std::set<std::string> copied{};
  /// Those that would have been copied, but may not be.
  std::set<std::string> withheld{};
  /// The bytes of the buffer that add_view() is filling, and its index.
  std::string new_data{};
  std::size_t new_buffer = no_node;

  /// Adds new bytes, and returns their buffer view's index. A `target` of zero is left out.
  std::size_t add_view(std::string_view bytes, int target = 0);
  /// Makes the bytes added so far an item of `buffers` like any other.
  void close_new_data();
  /// Each returns the index.
  std::size_t add_buffer(Json buffer, Resource bytes);
  std::size_t add_image(Json image, Resource bytes = {});

  /// Ask it just before bytes of `resource` would be written anywhere.
  bool may_copy(const Resource& resource);
};

}  // namespace zui::gltf::detail
