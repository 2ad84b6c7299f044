#pragma once

#include <unordered_map>

#include <zui/render_data/triangles.hpp>

/// Draws ZUI's triangles with Dear ImGui's OpenGL 3 back end, which must be initialised. For
/// another back end, change the calls that make textures and the one that draws.
class ImGuiRenderer {
 public:
  ImGuiRenderer() = default;
  ImGuiRenderer(const ImGuiRenderer&) = delete;
  ImGuiRenderer& operator=(const ImGuiRenderer&) = delete;
  ~ImGuiRenderer();

  /// Call it for every frame, even one that is not drawn.
  void update_textures(const zui::TriangleFrame& frame);
  void draw(const zui::TriangleFrame& frame) const;

  /// OpenGL's name for each texture. Add those that you give to Tessellator::set_host_texture().
  std::unordered_map<zui::TextureId, unsigned> textures;
};
