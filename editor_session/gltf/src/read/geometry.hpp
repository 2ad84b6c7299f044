#pragma once

#include <optional>
#include <span>

#include <zui/editor_session/animation.hpp>
#include <zui/render_data/assets.hpp>

#include "accessors.hpp"

namespace zui::gltf::detail {

/// A primitive as a list of triangles, lines or points, with its morph targets at `weights`. It has
/// no indices when there is nothing to draw. `label` names it in warnings.
Geometry read_geometry(const Json& primitive, std::span<const double> weights,
                       std::string_view label, Accessors& accessors, Job& job);

/// The joints of the vertices that read_geometry() gives, and if it `morphs`, their morph targets.
/// Nothing when there is nothing to draw.
std::optional<Deformer::Part> read_part(const Json& primitive, bool morphs, Accessors& accessors,
                                        Job& job);

/// How many instances a node's instancing extension lists. Nothing if it has no attributes.
std::optional<std::size_t> instance_count(const Json& instancing, const Accessors& accessors);
/// One copy of `geometry` for each of the first `count` instances.
Geometry repeat_geometry(const Geometry& geometry, const Json& instancing, std::size_t count,
                         Accessors& accessors, Job& job);

std::size_t bytes_in(const Geometry& geometry);

}  // namespace zui::gltf::detail
