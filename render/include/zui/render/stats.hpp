#pragma once

#include <cstdint>

namespace zui::render {

/// Running totals since the renderer was made. Subtract two readings to see what a frame cost.
struct RenderStats {
  std::uint64_t frames = 0;
  /// How often each kept stage of a scene view was drawn: its shaded meshes, its grid and
  /// selection outline, and its overlays.
  std::uint64_t scene_renders = 0;
  std::uint64_t grid_renders = 0;
  std::uint64_t overlay_renders = 0;
  std::uint64_t passes = 0;
  std::uint64_t draw_calls = 0;
  /// Primitives of mesh instances that the scene pass drew, after culling.
  std::uint64_t instances_drawn = 0;
  /// Bytes copied into lasting resources: textures, geometry and instances.
  std::uint64_t uploaded_bytes = 0;
  /// Bytes that serve one frame: the UI's quads and shapes, and shader constants.
  std::uint64_t streamed_bytes = 0;
  std::uint64_t pipelines = 0;
  /// Not totals: the device memory held now, and the part of it that is in use.
  std::uint64_t memory_reserved = 0;
  std::uint64_t memory_used = 0;
};

}  // namespace zui::render
