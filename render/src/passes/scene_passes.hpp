#pragma once

#include <zui/render_data/pick.hpp>

#include "passes/backend.hpp"
#include "passes/highlighted.hpp"
#include "passes/scene_mirror.hpp"

// The passes that draw meshes. Each borrows its arguments until the graph has been recorded.

namespace zui::render {

constexpr VkFormat hdr_format = VK_FORMAT_R16G16B16A16_SFLOAT;
/// Vulkan requires this count of every device.
constexpr VkSampleCountFlagBits scene_samples = VK_SAMPLE_COUNT_4_BIT;

/// Transient images that hold something within `area` only.
struct DrawnImages {
  ImageId color = ImageId::None;
  ImageId depth = ImageId::None;
  PixelRect area{};
};

/// Shades the view's meshes in multisampled HDR. With `whole_view`, the area is all of the view.
DrawnImages add_scene_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                           const SceneView& view, bool whole_view);
/// The coverage of selected instances in red, and of the active one in green, with `margin` around.
DrawnImages add_mask_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                          const SceneView& view, const Highlighted& highlighted, int margin);
/// An image of the tokens in `region`, which lies within the request's view.
ImageId add_pick_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                      const PickRequest& request, PixelRect region);

}  // namespace zui::render
