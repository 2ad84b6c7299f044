#pragma once

#include <vector>

#include <zui/render_data/frame.hpp>

namespace zui {
class TextEngine;
}

namespace zui::detail {

/// The updates that the next frame carries. Textures share it, as they may outlive their context.
struct TextureQueue {
  std::vector<TextureUpdate> updates;
  TextureId next = TextureId::FirstFree;
  std::uint8_t slot = 0;

  /// What `id` of a lone context is in this one's slot.
  TextureId own(TextureId id) const {
    return TextureId{static_cast<std::uint32_t>(id) + (std::uint32_t{slot} << 24U)};
  }
};

/// Appends what the frame's glyph atlases need since the last call.
void add_atlas_updates(TextEngine& engine, Frame& frame);

}  // namespace zui::detail
