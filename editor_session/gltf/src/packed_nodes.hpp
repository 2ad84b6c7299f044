#pragma once

#include <zui/editor_session/scene.hpp>

#include "source.hpp"

// Parsed, a node takes about seven times the memory of its text, and only saving reads it again.

namespace zui::gltf::detail {

/// Turns the nodes and the scenes of a very large file back into text, and leaves null for them.
void pack_nodes(Source& source);
/// A copy of a source whose nodes are packed, with them parsed.
Source with_nodes(const Source& packed);
/// The JSON for a save of `scene` to patch. So that a save holds the nodes only once, they are
/// moved out of `unpacked`, which keeps null in place of each that the writers will not read.
Json take_json(Source& unpacked, const Scene& scene);

}  // namespace zui::gltf::detail
