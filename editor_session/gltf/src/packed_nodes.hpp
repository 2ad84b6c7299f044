#pragma once

#include "source.hpp"

// Parsed, a node takes about seven times the memory of its text, and only saving reads it again. So
// a very large file's nodes are kept as text, and a save parses the plain ones one at a time.

namespace zui::gltf::detail {

/// Turns the nodes and the scenes of a very large file back into text, and leaves null for them.
void pack_nodes(Source& source);
/// A copy of a source whose nodes are packed, with them parsed.
Source with_nodes(const Source& packed);

/// A node as it was loaded, packed or not.
Json loaded_node(const Source& source, std::size_t node);
/// Whether a loaded node is packed, is no joint, and has only a name, a mesh, a transform and
/// extras. Nothing in such a node changes when others come and go.
bool is_plain(const Source& source, std::size_t node);
/// The JSON for a save to patch, in which each plain node is Deferred, with its own number.
Json json_to_patch(const Source& source);

}  // namespace zui::gltf::detail
