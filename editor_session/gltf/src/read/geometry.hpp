#pragma once

#include <span>

#include <zui/render_data/assets.hpp>

#include "accessors.hpp"

namespace zui::gltf::detail {

/// A primitive as a list of triangles, lines or points, with its morph targets at `weights`. It has
/// no indices when there is nothing to draw. `label` names it in warnings.
Geometry read_geometry(const Json& primitive, std::span<const double> weights,
                       std::string_view label, Accessors& accessors, Job& job);

/// One copy of `geometry` for each instance that a node's instancing extension lists.
Geometry repeat_geometry(const Geometry& geometry, const Json& instancing, Accessors& accessors,
                         Job& job);

}  // namespace zui::gltf::detail
