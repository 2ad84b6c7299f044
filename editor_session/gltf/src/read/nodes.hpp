#pragma once

#include <optional>

#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "job.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Checks every reference to a node, and fills in the source's scenes, roots, parents and shown.
void read_hierarchy(Source& source, std::optional<std::size_t> scene, Job& job);

/// Fills in the source's shared_roots. `tops` has each node's root.
void mark_shared_roots(Source& source, const std::vector<std::size_t>& tops);
/// Gives each of those a SharedComponent.
void read_sharing(const Source& source, Scene& scene);

/// Makes the shown nodes into entities, and fills in the source's lights, cameras and grid.
Scene build_scene(Source& source, Job& job);

/// The same node always gives the same bits, which is how a save knows that it is unchanged.
Decomposition read_transform(const Json& node);
/// Whether the node itself asks not to be shown.
bool is_invisible(const Json& node);

}  // namespace zui::gltf::detail
