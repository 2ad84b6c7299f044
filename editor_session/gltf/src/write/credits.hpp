#pragma once

#include <zui/editor_session/scene.hpp>

#include "assets.hpp"

namespace zui::gltf::detail {

/// Lists in extras.zui.credits of each piece the notice and asset.extras of the files that its
/// content came from. Content that has left its piece gets the list itself. It follows
/// write_entities().
void write_credits(Draft& draft, const Scene& scene, AssetWriter& assets);
/// Brings asset.copyright in line with the credits that stay. It follows write_structure().
void gather_notices(Draft& draft);

}  // namespace zui::gltf::detail
