#pragma once

#include <glm/vec4.hpp>

#include "gpu/pipelines.hpp"
#include "graph/graph.hpp"
#include "passes/asset_cache.hpp"
#include "passes/ui_textures.hpp"

namespace zui::render {

/// What the built-in passes share.
struct Backend {
  explicit Backend(const DeviceHandles& device) : gpu(device) {}

  Gpu gpu;
  Uploader uploader{gpu};
  Pipelines pipelines{gpu};
  AssetCache assets{gpu, uploader};
  UiTextures textures{gpu, uploader};

  void draw(VkCommandBuffer commands, std::uint32_t vertices, std::uint32_t instances = 1,
            std::uint32_t first_instance = 0) {
    gpu.vk.vkCmdDraw(commands, vertices, instances, 0, first_instance);
    ++gpu.stats.draw_calls;
  }
};

/// The stored channels, from 0 to 1.
inline glm::vec4 to_vec4(Color color) {
  return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

}  // namespace zui::render
