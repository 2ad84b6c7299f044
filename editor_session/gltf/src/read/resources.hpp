#pragma once

#include "job.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Fills in the source's folder, buffers and images. `chunk` is a .glb file's own buffer. A missing
/// buffer is refused, and a missing image is a warning.
void read_resources(Source& source, const Resource& chunk, Job& job);

}  // namespace zui::gltf::detail
