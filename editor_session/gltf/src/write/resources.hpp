#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draft.hpp"

namespace zui::gltf::detail {

struct PlacedResources {
  /// A .glb file's own buffer.
  std::optional<std::string> chunk{};
  /// For DocumentState::image_paths.
  std::vector<std::string> image_paths{};
};

/// Makes every buffer and image reachable from a document at the absolute `path`, and patches the
/// draft to match. Files are only ever added, never replaced.
PlacedResources place_resources(Draft& draft, const DocumentState& before, const std::string& path,
                                bool binary, NewFiles& files);

}  // namespace zui::gltf::detail
