#pragma once

#include <string>
#include <vector>

#include "source.hpp"

namespace zui::gltf::detail {

/// An imported image that is still to be given a place.
struct ImportedImage {
  /// In "images".
  std::size_t index = 0;
  std::string_view media_type{};
  std::string_view bytes{};
  /// The absolute path of its file, or else a name for one.
  std::string path{};
};

/// A copy of a document's JSON on its way to a file.
struct Draft {
  const Source& source;
  Json json{};
  /// The array "extensionsUsed", kept apart so that adding to it moves nothing within `json`.
  Json used_extensions{};
  /// New geometry and images. Their buffer views name the buffer after the source's last.
  std::string new_data{};
  /// Whether an extension that we do not know may refer to things by index.
  bool keep_indices = false;
  std::vector<std::string> warnings{};
  std::vector<ImportedImage> imported_images{};
  /// What each item of the two tables means, imported ones included.
  std::vector<LightComponent> lights = source.lights;
  std::vector<CameraComponent> cameras = source.cameras;

  /// Adds to `new_data`, and returns the new buffer view's index. A `target` of zero is left out.
  std::size_t add_view(std::string_view bytes, int target = 0) {
    new_data.resize((new_data.size() + 3) / 4 * 4);
    Json view;
    view["buffer"] = source.buffers.size();
    view["byteOffset"] = new_data.size();
    view["byteLength"] = bytes.size();
    if (target != 0) view["target"] = target;
    new_data += bytes;
    return json["bufferViews"].append(std::move(view));
  }
};

}  // namespace zui::gltf::detail
