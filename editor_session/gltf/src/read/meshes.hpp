#pragma once

#include <vector>

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// The file's meshes, then one for each shown node with morph weights or instances of its own.
/// Fills in Source::node_meshes.
std::vector<Mesh> read_meshes(Source& source, Accessors& accessors, Job& job);

}  // namespace zui::gltf::detail
