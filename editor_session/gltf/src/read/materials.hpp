#pragma once

#include <vector>

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// By image: whether a material draws it.
std::vector<bool> drawn_images(const Source& source);

/// Decodes the images that the materials draw, on several threads, into Source::decoded_images.
std::vector<Material> read_materials(Source& source, Accessors& accessors, Job& job);

}  // namespace zui::gltf::detail
