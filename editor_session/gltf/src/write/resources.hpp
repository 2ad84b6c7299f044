#pragma once

#include <optional>
#include <set>
#include <string>

#include "draft.hpp"

namespace zui::gltf::detail {

struct PlacedResources {
  /// A .glb file's own buffer.
  std::optional<std::string> chunk{};
  ImageFiles image_files{};
  /// The absolute path of each file that the document refers to.
  std::set<std::string> files{};
};

/// Makes every buffer and image reachable from a document at the absolute `path`, and patches the
/// draft to match. Files are only ever added, never replaced. With no `files` it adds none, and
/// only learns which would be withheld.
PlacedResources place_resources(Draft& draft, const DocumentState& before, const std::string& path,
                                bool binary, os::NewFiles* files);

}  // namespace zui::gltf::detail
