#pragma once

#include <vector>

#include <zui/render_data/texture.hpp>

namespace zui {
class TextEngine;
}

namespace zui::detail {

/// The updates that the next frame carries. Textures share it, as they may outlive their context.
struct TextureQueue {
  std::vector<TextureUpdate> updates;
  TextureId next = TextureId::FirstFree;
};

/// Appends what the glyph atlases need since the last call.
void add_atlas_updates(TextEngine& engine, std::vector<TextureUpdate>& updates);

}  // namespace zui::detail
