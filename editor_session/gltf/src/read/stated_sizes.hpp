#pragma once

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Refuses a file whose accessors and image headers say that it cannot fit the limits, before any
/// of it is decoded. It counts only what a load is sure to allocate.
void check_stated_sizes(const Source& source, Accessors& accessors, Job& job);

}  // namespace zui::gltf::detail
