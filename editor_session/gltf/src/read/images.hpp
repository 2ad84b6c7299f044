#pragma once

#include <memory>
#include <vector>

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Its encoded bytes, wherever they are. Empty for one that is missing.
std::string_view bytes_of_image(const Source& source, std::size_t image, Accessors& accessors);

/// By image. One that is not `wanted` is null, and so, with a warning, is one that cannot be read.
std::vector<std::shared_ptr<const Image>> decode_images(const Source& source,
                                                        const std::vector<bool>& wanted,
                                                        Accessors& accessors, Job& job);

std::shared_ptr<const Image> make_placeholder();

}  // namespace zui::gltf::detail
