#pragma once

#include <zui/editor_session/scene.hpp>

#include "assets.hpp"

namespace zui::gltf::detail {

/// Lists in extras.zui.credits of each piece the notice and asset.extras of the files that its
/// content came from, and gathers those notices in asset.copyright. Content that has left its piece
/// gets the list itself. It follows write_entities().
void write_credits(Draft& draft, const Scene& scene, AssetWriter& assets);

}  // namespace zui::gltf::detail
