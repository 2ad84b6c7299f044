#pragma once

#include "draft.hpp"
#include "usage.hpp"

namespace zui::gltf::detail {

enum class Collect : std::uint8_t {
  /// Only nodes, skins and animations go. All other items keep their indices and their bytes.
  Nodes,
  Everything,
};

/// Takes the deleted nodes out of a patched draft, with all that nothing uses any longer, and mends
/// every reference. Those who patched it must have removed and reordered no item of any table.
void collect(Draft& draft, const Opening& opening, Collect scope,
             Reach::DeferredMesh deferred_mesh);

/// Where meshes that stay share vertex accessors with some that go, gives them new ones with only
/// the vertices that they use. Returns whether it did.
bool split_shared_vertices(Draft& draft, const std::vector<bool>& live_meshes);

/// Cuts out of the buffers the bytes that only items which are not `live` use. A buffer that this
/// empties is no longer live.
void trim_buffers(Draft& draft, Marks& live, Collect scope);

/// Makes these items, and these animations, as empty as glTF allows.
void write_placeholders(Draft& draft, const ByTable<std::vector<std::size_t>>& items,
                        std::span<const std::size_t> animations);

}  // namespace zui::gltf::detail
