#pragma once

#include <cstdint>
#include <span>

#include <vulkan/vulkan_core.h>

namespace zui::render {

/// A vertex and a fragment shader, with the vertex layout that they read.
enum class Program : std::uint8_t {
  Ui,
  MeshShade,
  MeshMask,
  MeshPick,
  ToneMap,
  Grid,
  OutlineSpread,
  OutlineDraw,
  OverlayLines,
  OverlayFaces,
};

struct ProgramSource {
  std::span<const std::uint32_t> vertex{};
  std::span<const std::uint32_t> fragment{};
  std::span<const VkVertexInputBindingDescription> streams{};
  std::span<const VkVertexInputAttributeDescription> attributes{};
  /// Whether each draw sets its own culling, winding and vertex strides.
  bool draws_meshes = false;
};

ProgramSource source_of(Program program);

}  // namespace zui::render
