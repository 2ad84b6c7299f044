#pragma once

#include "passes/scene_passes.hpp"

// The passes that turn a view's meshes into its picture. Each borrows its arguments until the graph
// has been recorded.

namespace zui::render {

constexpr VkFormat picture_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat distance_format = VK_FORMAT_R32_SFLOAT;

/// What a view keeps between frames, in the order in which they are drawn.
struct ViewImages {
  /// The tone-mapped meshes, and how far away they are.
  ImageId shaded = ImageId::None;
  ImageId distance = ImageId::None;
  /// With the background, the grid and the selection outline.
  ImageId backdrop = ImageId::None;
  /// With the overlays.
  ImageId picture = ImageId::None;
};

void add_tone_map_pass(Graph& graph, Backend& backend, const SceneView& view,
                       const DrawnImages& scene, const ViewImages& images);
/// `meshes` is the part of the shaded image that is not blank.
void add_grid_pass(Graph& graph, Backend& backend, const SceneView& view, PixelRect meshes,
                   const ViewImages& images);
void add_outline_passes(Graph& graph, Backend& backend, const SceneMirror& mirror,
                        const SceneView& view, const Highlighted& highlighted,
                        const ViewImages& images);
void add_copy_pass(Graph& graph, Backend& backend, ImageId from, ImageId to);
void add_overlay_pass(Graph& graph, Backend& backend, const SceneView& view,
                      const ViewImages& images);

}  // namespace zui::render
